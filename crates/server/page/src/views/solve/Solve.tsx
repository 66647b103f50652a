import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";

import { arrow, useReply, useStage } from "../../board/stage";
import { useAwaited, useJob } from "../../job";
import { Toggle, save } from "../../parts/controls";
import { Icon } from "../../parts/Icon";
import { Moves } from "../../parts/moves";
import { Progress } from "../../parts/Progress";
import { type Line, here, line, movesOf } from "../../session";
import { classes, count, time } from "../../text";
import type { Step } from "../../types";
import { Composition, type Stipulation } from "./Composition";
import { Explanation } from "./Explanation";
import { type Proof, follow } from "./proof";
import { ProofTree } from "./ProofTree";

interface Solution {
  result: "mate" | "mated" | "no_mate" | "unknown";
  mate: number | null;
  shortest: boolean;
  line: string[];
  nodes: number;
  seconds: number;
}

interface Display {
  headline: string;
  remarks: string[];
  line: Step[];
  stage?: "search" | "proof";
  pgn?: string;
  proof?: Proof;
}

/** A position of the line that was solved for itself. */
interface Root {
  ply: number;
  fen: string;
  time: number;
}

/** The seconds of the first search, and of each that "Think longer" starts. */
const TIMES = [10, 60, 600] as const;

/** A move that leaves a proof starts another, and stepping back returns to the one before. */
const roots = signal<{ source?: Line["source"]; list: Root[] }>({ list: [] });

function useRoot(): [Root, (next: Partial<Root>) => void] {
  const { frames, ply, source } = line.value;
  const known = roots.value.source === source ? roots.value.list : [];
  const behind = known.filter((root) => root.ply <= ply && frames[root.ply]?.fen === root.fen);
  const fresh = { ply, fen: here.value.fen, time: TIMES[0] };
  const root = behind.at(-1) ?? fresh;
  const add = (next: Partial<Root>) => (roots.value = { source, list: [...behind, { ...fresh, ...next }] });
  useLayoutEffect(() => {
    if (root === fresh) add({});
  });
  return [root, add];
}

function cost({ nodes, seconds }: Solution, proof?: Proof): string {
  const search = `${count(nodes, "node")} in ${time(seconds)}`;
  return proof
    ? `${search} · proof of ${proof.size.exact ? "" : "over "}${count(proof.size.positions, "position")}`
    : search;
}

export function Solve() {
  const { frames, ply, source, mate: stated } = line.value;
  const [root, addRoot] = useRoot();
  const [chosen, choose] = useState<{ source: typeof source; counts?: boolean; test?: Stipulation }>();
  const options = chosen?.source === source ? chosen : { source };
  const countsClock = options.counts ?? !stated;

  const question = { fen: root.fen, rules: countsClock ? "game" : "problem", time: root.time };
  const length = stated && root.ply === 0 && { mate: stated, shortest: true };
  const job = useJob<Solution, Display>(
    "solve",
    { ...question, ...length, proof: true },
    { remembers: true },
  );
  const { result, display } = job.answer ?? job.news ?? {};
  const proof = display?.proof;

  // Where the board stands in the proof, or without one on the main line.
  const path = frames.slice(root.ply, ply + 1);
  const played = movesOf(path);
  const { value: fork, error } = useAwaited(
    async () => proof && follow(proof, path),
    [proof?.id, ...played].join(),
  );
  const isOnLine = played.every((move, at) => result?.line[at] === move);
  const hasLeft = played.length > 0 && (proof ? fork === null : !isOnLine);
  useLayoutEffect(() => {
    if (hasLeft) addRoot({});
  });

  const onLine = isOnLine ? result?.line[played.length] : undefined;
  const next = onLine ?? (fork?.answer ?? fork?.defences[0]?.defence)?.move;
  const isWinnersTurn = (played.length % 2 === 0) === (result?.result === "mate");
  useStage(() => ({ next, shapes: next && isWinnersTurn ? [arrow(next)] : [] }), [next, isWinnersTurn]);
  useReply(played.length > 0 && isWinnersTurn && next);

  const start = frames[0]?.fen;
  const test = options.test ?? (stated && start ? { fen: start, ply: 0, mate: stated } : undefined);
  const isTested = test && frames[test.ply]?.fen === test.fen;
  const isSettled = result?.result === "no_mate" || result?.shortest === true;
  const lacksProof = typeof result?.mate === "number" && !proof;
  const longer = TIMES.find((seconds) => seconds > root.time);
  const mate = job.answer && result?.result === "mate" ? result.mate : null;
  const headline = job.isBusy
    ? (display?.headline ?? "Unknown.").replace("Unknown.", "Searching…")
    : display?.headline;
  return (
    <>
      <section class="verdict">
        <h2 class={classes(typeof result?.mate === "number" && "proved")} aria-live="polite">
          {headline}
        </h2>
        {job.answer?.display.remarks.map((remark) => (
          <p key={remark}>{remark}</p>
        ))}
        <Progress job={job}>
          {display?.stage === "proof" ? "Collecting the proof" : count(result?.nodes ?? 0, "node")}
        </Progress>
        {job.answer && <p class="quiet">{cost(job.answer.result, proof)}</p>}
        {error && <Progress job={{ ...job, answer: undefined, wasStopped: false, error }} />}
      </section>

      {proof && proof.fork.mate > 0 && (
        <section>
          <ProofTree proof={proof} root={root.ply} played={played} />
          {proof.fork.defences.length > 0 && (
            <p class="quiet">Play any defence on the board to see its answer.</p>
          )}
        </section>
      )}
      {!proof && display && display.line.length > 0 && (
        <section>
          <Moves steps={display.line} from={root.ply} />
          {job.answer && (
            <p class="quiet">The proof was not collected, so any other move is solved afresh.</p>
          )}
        </section>
      )}

      <section class="row">
        {job.answer && (!isSettled || lacksProof) && longer && (
          <button class="primary" onClick={() => addRoot({ ...root, time: longer })}>
            {isSettled ? "Collect the proof" : "Think longer"}
          </button>
        )}
        {proof && (
          <a class="button" href={`api/proofs/${String(proof.id)}`} download>
            <Icon name="save" /> Proof
          </a>
        )}
        {job.answer && result?.line[0] && (
          <button onClick={() => save("mate.pgn", display?.pgn ?? "")}>
            <Icon name="save" /> PGN
          </button>
        )}
        {mate && !isTested && (
          <button onClick={() => choose({ ...options, test: { ...root, mate } })}>Tries and cooks</button>
        )}
        <Toggle label="Fifty-move rule" isOn={countsClock} set={(counts) => choose({ ...options, counts })} />
      </section>

      {isTested && <Composition key={test.fen} {...test} />}
      {job.answer && result?.mate ? (
        <Explanation {...question} headline={job.answer.display.headline} mate={mate ?? -result.mate} />
      ) : null}
    </>
  );
}
