// The familiar groups of men that MAPP recognises in a position.

import { read } from "@lichess-org/chessground/fen";
import { useState } from "preact/hooks";

import { Man } from "../../board/Board";
import { centre, useStage } from "../../board/stage";
import { useJob } from "../../job";
import { Progress } from "../../parts/Progress";
import { here } from "../../session";
import { Faults, type Recall } from "./marks";

const tint = (index: number) => `tint-${String(index % 6)}`;

/** A man is written like `Kg1`. The first of a chunk is the one that was looked at. */
function Constellation({ men, index }: { men: string[]; index: number }) {
  const points = men.map((man) => centre(man.slice(1)));
  const [x, y] = points[0] ?? [0, 0];
  // Chunks overlap, so each has rings of its own size.
  const half = 0.47 - 0.012 * index;
  return (
    <g class={`chunk ${tint(index)}`}>
      {points.map(([left, top], at) => (
        <rect key={at} x={left - half} y={top - half} width={2 * half} height={2 * half} rx={0.14} />
      ))}
      <circle cx={x + 0.29} cy={y - 0.29} r={0.2} />
      <text x={x + 0.29} y={y - 0.19}>
        {index + 1}
      </text>
    </g>
  );
}

export function Chunks() {
  const job = useJob<Recall, { headline: string }>("mind/recall", { fen: here.value.fen });
  const recall = job.answer?.result;
  const [singled, single] = useState<number>();
  useStage(
    () => ({
      overlay: recall && (
        <>
          {recall.chunks.map(
            (men, index) =>
              (singled ?? index) === index && <Constellation key={index} men={men} index={index} />,
          )}
          <Faults squares={recall.wrong_squares} />
        </>
      ),
    }),
    [recall, singled],
  );
  return (
    <section>
      <h2>What it sees at a glance</h2>
      <p>
        MAPP has learned familiar groups of men, or chunks, from master games. It can hold six in mind, and
        puts the board back from those alone. A cross marks a man that it would place wrongly.
      </p>
      <Progress job={job} />
      {job.latest && <p class="banner">{job.latest.display.headline}</p>}
      <ol class="chunks" aria-label="Chunks" onPointerLeave={() => single(undefined)}>
        {recall?.chunks.map((men, index) => (
          <li
            key={index}
            class={tint(index)}
            tabIndex={0}
            onPointerEnter={() => single(index)}
            onFocus={() => single(index)}
            onBlur={() => single(undefined)}
          >
            <b>{index + 1}</b>
            {men.map((man) => (
              <span key={man} title={man}>
                {[...read(man.charAt(0)).values()].map(Man)}
                {man.slice(1)}
              </span>
            ))}
          </li>
        ))}
      </ol>
    </section>
  );
}
