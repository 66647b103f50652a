// Famous positions, each with the view that has most to say about it.

import type { View } from "./session";
import type { Exhibit } from "./types";

export interface Example extends Exhibit {
  id: string;
  view: View;
}

export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

export const FIRST_EXAMPLE: Example = {
  view: "solve",
  id: "Anderssen – Dufresne, Berlin 1852",
  fen: "1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - - 0 21",
};

export const EXAMPLES: Example[] = [
  FIRST_EXAMPLE,
  {
    view: "solve",
    id: "Edward Lasker – Thomas, London 1912",
    fen: "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 6 11",
  },
  { view: "solve", id: "Morphy's problem", fen: "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", mate: 2 },
  {
    view: "solve",
    id: "Loyd's organ pipes",
    fen: "2brrb2/8/p7/7Q/1p1kpPp1/1P1pN1K1/3P4/8 w - - 0 1",
    mate: 2,
  },
  {
    view: "solve",
    id: "Loyd's Excelsior",
    fen: "n1rb4/1p3p1p/1p6/1R5K/8/p3p1PN/1PP1R3/N6k w - - 0 1",
    mate: 5,
  },
  { view: "ending", id: "Saavedra's promotion", fen: "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1" },
  { view: "ending", id: "Philidor's queen against rook", fen: "1k6/1r6/2K5/Q7/8/8/8/8 w - - 0 1" },
  { view: "ending", id: "Bishop and knight", fen: "8/8/8/4k3/8/8/8/KBN5 w - - 0 1" },
  { view: "ending", id: "Schweda – Sika, Brno 1929", fen: "8/1p5p/p7/4k3/4Pp2/5K1P/PP6/8 w - - 0 1" },
  { view: "ending", id: "Réti's king walk", fen: "7K/8/k1P5/7p/8/8/8/8 w - - 0 1" },
  {
    view: "study",
    id: "The Evans Gambit",
    fen: "r1bqk1nr/pppp1ppp/2n5/2b1p3/1PB1P3/5N2/P1PP1PPP/RNBQK2R b KQkq - 0 4",
  },
  { view: "study", id: "The starting position", fen: START },
  {
    view: "mind",
    id: "MATER I's example",
    fen: "r1bk2nr/p2p1pNp/n2B4/1p1NP2P/6P1/3P1Q2/P1P1K3/q5b1 w - - 0 1",
  },
  { view: "mind", id: "MATER II's example", fen: "r1b2qrk/pp3p1p/4pPpQ/8/8/5N2/P4PPP/3R2KR w - - 0 1" },
];
