import { play } from "../session";
import { PASS, type Step } from "../types";

interface MoveProps {
  step: Step;
  /** Black's move is numbered only at the start of a run. */
  isFirst?: boolean;
  /** Whether it stands for the same turn as the move before it. */
  isAlternative?: boolean;
  isCurrent?: boolean;
  /** Such as `!`. */
  mark?: string;
  act: () => void;
}

export function Move({ step, isFirst = false, isAlternative, isCurrent, mark, act }: MoveProps) {
  const isNumbered = isFirst || !step.number.endsWith("...");
  return (
    <button class="move" aria-current={isCurrent} onClick={act}>
      {isNumbered && <small>{isAlternative ? "or " : step.number.replace("...", "…")}</small>}
      {step.move === PASS ? "~" : step.san}
      {mark}
    </button>
  );
}

/** Moves that go on from a ply of the line, less the first few. A click plays up to there. */
export function Moves({ steps, from, hides = 0 }: { steps: Step[]; from: number; hides?: number }) {
  const moves = steps.map(({ move }) => move);
  return (
    <span class="run">
      {steps.map(
        (step, at) =>
          at >= hides && (
            <Move
              key={at}
              step={step}
              isFirst={at === hides}
              act={() => void play(moves.slice(0, at + 1), from)}
            />
          ),
      )}
    </span>
  );
}

/** Scrolls a list to its current move. Unlike `scrollIntoView`, this leaves the page where it is. */
export function reveal(list: Element | null | undefined): void {
  const current = list?.querySelector('[aria-current="true"]')?.getBoundingClientRect();
  if (!list || !current) return;
  const { top, bottom, height } = list.getBoundingClientRect();
  if (current.top < top || current.bottom > bottom) list.scrollTop += current.top - top - height / 3;
}
