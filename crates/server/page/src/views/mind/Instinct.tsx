// The moves that the production player's rules suggest, with no search.

import { arrow, useStage } from "../../board/stage";
import { useJob } from "../../job";
import { Progress } from "../../parts/Progress";
import { here, play } from "../../session";
import { percent } from "../../text";

interface Proposals {
  moves: { move: string; san: string; share: number; production: string }[];
}

/** An arrow's width in chessground's units, for a move that is never played and one that always is. */
const [THINNEST, THICKEST] = [3, 20];

export function Instinct() {
  const job = useJob<Proposals>("mind/move", { fen: here.value.fen });
  const moves = job.answer?.result.moves;
  useStage(
    () => ({
      next: moves?.[0]?.move,
      shapes: moves?.map(({ move, share }) => ({
        ...arrow(move, "blue"),
        modifiers: { lineWidth: THINNEST + (THICKEST - THINNEST) * share },
      })),
    }),
    [moves],
  );
  return (
    <section>
      <h2>The first move that comes to mind</h2>
      <p>Rules learned from master games turn patterns straight into moves. Nothing is calculated.</p>
      <Progress job={job} />
      <ol class="rules" inert={job.isBusy} aria-label="Rules">
        {job.latest?.result.moves.map(({ move, san, share, production }, rank) => (
          <li key={move}>
            <div class="standing">
              <button class="move" onClick={() => void play([move])}>
                {san}
              </button>
              <div class="gauge">
                <div style={{ width: percent(share) }} />
              </div>
              <span class="quiet">{percent(share)} likely</span>
            </div>
            <details class="quiet" open={rank === 0}>
              <summary>Its rule</summary>
              {production}
            </details>
          </li>
        ))}
      </ol>
    </section>
  );
}
