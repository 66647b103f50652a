// The library's results that several views use, as far as the page reads them.

import type { Color } from "@lichess-org/chessground/types";

export interface Step {
  move: string;
  san: string;
  number: string;
}

export interface Frame {
  fen: string;
  last: Step | null;
  turn: Color;
  check: boolean;
  men: number;
  pawn_ending: boolean;
  over: string | null;
  legal: string[];
  castling: Record<string, string>;
}

/** Something to put on the board. */
export interface Exhibit {
  fen: string;
  id?: string | null;
  moves?: string[];
  ply?: number;
  /** A composition's stipulation. */
  mate?: number | null;
  /** Whether `KQkq` must not be taken for Chess960. */
  standard?: boolean;
  /** The positions along `moves`, if the server has sent them already. */
  frames?: Frame[] | null;
}

export type Score = { cp: number } | { mate: number };

/** The move by which a side passes, before a threat or in set play. */
export const PASS = "0000";
