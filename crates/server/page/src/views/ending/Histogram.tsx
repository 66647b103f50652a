// How a material's positions are spread over the distances to mate.

import type { Color } from "@lichess-org/chessground/types";
import { useState } from "preact/hooks";

import { useJob } from "../../job";
import { Progress } from "../../parts/Progress";
import { load } from "../../session";
import { capital, classes, count, number } from "../../text";
import { type Building, type Wdl, isLost, isWon } from "./table";

interface Counts {
  draws: number;
  wins: Record<string, number>;
  losses: Record<string, number>;
}

interface Statistics {
  material: string;
  white_to_move: Counts;
  black_to_move: Counts;
  longest_mates: { fen: string; moves: number }[];
}

/** Counting a larger table takes seconds, so it waits to be asked. */
const QUICK_MEN = 4;

const total = (counts: Record<string, number>) => Object.values(counts).reduce((sum, it) => sum + it, 0);

interface Props {
  material: string;
  men: number;
  turn: Color;
  wdl: Wdl;
  mate: number | null;
}

function Chart({ counts, turn, wdl, mate }: Props & { counts: Counts }) {
  const [wins, losses] = [total(counts.wins), total(counts.losses)];
  const showsWins = isWon(wdl) || (!isLost(wdl) && wins >= losses);
  const bars = showsWins ? counts.wins : counts.losses;
  const distances = Object.keys(bars).map(Number);
  const [first, last, tallest] = [
    Math.min(...distances),
    Math.max(...distances),
    Math.max(...Object.values(bars)),
  ];
  const verb = showsWins ? "mates" : "is mated";
  return (
    <>
      {distances.length > 0 && (
        <figure class="histogram">
          <div role="img" aria-label={`Positions by the moves in which ${capital(turn)} ${verb}`}>
            {Array.from({ length: last - first + 1 }, (_, index) => first + index).map((moves) => (
              <div
                key={moves}
                class={classes(moves === mate && "here")}
                title={`${capital(turn)} ${verb} in ${String(moves)}: ${count(bars[moves] ?? 0, "position")}`}
              >
                <div style={{ height: `${String((100 * (bars[moves] ?? 0)) / tallest)}%` }} />
              </div>
            ))}
          </div>
          <figcaption>
            <span>{first}</span>
            <span>
              moves in which {capital(turn)} {verb}
            </span>
            <span>{last}</span>
          </figcaption>
        </figure>
      )}
      <p class="quiet">
        With {capital(turn)} to move, {number(wins)} positions are won, {number(counts.draws)} drawn and{" "}
        {number(losses)} lost.
      </p>
    </>
  );
}

export function Histogram(props: Props) {
  const { material, men, turn } = props;
  const [asked, ask] = useState<string>();
  const isWanted = men <= QUICK_MEN || asked === material;
  const job = useJob<Statistics, null, Building>("table/stats", isWanted && { material }, {
    remembers: true,
  });
  const statistics = job.answer?.result;
  const longest = statistics?.longest_mates.toSorted((a, b) => b.moves - a.moves)[0];
  return (
    <section aria-label="Histogram">
      <h3>All of {material}</h3>
      {!isWanted && (
        <div class="row">
          <button onClick={() => ask(material)}>Count its positions</button>
        </div>
      )}
      <Progress job={job}>Counting</Progress>
      {statistics && <Chart {...props} counts={statistics[`${turn}_to_move`]} />}
      {longest && (
        <div class="row">
          <button onClick={() => void load({ fen: longest.fen, id: `The longest mate of ${material}` })}>
            Its longest mate: {count(longest.moves, "move")}
          </button>
        </div>
      )}
    </section>
  );
}
