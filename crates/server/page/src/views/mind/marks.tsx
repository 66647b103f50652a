// A recalled board, marked against the one that was shown.

import { centre } from "../../board/stage";

export interface Marked {
  shown: string;
  recalled: string;
  men: number;
  correct: number;
  wrong: number;
  share: number;
  missed_squares: string[];
  wrong_squares: string[];
}

export interface Recall extends Marked {
  chunks: string[][];
}

/** A cross in the corner of each square. */
export function Faults({ squares }: { squares: string[] }) {
  return squares.map(centre).map(([x, y]) => (
    <g key={[x, y].join()} class="cross" transform={`translate(${String(x - 0.29)} ${String(y - 0.29)})`}>
      <circle r={0.18} />
      <path d="M-.07-.07l.14.14m0-.14l-.14.14" />
    </g>
  ));
}
