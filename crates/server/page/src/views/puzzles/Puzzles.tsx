import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";

import { FilePicker, Toggle } from "../../parts/controls";
import { Icon } from "../../parts/Icon";
import { Progress } from "../../parts/Progress";
import { classes, count } from "../../text";
import { Attempt, type Mark, plyOf, pose } from "./Attempt";
import { type Haul, type Puzzle, haul, mine, mineClassics } from "./haul";

/** The rows of the list that are drawn at a time. */
const PAGE = 50;
const MAX_PLAYERS = 30;
const MAX_FAULTS = 20;

const marks = signal<Record<string, Mark>>({});
/** What was chosen from the haul that began at this time. */
const chosen = signal<{ began?: number; puzzle?: Puzzle; player?: string; poses?: number }>({});

function Picker({ label }: { label: string }) {
  return (
    <FilePicker label={label} take={([file]) => file && void mine(file)}>
      <Icon name="open" />
    </FilePicker>
  );
}

/** The players with puzzles, those with the most first. */
function players(puzzles: Puzzle[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const { display } of puzzles) {
    if (display.solver) counts.set(display.solver, (counts.get(display.solver) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).slice(0, MAX_PLAYERS);
}

/** The one player who is in all the games, and so presumably the user. */
function regular(puzzles: Puzzle[]): string | undefined {
  const [first] = puzzles;
  const isInAll = (name?: string | null) =>
    puzzles.every(({ result }) => [result.white, result.black].includes(name ?? ""));
  const [name, rival] = [first?.result.white, first?.result.black].filter(isInAll);
  return name && !rival && puzzles.some(({ display }) => display.solver === name) ? name : undefined;
}

function Found({ file, missedOnly, puzzles: all, games, faults, error, began, stop }: Haul) {
  const own = chosen.value.began === began ? chosen.value : { began };
  const solver = own.player ?? regular(all) ?? "";
  const puzzles = all.filter(({ display }) => !solver || display.solver === solver);
  const [rows, setRows] = useState(PAGE);
  const choose = (puzzle?: Puzzle, player = own.player) => {
    if (puzzle)
      pose(puzzle, () => (chosen.value = { began, puzzle, player, poses: (chosen.value.poses ?? 0) + 1 }));
  };
  useLayoutEffect(() => {
    if (!own.puzzle) choose(puzzles[0]);
  }, [all[0]]);

  const current = own.puzzle && plyOf(own.puzzle) >= 0 ? own.puzzle : undefined;
  const following = puzzles[puzzles.findIndex((puzzle) => puzzle === current) + 1];
  const tally = `${count(all.length, missedOnly ? "missed mate" : "mate")} in ${count(games, "game")}`;
  return (
    <>
      {current && (
        <Attempt
          key={own.poses}
          puzzle={current}
          finish={(mark) => (marks.value = { [current.result.id]: mark, ...marks.value })}
          next={following && (() => choose(following))}
        />
      )}
      <section>
        {stop ? (
          <Progress job={{ phase: "running", isBusy: true, began, stop, again: stop }}>{tally}</Progress>
        ) : (
          (games > 0 || !error) && <h3>{tally}</h3>
        )}
        {error && (
          <p class="fault" role="alert">
            {error}
          </p>
        )}
        {faults.length > 0 && (
          <details class="fault">
            <summary>{count(faults.length, "game")} could not be read</summary>
            {faults.slice(0, MAX_FAULTS).map((fault, index) => (
              <p key={index}>{fault}</p>
            ))}
          </details>
        )}
        <div class="row">
          {all.length > 0 && (
            <select
              aria-label="Player"
              value={solver}
              onChange={({ currentTarget: { value } }) =>
                choose(
                  all.find(({ display }) => !value || display.solver === value),
                  value,
                )
              }
            >
              <option value="">Every player</option>
              {players(all).map(([name, found]) => (
                <option key={name} value={name}>
                  {name} ({found})
                </option>
              ))}
            </select>
          )}
          <Picker label="Other games" />
          <Toggle label="Missed only" isOn={missedOnly} set={(isOn) => void mine(file, isOn)} />
        </div>
        <ol class="puzzles" aria-label="Puzzles">
          {puzzles.slice(0, rows).map((puzzle, index) => (
            <li key={index}>
              <button aria-current={puzzle === current} onClick={() => choose(puzzle)}>
                <span
                  class={classes("disc", marks.value[puzzle.result.id])}
                  title={marks.value[puzzle.result.id]}
                />
                <span>{puzzle.display.title}</span>
                <span class="length" title="Rating">
                  {puzzle.result.rating}
                </span>
                <span class="length">#{puzzle.result.mate}</span>
              </button>
            </li>
          ))}
        </ol>
        {puzzles.length > rows && (
          <button class="link" onClick={() => setRows(rows + PAGE)}>
            {count(puzzles.length - rows, "more puzzle")}
          </button>
        )}
      </section>
    </>
  );
}

export function Puzzles() {
  if (haul.value) return <Found key={haul.value.began} {...haul.value} />;
  return (
    <section>
      <h2>Solve the mates that you missed</h2>
      <p>
        keymove goes through your games and makes puzzles of the mates in up to three that were there and not
        played.
      </p>
      <div class="drop">
        <p>Drop a PGN file here, or paste games</p>
        <Picker label="Choose a file" />
        <p class="quiet">
          As Lichess or Chess.com exports them, plain or compressed. They stay on this computer.
        </p>
      </div>
      <p class="quiet">
        No games at hand?{" "}
        <button class="link" onClick={() => void mineClassics()}>
          Try four classics
        </button>
      </p>
    </section>
  );
}
