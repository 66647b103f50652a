import { useLayoutEffect, useRef } from "preact/hooks";

import { Icon, type IconName } from "../parts/Icon";
import { Move, reveal } from "../parts/moves";
import { flip, goTo, line, returnToSource } from "../session";
import { forward, stage } from "./stage";

function Control(props: { icon: IconName; label: string; act: () => void; isOff?: boolean }) {
  return (
    <button aria-label={props.label} title={props.label} disabled={props.isOff} onClick={props.act}>
      <Icon name={props.icon} />
    </button>
  );
}

/** The moves of the line, and the buttons that step through them. */
export function Navigation() {
  const { frames, ply, source } = line.value;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    reveal(list.current);
  }, [frames, ply]);
  const isAtEnd = ply + 1 >= frames.length;
  const hasStrayed = source.length > 2 && frames !== source;
  const jump = (to: number) => () => {
    goTo(to);
  };
  return (
    <nav class="navigation" aria-label="Moves">
      {frames.length > 1 && (
        <div class="moves" ref={list}>
          {frames.map(
            ({ last }, at) =>
              last && <Move key={at} step={last} isFirst={at === 1} isCurrent={at === ply} act={jump(at)} />,
          )}
          {hasStrayed && (
            <button class="link" onClick={returnToSource}>
              Back to the game
            </button>
          )}
        </div>
      )}
      <div class="controls">
        <Control icon="flip" label="Flip the board (f)" act={flip} />
        <Control icon="first" label="Start (↑)" act={jump(0)} isOff={ply === 0} />
        <Control icon="back" label="Back (←)" act={jump(ply - 1)} isOff={ply === 0} />
        <Control icon="forward" label="Forward (→)" act={forward} isOff={isAtEnd && !stage.value.next} />
        <Control icon="last" label="End (↓)" act={jump(frames.length)} isOff={isAtEnd} />
      </div>
    </nav>
  );
}
