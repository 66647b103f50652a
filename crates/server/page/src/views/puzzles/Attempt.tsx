// One puzzle on the board.

import { useLayoutEffect, useState } from "preact/hooks";

import { arrow, squares, useReply, useStage } from "../../board/stage";
import { goTo, here, line, load, movesOf, orientation, play, view } from "../../session";
import { classes } from "../../text";
import type { Puzzle } from "./haul";

export type Mark = "solved" | "helped";

/** Long enough to see a wrong move before it is taken back. */
const TAKE_BACK_DELAY = 600;

/** Puts a puzzle on the board, with the move that led to it. */
export function pose({ result, display }: Puzzle, also: () => void): void {
  const before = display.lead_in;
  const exhibit = before ? { fen: before.fen, moves: [before.move] } : { fen: result.fen };
  void load({ ...exhibit, id: display.title }, () => {
    orientation.value = here.value.turn;
    also();
    for (const scrolled of [window, document.querySelector(".panel")]) scrolled?.scrollTo(0, 0);
  });
}

/** The puzzle's ply in the line, if it is on the board. */
export const plyOf = ({ result }: Puzzle) => line.value.source.findIndex(({ fen }) => fen === result.fen);

interface Props {
  puzzle: Puzzle;
  finish: (mark: Mark) => void;
  next?: () => void;
}

export function Attempt({ puzzle, finish, next }: Props) {
  const { result, display } = puzzle;
  const [start, now] = [plyOf(puzzle), line.value];
  const played = movesOf(now.frames.slice(start, now.ply + 1));
  const isRight = (move: string, at: number) =>
    at === result.line.length - 1 ? result.mates.includes(move) : result.line[at] === move;
  const isOnCourse = now.ply >= start && played.every(isRight);
  const isMate = isOnCourse && played.length === result.line.length;
  const due = isOnCourse ? result.line[played.length] : undefined;
  const isSolversTurn = played.length % 2 === 0;

  const [isOver, setOver] = useState(false);
  const [wrong, setWrong] = useState<string>();
  const [hadHelp, setHelped] = useState(false);
  /** Words, then the man to move, then its move. */
  const [hints, setHints] = useState(0);

  useLayoutEffect(() => {
    if (isMate && !isOver) {
      setOver(true);
      finish(hadHelp ? "helped" : "solved");
    }
    if (isOver || !now.byHand) return;
    if (isOnCourse) {
      setWrong(undefined);
      setHints(0);
      return;
    }
    setWrong(here.value.last?.san);
    setHelped(true);
    const timer = setTimeout(() => goTo(Math.max(start, now.ply - 1)), TAKE_BACK_DELAY);
    return () => clearTimeout(timer);
  }, [now]);
  useReply(!isSolversTurn && due);
  useStage(() => {
    if (isOver) return { next: due };
    if (!due || !isSolversTurn || hints < 2) return {};
    return { shapes: [hints === 2 ? { orig: squares(due)[0], brush: "green" } : arrow(due)] };
  }, [due, hints, isOver]);

  const hint = () => {
    setHelped(true);
    // The words are about the first move.
    setHints(Math.max(hints + 1, played.length > 0 ? 2 : 1));
  };
  const giveUp = () => {
    setOver(true);
    finish("helped");
    void play(result.line, start);
  };
  const analyse = () => {
    goTo(start);
    view.value = "solve";
  };
  return (
    <section class="verdict" aria-label="Puzzle">
      <h2 class={classes(isOver && "proved")}>{display.task}</h2>
      <div aria-live="polite">
        {isOver ? (
          <p class="banner good">
            <b>{display.solution}</b>
            <br />
            {display.fate}
          </p>
        ) : wrong ? (
          <p class="banner bad">{wrong} does not mate in time. Try again.</p>
        ) : (
          <p class={classes("banner", played.length > 0 && isOnCourse && "good")}>
            {played.length > 0 && isOnCourse
              ? "That is it. Go on."
              : `${display.solver ?? "The player"} had this position. Find the mate.`}
          </p>
        )}
      </div>
      {!isOver && hints > 0 && played.length === 0 && <p role="note">{display.hint}</p>}
      <div class="row">
        {isOver ? (
          <>
            {next && (
              <button class="primary" onClick={next}>
                Next puzzle
              </button>
            )}
            <button onClick={analyse}>See the proof</button>
          </>
        ) : (
          <>
            <button onClick={hint} disabled={hints > 2}>
              {hints > 0 ? "Another hint" : "Hint"}
            </button>
            <button onClick={giveUp}>Show the solution</button>
            {next && <button onClick={next}>Skip</button>}
          </>
        )}
      </div>
    </section>
  );
}
