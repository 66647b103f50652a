// What the endgame tables answer.

export type Wdl = "win" | "cursed_win" | "draw" | "blessed_loss" | "loss";

export interface RatedMove {
  move: string;
  san: string;
  wdl: Wdl;
  optimal: boolean;
}

export interface Probe {
  fen: string;
  wdl: Wdl;
  moves: RatedMove[];
  note?: string;
}

export interface ProbeDisplay {
  headline: string;
  /** For each move. */
  words: string[];
  mate: number | null;
  material: string | null;
}

export interface Building {
  building: string;
  done: number;
}

export const isWon = (wdl: Wdl) => wdl === "win" || wdl === "cursed_win";
export const isLost = (wdl: Wdl) => wdl === "loss" || wdl === "blessed_loss";
