// The tree that MATER explores, and within it the one that proves its mate.

import { useMemo, useState } from "preact/hooks";

import { arrow, useStage } from "../../board/stage";
import { useJob } from "../../job";
import { Toggle } from "../../parts/controls";
import { Progress } from "../../parts/Progress";
import { Suggestions } from "../../parts/Suggestions";
import { type Branch, Tree } from "../../parts/Tree";
import { line, movesOf } from "../../session";
import { classes, count } from "../../text";
import { PASS } from "../../types";

interface Node {
  parent: number | null;
  move: string | null;
  san: string;
  replies: number | null;
  verifies: boolean;
}

interface Result {
  found: boolean;
  depth: number | null;
  exploration: number;
  verification: number | null;
  memory: number;
  tree: Node[];
}

const MODELS = {
  mater2: "MATER II: checks and threats",
  mater1: "MATER I: checks only",
  mcp: "The program of 1962",
};
/** Of a larger tree, the first positions and the mate are drawn. */
const MAX_DRAWN = 600;

function grow(nodes: Node[], onlyMate: boolean): Branch[] {
  const roots: Branch[] = [];
  const branches: (Branch | undefined)[] = [];
  nodes.forEach(({ parent, move, san, replies, verifies }, index) => {
    if (!verifies && (onlyMate || index >= MAX_DRAWN)) return;
    const branch = {
      move: move ?? PASS,
      label: san,
      note: replies ? String(replies) : undefined,
      title: `Position ${String(index + 1)}${replies ? `, with ${String(replies)} to consider in reply` : ""}`,
      kind: classes("narrow", verifies ? "best" : "faint"),
      replies: [],
    };
    branches[index] = branch;
    (parent === null ? roots : branches[parent]?.replies)?.push(branch);
  });
  return roots;
}

function holds(branches: Branch[], [first, ...rest]: string[]): boolean {
  const branch = branches.find(({ move }) => move === first);
  return first === undefined || (branch !== undefined && holds(branch.replies, rest));
}

export function Search() {
  const { frames, ply, source } = line.value;
  const [model, setModel] = useState("mater2");
  const [onlyMate, setOnlyMate] = useState(false);

  // The tree stays while the board walks about in it, and is searched afresh when it leaves.
  const root = useMemo(() => ({ ply, fen: frames[ply]?.fen, branches: [] as Branch[] }), [source]);
  const isRooted = root.ply <= ply && frames[root.ply]?.fen === root.fen;
  if (!isRooted || !holds(root.branches, movesOf(frames.slice(root.ply, ply + 1)))) {
    Object.assign(root, { ply, fen: frames[ply]?.fen, branches: [] });
  }
  const played = movesOf(frames.slice(root.ply, ply + 1));
  const job = useJob<Result, { headline: string }>("mind/search", { fen: root.fen, model });
  const result = job.answer?.result;
  if (result) root.branches = grow(result.tree, false);

  const mate = grow(result?.tree ?? [], true);
  const next = played.reduce((onward, move) => onward.find((it) => it.move === move)?.replies ?? [], mate)[0]
    ?.move;
  useStage(() => ({ next, shapes: next && next !== PASS ? [arrow(next)] : [] }), [next]);
  return (
    <>
      <section>
        <h2 class={classes(result?.found && "proved")}>{job.latest?.display.headline}</h2>
        <Progress job={job} />
        <p class="quiet">
          It tries only forcing moves, each shown with its number of replies.{" "}
          {result && `It looked at ${count(result.exploration, "position")}`}
          {result?.verification
            ? `; the ${String(result.verification)} in green prove the mate.`
            : result && "."}
        </p>
        <div class="row">
          <select aria-label="Model" value={model} onChange={(event) => setModel(event.currentTarget.value)}>
            {Object.entries(MODELS).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
          {result?.found && <Toggle label="Only the mate" isOn={onlyMate} set={setOnlyMate} />}
        </div>
      </section>
      <section>
        {result && result.tree.length > 0 && (
          <Tree
            label="Explored"
            branches={onlyMate && result.found ? mate : root.branches}
            from={root.ply}
            played={played}
          />
        )}
        {result && result.tree.length > MAX_DRAWN && !onlyMate && (
          <p class="quiet">The first {MAX_DRAWN} are drawn.</p>
        )}
        {result && !result.found && <Suggestions view="mind" />}
      </section>
    </>
  );
}
