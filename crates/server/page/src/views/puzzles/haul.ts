// The puzzles of the games that were dropped in. Mining goes on while other views are open.

import { signal } from "@preact/signals";

import { type Answer, events } from "../../api";
import { reason } from "../../text";

export type Puzzle = Answer<
  {
    id: string;
    fen: string;
    mate: number;
    line: string[];
    mates: string[];
    rating: number | null;
    white: string | null;
    black: string | null;
  },
  {
    title: string;
    solver: string | null;
    task: string;
    solution: string;
    fate: string;
    hint: string | null;
    lead_in: { fen: string; move: string } | null;
  }
>;

export interface Haul {
  file: Blob;
  /** Whether mates that were played are left out. */
  missedOnly: boolean;
  puzzles: Puzzle[];
  games: number;
  /** Why games could not be read. */
  faults: string[];
  error?: string;
  began: number;
  /** Present while mining goes on. */
  stop?: () => void;
}

const MAX_MATE = 3;

export const haul = signal<Haul>();

export async function mine(file: Blob, missedOnly = true): Promise<void> {
  haul.value?.stop?.();
  const abandon = new AbortController();
  const own: Haul = { file, missedOnly, puzzles: [], games: 0, faults: [], began: performance.now() };
  const publish = () => (haul.value = { ...own, puzzles: [...own.puzzles] });
  own.stop = () => {
    abandon.abort();
    own.stop = undefined;
    publish();
  };
  publish();
  const job = `mine?distinct=true&max_mate=${String(MAX_MATE)}&missed=${String(missedOnly)}`;
  type Mined = Puzzle["result"] | { error: string };
  try {
    for await (const event of events<Mined, Puzzle["display"], { games: number }>(
      job,
      file,
      abandon.signal,
    )) {
      if (event.event === "progress") {
        own.games = event.display.games;
        publish();
      } else if (event.event === "result") {
        if ("error" in event.result) own.faults.push(event.result.error.replace(/^input, /, ""));
        else own.puzzles.push({ result: event.result, display: event.display });
      }
    }
  } catch (cause) {
    own.error = reason(cause);
  }
  if (!abandon.signal.aborted) own.stop();
}

const CLASSICS = `[White "Réti"] [Black "Tartakower"] [Event "Vienna"] [Date "1910.??.??"]
1.e4 c6 2.d4 d5 3.Nc3 dxe4 4.Nxe4 Nf6 5.Qd3 e5 6.dxe5 Qa5+ 7.Bd2 Qxe5 8.O-O-O Nxe4 9.Qd8+ Kxd8 10.Bg5+ Kc7 11.Bd8# 1-0

[White "Morphy"] [Black "Duke Karl and Count Isouard"] [Event "Paris"] [Date "1858.??.??"]
1.e4 e5 2.Nf3 d6 3.d4 Bg4 4.dxe5 Bxf3 5.Qxf3 dxe5 6.Bc4 Nf6 7.Qb3 Qe7 8.Nc3 c6 9.Bg5 b5 10.Nxb5 cxb5 11.Bxb5+ Nbd7
12.O-O-O Rd8 13.Rxd7 Rxd7 14.Rd1 Qe6 15.Bxd7+ Nxd7 16.Qb8+ Nxb8 17.Rd8# 1-0

[White "Schulder"] [Black "Boden"] [Event "London"] [Date "1853.??.??"]
1.e4 e5 2.Nf3 d6 3.c3 f5 4.Bc4 Nf6 5.d4 fxe4 6.dxe5 exf3 7.exf6 Qxf6 8.gxf3 Nc6 9.f4 Bd7 10.Be3 O-O-O 11.Nd2 Re8
12.Qf3 Bf5 13.O-O-O d5 14.Bxd5 Qxc3+ 15.bxc3 Ba3# 0-1

[White "Anderssen"] [Black "Kieseritzky"] [Event "London"] [Date "1851.??.??"]
1.e4 e5 2.f4 exf4 3.Bc4 Qh4+ 4.Kf1 b5 5.Bxb5 Nf6 6.Nf3 Qh6 7.d3 Nh5 8.Nh4 Qg5 9.Nf5 c6 10.g4 Nf6 11.Rg1 cxb5 12.h4 Qg6
13.h5 Qg5 14.Qf3 Ng8 15.Bxf4 Qf6 16.Nc3 Bc5 17.Nd5 Qxb2 18.Bd6 Bxg1 19.e5 Qxa1+ 20.Ke2 Na6 21.Nxg7+ Kd8 22.Qf6+ Nxf6
23.Be7# 1-0
`;

export const mineClassics = () => mine(new Blob([CLASSICS]), false);
