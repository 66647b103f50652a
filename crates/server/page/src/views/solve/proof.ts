// A proof, fetched from the server one position at a time.

import { ask } from "../../api";
import { useAwaited } from "../../job";
import type { Frame, Step } from "../../types";

export interface Twig {
  defence: Step;
  answer: Step;
  mate: number;
  fen: string;
}

export interface Fork {
  answer: Step | null;
  mate: number;
  defences: Twig[];
}

export interface Proof {
  id: number;
  size: { positions: number; exact: boolean };
  /** What it holds at the solved position. */
  fork: Fork;
}

const fetched = new WeakMap<Proof, Map<string, Promise<Fork | null>>>();

function forkAt(proof: Proof, fen: string): Promise<Fork | null> {
  const forks = fetched.get(proof) ?? new Map<string, Promise<Fork | null>>();
  const fork = forks.get(fen) ?? ask<Fork | null>("fork", { proof: proof.id, fen });
  fetched.set(proof, forks.set(fen, fork));
  return fork;
}

/** What the proof holds at the end of a path from its root; null if the winner has left it. */
export async function follow(proof: Proof, [, ...path]: Frame[]): Promise<Fork | null> {
  let fork: Fork | null = proof.fork;
  for (const { fen, last } of path) {
    if (!fork || (fork.answer && fork.answer.move !== last?.move)) return null;
    fork = await forkAt(proof, fen);
  }
  return fork;
}

export const useFork = (proof: Proof, fen: string) =>
  useAwaited(() => forkAt(proof, fen), `${String(proof.id)} ${fen}`);
