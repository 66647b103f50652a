// PERCEIVER's scan path, replayed at a person's pace.

import { useEffect, useState } from "preact/hooks";

import { centre, useStage } from "../../board/stage";
import { useJob } from "../../job";
import { Progress } from "../../parts/Progress";
import { here } from "../../session";
import { classes } from "../../text";

interface Look {
  fixations: string[];
  /** The relation that led to each; null for a jump. */
  along: (string | null)[];
}

/** Twenty fixations fill five seconds. */
const FIXATION_TIME = 250;

function Path({ fixations, along }: Look) {
  const points = fixations.map(centre);
  const visits = new Map<string, number[]>();
  fixations.forEach((square, index) => visits.set(square, [...(visits.get(square) ?? []), index + 1]));
  return (
    <g class="gaze tint-0">
      {points.map(([x, y], index) => {
        const from = points[index - 1];
        return (
          from && (
            <line
              key={index}
              class={classes(!along[index] && "jump")}
              x1={from[0]}
              y1={from[1]}
              x2={x}
              y2={y}
            />
          )
        );
      })}
      {[...visits].map(([square, order]) => {
        const [x, y] = centre(square);
        return (
          <g key={square} class={classes(square === fixations.at(-1) && "tint-1")}>
            <circle class="dwell" cx={x} cy={y} r={0.3 + 0.13 * Math.sqrt(order.length)} />
            <circle cx={x + 0.29} cy={y - 0.29} r={0.2} />
            <text x={x + 0.29} y={y - 0.2}>
              {order[0]}
            </text>
          </g>
        );
      })}
    </g>
  );
}

export function Eye() {
  const [seed, setSeed] = useState(0);
  const job = useJob<Look, { headline: string }>("mind/look", { fen: here.value.fen, seed });
  const look = job.answer?.result;
  const [made, setMade] = useState(0);
  useEffect(() => {
    if (!look) return;
    setMade(matchMedia("(prefers-reduced-motion)").matches ? look.fixations.length : 1);
    const timer = setInterval(() => setMade((so) => Math.min(so + 1, look.fixations.length)), FIXATION_TIME);
    return () => {
      clearInterval(timer);
      setMade(0);
    };
  }, [look]);
  useStage(
    () => ({ overlay: look && <Path {...look} fixations={look.fixations.slice(0, made)} /> }),
    [look, made],
  );
  return (
    <section>
      <h2>Where the eye goes</h2>
      <p>
        In its first five seconds a player's eye hops from man to man along attacks and defences. PERCEIVER
        does the same. A dotted stroke is a jump, and a larger ring is a man looked at again.
      </p>
      <Progress job={job} />
      {job.latest && <p class="banner">{job.latest.display.headline}</p>}
      <ol class="row fixations" aria-label="Fixations">
        {look?.fixations.map((square, index) => (
          <li
            key={index}
            class={classes("chip", index >= made && "later")}
            title={look.along[index] ?? "a jump"}
          >
            {square}
          </li>
        ))}
      </ol>
      <div class="row">
        <button onClick={() => setSeed(seed + 1)}>Look again</button>
      </div>
    </section>
  );
}
