// What is on the board, and every way to change it. The server knows the rules.

import type { Color } from "@lichess-org/chessground/types";
import { batch, computed, signal } from "@preact/signals";

import { ask } from "./api";
import { reason } from "./text";
import type { Exhibit, Frame } from "./types";

export const VIEWS = ["solve", "ending", "study", "puzzles", "mind"] as const;
export type View = (typeof VIEWS)[number];

export interface Line {
  /** The start and each position after it. */
  frames: Frame[];
  ply: number;
  /** The frames as they were loaded, such as a game's. */
  source: Frame[];
  id?: string | null;
  mate?: number | null;
  /** Whether the last change was a move made on the board. */
  byHand?: boolean;
}

const EMPTY: Frame = {
  fen: "8/8/8/8/8/8/8/8 w - - 0 1",
  last: null,
  turn: "white",
  check: false,
  men: 0,
  pawn_ending: false,
  over: null,
  legal: [],
  castling: {},
};

export const view = signal<View>("solve");
export const line = signal<Line>({ frames: [], ply: 0, source: [] });
export const here = computed(() => line.value.frames[line.value.ply] ?? EMPTY);
export const orientation = signal<Color>("white");
/** Why the last position or move was refused. */
export const notice = signal<string>();

/** Counts changes, so that a slow answer cannot undo a later one. */
let changes = 0;

function show(next: Line): void {
  changes += 1;
  batch(() => {
    line.value = next;
    notice.value = undefined;
  });
}

async function replay(
  params: object,
  use: (frames: Frame[]) => void,
  known?: Frame[] | null,
): Promise<boolean> {
  const change = ++changes;
  try {
    const frames = known ?? (await ask<Frame[]>("line", params));
    if (change !== changes) return false;
    batch(() => {
      use(frames);
    });
    return true;
  } catch (cause) {
    if (change === changes) refuse(cause);
    return false;
  }
}

export function refuse(cause: unknown): void {
  notice.value = reason(cause);
  // A man that was dragged goes back.
  line.value = { ...line.value, byHand: false };
}

/** Replaces the line, and tells whether it did. `also` changes other state in the same instant. */
export function load(exhibit: Exhibit, also?: () => void): Promise<boolean> {
  const { fen, moves = [], id, mate, standard } = exhibit;
  const use = (frames: Frame[]) => {
    show({ frames, source: frames, ply: Math.min(exhibit.ply ?? moves.length, moves.length), id, mate });
    orientation.value = frames[0]?.turn ?? "white";
    also?.();
  };
  return replay({ fen, moves, standard }, use, exhibit.frames);
}

export function goTo(ply: number): void {
  const { frames } = line.value;
  show({ ...line.value, ply: Math.max(0, Math.min(ply, frames.length - 1)), byHand: false });
}

/** Plays moves from a ply of the line. The rest of the line stays if they follow it. */
export async function play(moves: string[], from = line.value.ply, byHand = false): Promise<boolean> {
  const { frames, source } = line.value;
  const [fen, ply] = [frames[from]?.fen, from + moves.length];
  const wanted = [...movesOf(frames.slice(0, from + 1)), ...moves];
  const known = [frames, source].find((it) => wanted.every((move, at) => it[at + 1]?.last?.move === move));
  if (known) show({ ...line.value, frames: known, ply, byHand });
  if (known || !fen) return Boolean(known);
  return replay({ fen, moves }, ([, ...sequel]) => {
    show({ ...line.value, frames: [...frames.slice(0, from + 1), ...sequel], ply, byHand });
  });
}

/** Returns to the loaded game, where the line left it. */
export function returnToSource(): void {
  const { frames, source } = line.value;
  const parting = source.findIndex((frame, ply) => frames[ply]?.fen !== frame.fen);
  show({ ...line.value, frames: source, ply: (parting < 0 ? source.length : parting) - 1, byHand: false });
}

export function flip(): void {
  orientation.value = orientation.value === "white" ? "black" : "white";
}

/** The moves between frames. */
export const movesOf = (frames: Frame[]) => frames.slice(1).flatMap((frame) => frame.last?.move ?? []);
