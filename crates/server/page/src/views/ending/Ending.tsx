import { useRef, useState } from "preact/hooks";

import { type Answer, status } from "../../api";
import { arrow, useReply, useStage } from "../../board/stage";
import { useAwaited, useJob } from "../../job";
import { Toggle } from "../../parts/controls";
import { Progress } from "../../parts/Progress";
import { Suggestions } from "../../parts/Suggestions";
import { here, line, play } from "../../session";
import { capital, classes, percent } from "../../text";
import { Histogram } from "./Histogram";
import { type Building, type Probe, type ProbeDisplay, type RatedMove } from "./table";
import { Components, Tempo, useTempo } from "./Tempo";

/** More arrows than this hide the men. */
const MAX_ARROWS = 3;

/** The moves, best first, in one row for each value. */
function RatedMoves({ result, display }: Answer<Probe, ProbeDisplay>) {
  const rows = new Map<string, RatedMove[]>();
  result.moves.forEach((move, index) => {
    const words = display.words[index] ?? "";
    rows.set(words, [...(rows.get(words) ?? []), move]);
  });
  return (
    <dl class="ratings" role="group" aria-label="Every move">
      {[...rows].map(([words, moves]) => (
        <div key={words}>
          <dt class={classes("chip", moves[0]?.wdl)}>{words}</dt>
          <dd>
            {moves.map(({ move, san, optimal }) => (
              <button
                key={move}
                class={classes("move", optimal && "optimal")}
                onClick={() => void play([move])}
              >
                {san}
              </button>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** What the table makes of a move that the user chose. */
function Review({ before, move }: { before: Answer<Probe, ProbeDisplay>; move: string }) {
  const { result, display } = before;
  const index = result.moves.findIndex((it) => it.move === move);
  const [chosen, best] = [result.moves[index], result.moves[0]];
  if (!chosen || !best) return null;
  if (chosen.optimal) return <p class="banner good">{chosen.san} was a best move.</p>;
  return (
    <p class={classes("banner", chosen.wdl !== best.wdl && "bad")}>
      {chosen.san} {display.words[index]}, but {best.san} {display.words[0]}.
    </p>
  );
}

export function Ending() {
  const { fen, men, turn, pawn_ending, over } = here.value;
  const { frames, ply, byHand } = line.value;
  const maxMen = useAwaited(() => status, "").value?.max_men;
  const isTabled = maxMen !== undefined && men <= maxMen;
  const job = useJob<Probe, ProbeDisplay, Building>("table/probe", isTabled && { fen });
  const tempo = useTempo(pawn_ending && fen);
  const [isPlaying, setPlaying] = useState(false);

  const optimal = job.answer?.result.moves.filter((move) => move.optimal).map(({ move }) => move);
  const best = optimal ?? (isTabled ? undefined : tempo.answer?.result.winning_moves);
  useReply(isPlaying && !over && optimal?.[0]);
  useStage(
    () => ({
      next: best?.[0],
      shapes: isPlaying || !best || best.length > MAX_ARROWS ? [] : best.map((move) => arrow(move)),
      overlay: !isPlaying && tempo.answer && <Components {...tempo.answer} />,
    }),
    [job.answer, tempo.answer, isPlaying],
  );

  const probes = useRef(new Map<string, Answer<Probe, ProbeDisplay>>()).current;
  if (job.answer) probes.set(fen, job.answer);
  const ownPly = byHand ? ply : ply - 1;
  const [before, own] = [probes.get(frames[ownPly - 1]?.fen ?? ""), frames[ownPly]?.last];
  const shown = job.news && job.isBusy ? undefined : job.latest;
  const building = job.news?.display;

  if (!isTabled && !pawn_ending) {
    return (
      maxMen !== undefined && (
        <section>
          <h2>Not an ending yet</h2>
          <p>
            The tables know every position of up to {maxMen} men, and this one has {men}. A pawn ending of any
            size is taken apart into its spare moves.
          </p>
          <Suggestions view="ending" />
        </section>
      )
    );
  }
  return (
    <>
      {isTabled && (
        <section class="verdict">
          <h2 class={classes(typeof shown?.display.mate === "number" && "proved")} aria-live="polite">
            {shown?.display.headline ?? (job.isBusy && "Looking it up…")}
          </h2>
          {shown?.result.note && <p>{shown.result.note}</p>}
          <Progress job={job}>
            {building
              ? `Building ${building.building}, ${percent(building.done)} of the work done`
              : "Reading the tables"}
          </Progress>
          <Toggle label="Play against the table" isOn={isPlaying} set={setPlaying} />
        </section>
      )}
      {isTabled && isPlaying && (
        <section>
          {before && own && <Review before={before} move={own.move} />}
          {!over && !byHand && (
            <p class="quiet">{capital(turn)} is yours. The table answers each move perfectly.</p>
          )}
        </section>
      )}
      {shown && !isPlaying && shown.result.moves.length > 0 && (
        <section inert={job.isBusy}>
          <RatedMoves {...shown} />
        </section>
      )}
      {pawn_ending && !isPlaying && <Tempo job={tempo} isAlone={!isTabled} />}
      {shown?.display.material && men > 2 && (
        <Histogram
          material={shown.display.material}
          men={men}
          turn={shown.result.fen.includes(" w ") ? "white" : "black"}
          wdl={shown.result.wdl}
          mate={shown.display.mate}
        />
      )}
    </>
  );
}
