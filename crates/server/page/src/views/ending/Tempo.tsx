// A pawn ending as a sum of games.

import { centre } from "../../board/stage";
import { type Job, useJob } from "../../job";
import { Progress } from "../../parts/Progress";

interface Component {
  squares: string[];
  value_unicode: string;
}

interface Result {
  core: { squares: string[] } | null;
  components: Component[];
  sum_unicode: string | null;
  winning_moves: string[];
  /** Paragraphs, the headline first. */
  text: string;
}

export const useTempo = (fen: string | false) => useJob<Result>("tempo", fen ? { fen } : false);

const tint = (index: number) => `tint-${String(index % 5)}`;

/** The box around some squares. */
function box(squares: string[]) {
  const [xs, ys] = [squares.map((it) => centre(it)[0]), squares.map((it) => centre(it)[1])];
  const [x, y] = [Math.min(...xs) - 0.45, Math.min(...ys) - 0.45];
  return { x, y, width: Math.max(...xs) + 0.45 - x, height: Math.max(...ys) + 0.45 - y };
}

function Region({ squares, name, kind }: { squares: string[]; name: string; kind: string }) {
  const { x, y, width, height } = box(squares);
  const tag = Math.min(7, 0.3 + 0.19 * name.length);
  const middle = Math.max(tag / 2, Math.min(8 - tag / 2, x + width / 2));
  return (
    <g class={`region ${kind}`}>
      <rect x={x} y={y} width={width} height={height} rx={0.15} />
      <rect class="tag" x={middle - tag / 2} y={Math.max(0, y - 0.4)} width={tag} height={0.44} rx={0.22} />
      <text x={middle} y={Math.max(0, y - 0.4) + 0.32}>
        {name}
      </text>
    </g>
  );
}

/** The locked core and each component with its value, on the board. */
export function Components({ result: { core, components } }: { result: Result }) {
  return (
    <>
      {core && <Region squares={core.squares} name="locked" kind="core" />}
      {components.map(({ squares, value_unicode }, index) => (
        <Region key={index} squares={squares} name={value_unicode} kind={tint(index)} />
      ))}
    </>
  );
}

export function Tempo({ job, isAlone }: { job: Job<Result>; isAlone: boolean }) {
  const result = job.answer?.result;
  const [headline, ...lesson] = result?.text.split("\n") ?? [];
  return (
    <section aria-label="Spare moves">
      {!isAlone && <h3>Spare moves</h3>}
      {isAlone ? <h2>{headline}</h2> : <p>{headline}</p>}
      <Progress job={job}>Checking it by search</Progress>
      {result && result.components.length > 0 && (
        <p class="sum">
          {result.components.map(({ value_unicode }, index) => (
            <>
              {index > 0 && " + "}
              <span class={tint(index)}>{value_unicode}</span>
            </>
          ))}{" "}
          = <b>{result.sum_unicode}</b>
        </p>
      )}
      {lesson.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </section>
  );
}
