// Getting a position on to the board: typing, pasting, a file or an example.

import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";

import { events } from "../api";
import { EXAMPLES } from "../examples";
import { FilePicker } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { VIEWS, here, line, load, notice, play, refuse, view } from "../session";
import { capital } from "../text";
import type { Exhibit } from "../types";
import { isEditing } from "./Editor";
import { sketch } from "./stage";

type Entry = Exhibit | { error: string; line: number };

/** A move is a short word, which no position or game is. */
const MOVE = /^[a-hKQRBNO0][\w+#=-]{1,6}$/;

/** The records of the last paste or file, if there were several. */
const shelf = signal<{ entries: Entry[]; chosen: number }>();

async function choose(entries: Entry[], chosen: number): Promise<void> {
  const entry = entries[chosen];
  const isOneOfMany = entries.length > 1;
  if (!entry) return;
  if ("error" in entry)
    refuse(isOneOfMany || entry.line > 1 ? `line ${String(entry.line)}: ${entry.error}` : entry.error);
  else await load(entry, () => (isEditing.value = false));
  shelf.value = isOneOfMany ? { entries, chosen } : undefined;
}

/** Opens anything that the command line reads. */
export async function open(input: Blob): Promise<void> {
  const entries: Entry[] = [];
  let fault: unknown;
  try {
    for await (const event of events<Entry, Exhibit["frames"]>("read", input)) {
      if (event.event === "result") entries.push({ ...event.result, frames: event.display });
    }
  } catch (cause) {
    fault = cause;
  }
  await choose(entries, 0);
  if (fault) refuse(fault);
}

function submit(text: string): void {
  if (!MOVE.test(text)) void open(new Blob([text]));
  else void play([text], undefined, true);
}

function Field() {
  const [draft, setDraft] = useState<string>();
  const { fen } = here.value;
  useLayoutEffect(() => {
    setDraft(undefined);
  }, [fen]);
  return (
    <input
      id="position"
      aria-label="A FEN, PGN, Lichess link or move"
      placeholder="Paste a FEN, PGN or Lichess link, or type a move"
      spellcheck={false}
      autocomplete="off"
      autocapitalize="off"
      value={draft ?? fen}
      onFocus={(event) => {
        event.currentTarget.select();
      }}
      onInput={(event) => {
        setDraft(event.currentTarget.value);
      }}
      onPaste={(event) => {
        // A field of one line would join the lines of a game, which matter after a semicolon.
        const [field, text = ""] = [event.currentTarget, event.clipboardData?.getData("text")];
        const replacesAll = (field.selectionEnd ?? 0) - (field.selectionStart ?? 0) === field.value.length;
        if (!replacesAll && !text.includes("\n")) return;
        event.preventDefault();
        setDraft(text.includes("\n") ? undefined : text);
        field.blur();
        submit(text.trim());
      }}
      onKeyDown={(event) => {
        if (event.key === "Enter") {
          submit(event.currentTarget.value.trim());
          if (MOVE.test(event.currentTarget.value.trim())) setDraft("");
        } else if (event.key === "Escape") {
          setDraft(undefined);
          event.currentTarget.blur();
        }
      }}
    />
  );
}

function Examples() {
  const pick = (list: HTMLSelectElement) => {
    const example = EXAMPLES.find(({ id }) => id === list.value);
    list.value = "";
    list.blur();
    if (!example) return;
    void load(example, () => {
      view.value = example.view;
      isEditing.value = false;
      shelf.value = undefined;
    });
  };
  return (
    <select
      aria-label="Examples"
      class="examples"
      onChange={(event) => {
        pick(event.currentTarget);
      }}
    >
      <option value="">Examples</option>
      {VIEWS.filter((name) => EXAMPLES.some((example) => example.view === name)).map((name) => (
        <optgroup key={name} label={capital(name)}>
          {EXAMPLES.filter((example) => example.view === name).map(({ id }) => (
            <option key={id}>{id}</option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

function Shelf() {
  if (!shelf.value) return null;
  const { entries, chosen } = shelf.value;
  return (
    <select
      aria-label="Record"
      class="shelf"
      value={chosen}
      onChange={(event) => void choose(entries, event.currentTarget.selectedIndex)}
    >
      {entries.map((entry, index) => (
        <option key={index} value={index}>
          {index + 1}. {"error" in entry ? `(${entry.error})` : (entry.id ?? entry.fen)}
        </option>
      ))}
    </select>
  );
}

export function Setup() {
  return (
    <div class="setup">
      {!sketch.value && <Field />}
      <Examples />
      <FilePicker label="Open" take={([file]) => file && void open(file)}>
        <Icon name="open" />
      </FilePicker>
      <button aria-pressed={isEditing.value} onClick={() => (isEditing.value = !isEditing.value)}>
        <Icon name="pencil" /> Edit
      </button>
      <Shelf />
    </div>
  );
}

/** Whose move it is and the position's name, or else why the last input was refused. */
export function Caption() {
  const { turn, over } = here.value;
  if (notice.value) {
    return (
      <p class="caption fault" role="alert">
        {notice.value}
      </p>
    );
  }
  return (
    <p class="caption">
      {sketch.value ? (
        <span class="quiet">{sketch.value.caption}</span>
      ) : (
        <>
          <span class={`disc ${turn}`} />
          <b>{over ?? `${capital(turn)} to move`}</b>
          <span class="quiet">{line.value.id}</span>
        </>
      )}
    </p>
  );
}
