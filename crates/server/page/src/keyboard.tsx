import { isEditing } from "./board/Editor";
import { forward, playNext, sketch } from "./board/stage";
import { VIEWS, flip, goTo, line, view } from "./session";

interface Shortcut {
  keys: string[];
  label: string;
  does: string;
  act: (key: string) => unknown;
  /** Whether it works while men are being set up. */
  isGeneral?: boolean;
}

const SHORTCUTS: Shortcut[] = [
  { keys: ["ArrowLeft"], label: "←", does: "Back a move", act: () => goTo(line.value.ply - 1) },
  { keys: ["ArrowRight"], label: "→", does: "Forward a move, or on along the best line", act: forward },
  { keys: ["ArrowUp", "Home"], label: "↑", does: "To the start", act: () => goTo(0) },
  { keys: ["ArrowDown", "End"], label: "↓", does: "To the end", act: () => goTo(Infinity) },
  { keys: [" "], label: "Space", does: "Play the best move", act: playNext },
  {
    keys: ["/"],
    label: "/",
    does: "Type a move or a FEN",
    act: () => document.getElementById("position")?.focus(),
  },
  { keys: ["f"], label: "f", does: "Flip the board", act: flip, isGeneral: true },
  {
    keys: ["e"],
    label: "e",
    does: "Edit the position",
    act: () => (isEditing.value = !isEditing.value),
    isGeneral: true,
  },
  {
    keys: VIEWS.map((_, index) => String(index + 1)),
    label: "1–5",
    does: "Change the view",
    act: (key) => (view.value = VIEWS[Number(key) - 1] ?? "solve"),
  },
  {
    keys: ["?"],
    label: "?",
    does: "This list",
    act: () => document.getElementById("keys")?.togglePopover(),
    isGeneral: true,
  },
];

/** Whether keys and pastes belong to the element that has the focus. */
export const isTyping = ({ target }: Event) =>
  target instanceof Element && target.matches("select, input:not([type=checkbox], [type=file])");

/** A button that was reached by the keyboard keeps the space bar; one that was clicked does not. */
let wasClicked = false;

export function listenToKeys(): void {
  addEventListener("pointerdown", () => (wasClicked = true));
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") wasClicked = false;
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(event.key));
    const isPress = event.key === " " && !wasClicked && event.target !== document.body;
    if (!shortcut || isPress || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (sketch.value && !shortcut.isGeneral) return;
    event.preventDefault();
    shortcut.act(event.key);
  });
}

export function KeyList() {
  return (
    <div id="keys" popover="auto">
      <h2>Keys</h2>
      <dl>
        {SHORTCUTS.map(({ label, does }) => (
          <div key={label}>
            <dt>
              <kbd>{label}</kbd>
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
      <p class="quiet">Paste a FEN or PGN, or drop a file, anywhere on the page.</p>
    </div>
  );
}
