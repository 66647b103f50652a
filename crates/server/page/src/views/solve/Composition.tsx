// The test of a composition: its keys, tries, set play and duals.

import { useState } from "preact/hooks";

import { useJob } from "../../job";
import { Move, Moves } from "../../parts/moves";
import { Progress } from "../../parts/Progress";
import { play } from "../../session";
import { classes } from "../../text";
import { PASS, type Step } from "../../types";

export interface Stipulation {
  fen: string;
  /** The diagram's ply in the line. */
  ply: number;
  mate: number;
}

/** A line, and the choice of moves at its end. */
interface Row {
  line: Step[];
  choices: Step[];
}

interface Display {
  remarks: string[];
  keys: Row[];
  tries: Row[];
  set_play: Row[];
  duals: Row[];
}

/** The seconds of a test, and of one that is asked to go on. */
const [TIME, LONGER] = [60, 3600];

function Choices({ row, from, mark }: { row: Row; from: number; mark?: string }) {
  const path = row.line.map(({ move }) => move);
  return row.choices.map((step, index) => (
    <Move
      key={step.move}
      step={step}
      isFirst
      mark={mark}
      act={() => void play([...path, step.move], from)}
      isAlternative={index > 0}
    />
  ));
}

function Opening({
  row: {
    line: [first],
  },
  from,
  mark,
}: {
  row: Row;
  from: number;
  mark: string;
}) {
  return first && <Move step={first} isFirst mark={mark} act={() => void play([first.move], from)} />;
}

export function Composition({ fen, ply: from, mate }: Stipulation) {
  const [time, setTime] = useState(TIME);
  const job = useJob<{ sound: boolean | null; complete: boolean; verdict: string }, Display>(
    "problem",
    { fen, mate, time },
    { remembers: true },
  );
  const key = (row: Row) => (
    <>
      <Opening row={row} from={from} mark="!" />
      {row.choices.length > 0 && <span class="quiet">threatens</span>}
      <Choices row={row} from={from} />
    </>
  );
  const attempt = (row: Row) => (
    <>
      <Opening row={row} from={from} mark="?" />
      <span class="quiet">but</span>
      <Choices row={row} from={from} mark="!" />
    </>
  );
  const variation = (row: Row) => (
    <>
      <Moves steps={row.line} from={from} hides={row.line[0]?.move === PASS ? 1 : 0} />
      <Choices row={row} from={from} />
    </>
  );
  const { result, display } = job.answer ?? {};
  const parts =
    display &&
    ([
      [display.keys.length > 1 ? "Key and cooks" : "Key", display.keys, key],
      ["Tries", display.tries, attempt],
      ["Set play", display.set_play, variation],
      ["Duals", display.duals, variation],
    ] as const);
  return (
    <section aria-label="Composition">
      <h3>As a problem: mate in {mate}</h3>
      <Progress job={job}>Testing every first move</Progress>
      {result && display && (
        <p class={classes("banner", result.sound === true && "good", result.sound === false && "bad")}>
          {[result.verdict, ...display.remarks].join(" ")}
        </p>
      )}
      {result && !result.complete && (
        <div class="row">
          <button onClick={() => (time === LONGER ? job.again() : setTime(LONGER))}>
            Test for up to an hour
          </button>
        </div>
      )}
      <dl class="phases">
        {parts
          ?.filter(([, rows]) => rows.length > 0)
          .map(([name, rows, draw]) => (
            <div key={name} role="group" aria-label={name}>
              <dt>{name}</dt>
              <dd>
                {rows.map((row, index) => (
                  <div key={index}>{draw(row)}</div>
                ))}
              </dd>
            </div>
          ))}
      </dl>
    </section>
  );
}
