import { useMemo, useRef, useState } from "preact/hooks";

import { ask, status } from "../api";
import { arrow, useStage } from "../board/stage";
import { useAwaited, useJob } from "../job";
import { save } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { Moves } from "../parts/moves";
import { Progress } from "../parts/Progress";
import { type Branch, Tree } from "../parts/Tree";
import { here, line, movesOf, refuse } from "../session";
import { classes, count, percent, score } from "../text";
import type { Score, Step } from "../types";

interface Report {
  best: string | null;
  exact: boolean;
  positions: number;
  nodes: number;
}

interface Bough extends Step {
  score: Score;
  exact: boolean;
  stored: boolean;
  replies: Bough[];
}

interface Display {
  line: Step[];
  tree: Bough[];
}

/** The seconds that a position grows for before it waits to be asked again. */
const TIME = 60;
const SHOWN_PLIES = 12;
/** A lead of this many centipawns fills three quarters of the gauge. */
const GAUGE_SCALE = 200;

const whitesShare = (value: Score) =>
  "mate" in value ? Number(value.mate > 0) : 0.5 + value.cp / (2 * (Math.abs(value.cp) + GAUGE_SCALE));

const branches = (boughs: Bough[], isBest = true): Branch[] =>
  boughs.map((bough, rank) => ({
    move: bough.move,
    label: bough.san,
    note: score(bough.score),
    kind: classes(isBest && rank === 0 && "best", !bough.stored && "faint"),
    title: bough.exact
      ? "Proved"
      : bough.stored
        ? undefined
        : "The best of the moves that are not stored yet",
    replies: branches(bough.replies, isBest && rank === 0),
  }));

export function Study() {
  const { frames, ply, source } = line.value;
  // The study begins where the view was opened. Later moves are stored, so values flow back there.
  const start = useMemo(() => ({ ply }), [source]);
  start.ply = Math.min(start.ply, ply);
  const way = frames.slice(start.ply, ply + 1);
  const fen = way[0]?.fen;
  const job = useJob<Report, Display>("study/grow", { fen, moves: movesOf(way), time: TIME });
  const { result, display } = job.answer ?? job.news ?? {};
  const best = result?.best ?? undefined;
  useStage(() => ({ next: best, shapes: best ? [arrow(best, "blue")] : [] }), [best]);

  // The tree holds still under the pointer, so that a click lands on the move that it aimed at.
  const [isPointedAt, point] = useState(false);
  const drawn = useRef({ fen: "", tree: [] as Bough[] });
  if (
    display &&
    (!isPointedAt || !job.isBusy || drawn.current.fen !== here.value.fen || !drawn.current.tree[0])
  ) {
    drawn.current = { fen: here.value.fen, tree: display.tree };
  }

  const isKept = useAwaited(() => status, "").value?.study_is_kept;
  const value = display?.tree[0]?.score;
  const size = result && `${count(result.positions, "position")} · ${count(result.nodes, "node")}`;
  const download = () => {
    ask<{ pgn: string }>("study/export", { fen }).then(({ pgn }) => save("study.pgn", pgn), refuse);
  };
  return (
    <>
      <section class="verdict">
        <div class="row">
          <h2 class={classes("score", result?.exact && "proved")}>
            {here.value.over ?? (value ? score(value) : "…")}
          </h2>
          {value && (
            <div class="gauge" title="White's share">
              <div style={{ width: percent(whitesShare(value)) }} />
            </div>
          )}
          {result?.exact && <span class="chip">proved</span>}
        </div>
        <p class="main-line">{display && <Moves steps={display.line.slice(0, SHOWN_PLIES)} from={ply} />}</p>
        <Progress job={job}>{size}</Progress>
        {job.answer && (
          <div class="progress">
            <span>{size}</span>
            {!result?.exact && (
              <button onClick={job.again}>
                <Icon name="play" /> Grow
              </button>
            )}
          </div>
        )}
      </section>
      <section
        onPointerMove={(event) =>
          point(event.pointerType === "mouse" && event.target instanceof HTMLButtonElement)
        }
        onPointerLeave={() => point(false)}
      >
        {drawn.current.fen === here.value.fen && (
          <Tree label="Study" branches={branches(drawn.current.tree)} from={ply} />
        )}
      </section>
      <section>
        <p class="quiet">
          The tree grows where its value is most in doubt. Make a move to steer it: what it learns there flows
          back. Scores are for White.{" "}
          {isKept === false && "It lasts until the server stops, unless that is started with --study FILE."}
        </p>
        <div class="row">
          <button onClick={download} disabled={!result}>
            <Icon name="save" /> PGN
          </button>
        </div>
      </section>
    </>
  );
}
