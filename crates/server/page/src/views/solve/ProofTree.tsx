// The proof as a tree. A row is a defence and its answer, and opens to the defences after that.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Icon } from "../../parts/Icon";
import { Move, reveal } from "../../parts/moves";
import { play } from "../../session";
import { classes, count } from "../../text";
import { type Proof, type Twig, useFork } from "./proof";

/** The defences that are listed before the rest are asked for. */
const SHOWN = 6;
/** Deeper rows are not indented further, or a long line would leave the panel. */
const MAX_INDENT = 8;

interface Place {
  proof: Proof;
  /** The ply of the line at which the proof starts. */
  root: number;
  /** The moves from there to these rows. */
  path: string[];
  /** The moves from these rows to the board's position, if that is at or below them. */
  ahead?: string[];
  indent: number;
}

function Row({ twig, isOnly, ...place }: Place & { twig: Twig; isOnly: boolean }) {
  const { defence, answer, mate, fen } = twig;
  const ahead = place.ahead?.[0] === defence.move ? place.ahead : undefined;
  const path = [...place.path, defence.move, answer.move];
  const [choice, choose] = useState<boolean>();
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (ahead) choose(undefined);
    if (ahead && ahead.length <= 2) reveal(row.current?.closest(".panel"));
  }, [ahead?.length]);
  // A forced reply is no choice, so the tree goes on to where there is one.
  const isOpen = mate > 1 && (choice ?? (isOnly || (ahead?.length ?? 0) > 1));
  return (
    <li>
      <div class="twig" ref={row}>
        {mate > 1 ? (
          <button
            class="opener"
            aria-expanded={isOpen}
            aria-label={`The defences after ${defence.san} ${answer.san}`}
            onClick={() => choose(!isOpen)}
          >
            <Icon name="forward" />
          </button>
        ) : (
          <span class="opener" />
        )}
        <Move
          step={defence}
          isFirst
          isCurrent={ahead?.length === 1}
          act={() => void play(path.slice(0, -1), place.root)}
        />
        <Move step={answer} isCurrent={ahead?.length === 2} act={() => void play(path, place.root)} />
        {mate > 1 && (
          <span class="length" title={`Mate in at most ${mate} moves, this one included`}>
            #{mate}
          </span>
        )}
      </div>
      {isOpen && (
        <Sequel
          {...place}
          fen={fen}
          path={path}
          ahead={ahead && ahead.length > 1 ? ahead.slice(2) : undefined}
          indent={place.indent + Number(!isOnly)}
          isIndented={!isOnly && place.indent < MAX_INDENT}
        />
      )}
    </li>
  );
}

function Rows({ twigs, isIndented, ...place }: Place & { twigs: Twig[]; isIndented?: boolean }) {
  const [showsAll, showAll] = useState(twigs.length <= SHOWN + 1);
  const shown = twigs.filter(
    (twig, rank) => showsAll || rank < SHOWN || twig.defence.move === place.ahead?.[0],
  );
  return (
    <ul class={classes("twigs", isIndented && "indented")}>
      {shown.map((twig) => (
        <Row key={twig.defence.move} {...place} twig={twig} isOnly={twigs.length === 1} />
      ))}
      {shown.length < twigs.length && (
        <li>
          <button class="link more" onClick={() => showAll(true)}>
            {count(twigs.length - shown.length, "more defence")}
          </button>
        </li>
      )}
    </ul>
  );
}

function Sequel({ fen, ...place }: Place & { fen: string; isIndented: boolean }) {
  const { value: fork, error } = useFork(place.proof, fen);
  if (error) return <p class="fault">{error}</p>;
  return fork ? <Rows {...place} twigs={fork.defences} /> : null;
}

/** `played` leads from the proof's root, at ply `root` of the line, to the board's position. */
export function ProofTree({ proof, root, played }: { proof: Proof; root: number; played: string[] }) {
  const { answer: key, defences, mate } = proof.fork;
  const path = key ? [key.move] : [];
  const ahead = played.length >= path.length ? played.slice(path.length) : undefined;
  return (
    <div class="proof" role="group" aria-label="Proof">
      {key && (
        <div class="twig key">
          <Move
            step={key}
            isFirst
            mark={mate > 1 ? "!" : ""}
            isCurrent={played.length === 1}
            act={() => void play(path, root)}
          />
          <span class="length">#{mate}</span>
        </div>
      )}
      <Rows key={proof.id} proof={proof} root={root} path={path} ahead={ahead} indent={0} twigs={defences} />
    </div>
  );
}
