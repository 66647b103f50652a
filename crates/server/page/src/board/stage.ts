// What a view may do to the board.

import type { Api } from "@lichess-org/chessground/api";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key, Piece } from "@lichess-org/chessground/types";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";

import { goTo, line, orientation, play } from "../session";

/** Long enough to see one's own move land before the reply. */
export const REPLY_DELAY = 350;

export interface Stage {
  shapes?: DrawShape[];
  /** SVG on a board of 8 by 8; see `centre`. */
  overlay?: ComponentChildren;
  /** The move that the space bar plays, and the right arrow at the end of the line. */
  next?: string;
}

/** Men that need not form a legal position, shown in place of the line. */
export interface Sketch {
  men: string;
  caption: string;
  overlay?: ComponentChildren;
  /** Without this, they cannot be moved. */
  onChange?: (men: string) => void;
}

export const stage = signal<Stage>({});
export const sketch = signal<Sketch>();
/** What a click on a sketch puts there. */
export const brush = signal<Piece | "eraser">();
export const ground: { api?: Api } = {};

export function useStage(make: () => Stage, inputs: unknown[]): void {
  useLayoutEffect(() => {
    stage.value = make();
    return () => {
      stage.value = {};
    };
  }, inputs);
}

/** The sketch is drawn again when its men or its caption change. */
export function useSketch(drawn: Sketch): void {
  useLayoutEffect(() => {
    sketch.value = drawn;
    return () => {
      sketch.value = undefined;
    };
  }, [drawn.men, drawn.caption]);
}

/** Answers a move that was made on the board. */
export function useReply(move: string | false | undefined): void {
  const now = line.value;
  useEffect(() => {
    if (!move || !now.byHand) return;
    const timer = setTimeout(() => void play([move]), REPLY_DELAY);
    return () => {
      clearTimeout(timer);
    };
  }, [move, now]);
}

export function forward(): void {
  const { frames, ply } = line.value;
  if (ply + 1 < frames.length) goTo(ply + 1);
  else playNext();
}

export function playNext(): void {
  if (stage.value.next) void play([stage.value.next]);
}

export const squares = (move: string) => [move.slice(0, 2), move.slice(2, 4)] as [Key, Key];

export function arrow(move: string, colour = "green"): DrawShape {
  const [orig, dest] = squares(move);
  return { orig, dest, brush: colour };
}

/** The middle of a square, for an overlay. */
export function centre(square: string): [number, number] {
  const [x, y] = ["abcdefgh".indexOf(square.charAt(0)) + 0.5, 8.5 - Number(square.charAt(1))];
  return orientation.value === "white" ? [x, y] : [8 - x, 8 - y];
}
