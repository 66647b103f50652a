import { Chessground } from "@lichess-org/chessground";
import type { Config } from "@lichess-org/chessground/config";
import type { Key, Piece, Role } from "@lichess-org/chessground/types";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { here, line, orientation, play } from "../session";
import { classes } from "../text";
import { type Frame, PASS } from "../types";
import { type Sketch, brush, ground, sketch, squares, stage } from "./stage";

const PROMOTIONS: [Role, string][] = [
  ["queen", "q"],
  ["knight", "n"],
  ["rook", "r"],
  ["bishop", "b"],
];

const submit = (move: string) => void play([move], undefined, true);

function playing(frame: Frame, after: (from: Key, to: Key) => void): Config {
  const dests = new Map<Key, Key[]>();
  for (const [from, to] of [...frame.legal, ...Object.keys(frame.castling)].map(squares)) {
    dests.set(from, [...(dests.get(from) ?? []), to]);
  }
  return {
    fen: frame.fen,
    turnColor: frame.turn,
    check: frame.check,
    lastMove: frame.last && frame.last.move !== PASS ? squares(frame.last.move) : undefined,
    movable: { free: false, color: frame.turn, dests, events: { after } },
    draggable: { deleteOnDropOff: false },
    highlight: { lastMove: true },
    events: { change: undefined, select: undefined, dropNewPiece: undefined },
  };
}

function sketching({ onChange }: Sketch, tool: typeof brush.value): Config {
  const change = () => {
    if (ground.api) onChange?.(ground.api.getFen());
  };
  const paint = (square: Key) => {
    if (!tool || !onChange) return;
    const held = ground.api?.state.pieces.get(square);
    const erases = tool === "eraser" || (held?.role === tool.role && held.color === tool.color);
    ground.api?.setPieces(new Map([[square, erases ? undefined : { ...tool }]]));
    change();
  };
  return {
    check: false,
    lastMove: undefined,
    movable: {
      free: true,
      color: onChange && !tool ? "both" : undefined,
      dests: undefined,
      events: { after: undefined },
    },
    draggable: { deleteOnDropOff: true },
    highlight: { lastMove: false },
    events: { change, select: paint, dropNewPiece: () => (brush.value = undefined) },
  };
}

/** A man off the board, drawn by chessground's style sheet. */
export function Man({ color, role }: Piece) {
  const draw = (holder: HTMLElement | null) => {
    holder?.replaceChildren(
      Object.assign(document.createElement("piece"), { className: `${color} ${role}` }),
    );
  };
  return <span class="cg-wrap man" ref={draw} />;
}

export function Board() {
  const element = useRef<HTMLDivElement>(null);
  /** A pawn's move that awaits the choice of a piece. */
  const [promotion, setPromotion] = useState<string>();
  const [frame, drawn, { shapes, overlay }] = [here.value, sketch.value, stage.value];

  const moved = (from: Key, to: Key) => {
    const move = frame.castling[from + to] ?? from + to;
    if (frame.legal.includes(move)) submit(move);
    else setPromotion(move);
  };
  const draw = () => {
    ground.api?.set({ orientation: orientation.value });
    ground.api?.set(drawn ? sketching(drawn, brush.value) : playing(frame, moved));
    ground.api?.setAutoShapes(drawn ? [] : (stage.peek().shapes ?? []));
    setPromotion(undefined);
  };
  useLayoutEffect(() => {
    if (!element.current) return;
    ground.api = Chessground(element.current, {
      fen: frame.fen,
      autoCastle: false,
      disableContextMenu: true,
      premovable: { enabled: false },
      animation: { enabled: !matchMedia("(prefers-reduced-motion)").matches, duration: 180 },
    });
    // Chessground remembers where it is on the screen, and the page around it can move it.
    const forget = () => ground.api?.state.dom.bounds.clear();
    for (const start of ["mousedown", "touchstart"]) addEventListener(start, forget, { capture: true });
  }, []);
  // A change of brush must not set the men anew, which would drop one that is being dragged in.
  useLayoutEffect(() => drawn && ground.api?.set({ fen: drawn.men }), [drawn]);
  useLayoutEffect(draw, [line.value, drawn, brush.value, orientation.value]);
  useLayoutEffect(() => ground.api?.setAutoShapes(drawn ? [] : (shapes ?? [])), [shapes]);

  return (
    <div class={classes("board", drawn && brush.value && "painting")} data-fen={drawn?.men ?? frame.fen}>
      <div ref={element} role="img" aria-label={`The board: ${drawn?.men ?? frame.fen}`} />
      <svg class="overlay" viewBox="0 0 8 8" aria-hidden="true">
        {drawn ? drawn.overlay : overlay}
      </svg>
      {promotion && (
        <div class="promotion" role="dialog" aria-label="Promote to" onClick={draw}>
          {PROMOTIONS.map(([role, letter]) => (
            <button
              key={role}
              aria-label={role}
              onClick={(event) => {
                event.stopPropagation();
                submit(promotion + letter);
              }}
            >
              <Man color={frame.turn} role={role} />
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
