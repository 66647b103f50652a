import type { ComponentChildren } from "preact";

export function Toggle(props: { label: string; isOn: boolean; set: (isOn: boolean) => void }) {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={props.isOn}
        onChange={(event) => {
          props.set(event.currentTarget.checked);
        }}
      />
      {props.label}
    </label>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: Value;
  set: (value: Value) => void;
}

/** One of a few options, side by side. */
export function Choice<Value extends string>({ label, options, value, set }: ChoiceProps<Value>) {
  return (
    <div class="choice" role="group" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <button
          key={option}
          aria-pressed={option === value}
          onClick={() => {
            set(option);
          }}
        >
          {options[option]}
        </button>
      ))}
    </div>
  );
}

export function FilePicker(props: {
  label: string;
  take: (files: File[]) => void;
  children: ComponentChildren;
}) {
  return (
    <label class="button">
      {props.children} {props.label}
      <input
        type="file"
        class="unseen"
        onChange={({ currentTarget: picker }) => {
          props.take([...(picker.files ?? [])]);
          picker.value = "";
        }}
      />
    </label>
  );
}

/** Saves text as a file. */
export function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
