import { type Piece, colors } from "@lichess-org/chessground/types";
import { useLayoutEffect } from "preact/hooks";

import { Icon } from "../parts/Icon";
import { Man } from "./Board";
import { brush, ground } from "./stage";

const ROLES = ["king", "queen", "rook", "bishop", "knight", "pawn"] as const;
const MEN: Piece[][] = colors.map((color) => ROLES.map((role) => ({ color, role })));

/** Spare men for a sketch: drag one on to the board, or choose one and click its squares. */
export function Palette() {
  useLayoutEffect(
    () => () => {
      brush.value = undefined;
    },
    [],
  );
  const toggle = (tool: Piece | "eraser") => (brush.value = brush.value === tool ? undefined : tool);
  const spare = (man: Piece) => {
    const pickUp = (event: MouseEvent | TouchEvent) => {
      // Otherwise a touch is followed by a mouse event, and picks the man up twice.
      event.preventDefault();
      toggle(man);
      ground.api?.dragNewPiece({ ...man }, event, true);
    };
    return (
      <button
        aria-label={`${man.color} ${man.role}`}
        aria-pressed={brush.value === man}
        onMouseDown={pickUp}
        onTouchStart={pickUp}
        onClick={(event) => event.detail === 0 && toggle(man)}
      >
        <Man {...man} />
      </button>
    );
  };
  return (
    <div class="palette">
      {MEN[0]?.map(spare)}
      <button aria-label="Move men" aria-pressed={!brush.value} onClick={() => (brush.value = undefined)}>
        <Icon name="pointer" />
      </button>
      {MEN[1]?.map(spare)}
      <button
        aria-label="Remove men"
        aria-pressed={brush.value === "eraser"}
        onClick={() => toggle("eraser")}
      >
        <Icon name="bin" />
      </button>
    </div>
  );
}
