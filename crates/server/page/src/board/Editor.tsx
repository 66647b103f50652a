import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";

import { START } from "../examples";
import { useJob } from "../job";
import { Choice, Toggle } from "../parts/controls";
import { here, load, notice } from "../session";
import type { Frame } from "../types";
import { Palette } from "./Palette";
import { useSketch } from "./stage";

export const NO_MEN = "8/8/8/8/8/8/8/8";

const RIGHTS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

export const isEditing = signal(false);

export function Editor() {
  const [first = NO_MEN, firstTurn = "w", firstRights = ""] = here.value.fen.split(" ");
  const [men, setMen] = useState(first);
  const [turn, setTurn] = useState(firstTurn);
  const [rights, setRights] = useState(firstRights.replace("-", ""));
  useSketch({ men, caption: "Drag a man off the board to remove it.", onChange: setMen });

  const fen = `${men} ${turn} ${rights || "-"}`;
  const check = useJob<Frame[]>("line", { fen });
  useLayoutEffect(() => {
    if (!check.isBusy) notice.value = check.error;
  }, [check.isBusy, check.error]);
  useLayoutEffect(() => () => void (notice.value = undefined), []);
  const close = () => (isEditing.value = false);
  const reset = (to: string, castling: string) => {
    setMen(to);
    setTurn("w");
    setRights(castling);
  };
  const setRight = (right: string, isHeld: boolean) => {
    const held = Object.keys(RIGHTS).filter((it) => (it === right ? isHeld : rights.includes(it)));
    setRights(held.join(""));
  };
  return (
    <section class="editor">
      <h2>Set up a position</h2>
      <p class="quiet">Drag men on to the board, or choose one and click its squares.</p>
      <Palette />
      <Choice
        label="Side to move"
        value={turn}
        set={setTurn}
        options={{ w: "White to move", b: "Black to move" }}
      />
      <div class="rights">
        {Object.entries(RIGHTS).map(([right, name]) => (
          <Toggle
            key={right}
            label={name}
            isOn={rights.includes(right)}
            set={(isOn) => {
              setRight(right, isOn);
            }}
          />
        ))}
      </div>
      <div class="row">
        <button
          class="primary"
          disabled={Boolean(check.error)}
          onClick={() => void load({ fen, standard: true }, close)}
        >
          Done
        </button>
        <button onClick={close}>Cancel</button>
        <button
          onClick={() => {
            reset(NO_MEN, "");
          }}
        >
          Clear
        </button>
        <button
          onClick={() => {
            reset(START.split(" ")[0] ?? NO_MEN, "KQkq");
          }}
        >
          Start
        </button>
      </div>
    </section>
  );
}
