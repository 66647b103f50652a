// Numbers and messages as people write them.

import type { Score } from "./types";

export const number = (value: number) => value.toLocaleString("en");

export const count = (value: number, noun: string) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export const percent = (share: number) => `${String(Math.round(100 * share))}%`;

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text: string) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");

export const reason = (cause: unknown) => sentence(cause instanceof Error ? cause.message : String(cause));

export const time = (seconds: number) =>
  seconds < 1 ? `${String(Math.ceil(seconds * 1000))} ms` : `${seconds.toFixed(1)} s`;

export function score(value: Score): string {
  if ("mate" in value) return `#${String(value.mate)}`.replace("-", "−");
  return (value.cp > 0 ? "+" : value.cp < 0 ? "−" : "") + Math.abs(value.cp / 100).toFixed(2);
}

/** The names that apply, for a `class` attribute. */
export const classes = (...names: (string | false | undefined)[]) => names.filter(Boolean).join(" ");
