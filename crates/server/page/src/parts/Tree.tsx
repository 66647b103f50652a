// A tree of moves that grows from left to right.

import { play } from "../session";
import { classes } from "../text";

export interface Branch {
  move: string;
  label: string;
  note?: string;
  /** A class that colours it. */
  kind?: string;
  title?: string;
  replies: Branch[];
}

interface Props {
  branches: Branch[];
  /** The ply of the line at which the tree starts. A click plays the way from there. */
  from: number;
  /** The moves from there to the board's position. */
  played?: string[];
}

function Branches({ branches, from, played, path }: Props & { path: string[] }) {
  return (
    <ul>
      {branches.map(({ move, label, note, kind, title, replies }) => {
        const way = [...path, move];
        return (
          <li key={move}>
            <button
              class={classes("node", kind)}
              title={title}
              aria-current={played?.join() === way.join()}
              onClick={() => void play(way, from)}
            >
              {label}
              {note && <small>{note}</small>}
            </button>
            {replies.length > 0 && <Branches branches={replies} from={from} played={played} path={way} />}
          </li>
        );
      })}
    </ul>
  );
}

export function Tree(props: Props & { label: string }) {
  return (
    <div class="tree" role="group" aria-label={props.label}>
      <Branches {...props} path={[]} />
    </div>
  );
}
