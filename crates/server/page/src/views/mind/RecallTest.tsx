// De Groot's test: five seconds to look, then put the men back. MAPP takes it too.

import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";

import { NO_MEN } from "../../board/Editor";
import { Palette } from "../../board/Palette";
import { useSketch } from "../../board/stage";
import { useJob } from "../../job";
import { Choice } from "../../parts/controls";
import { Progress } from "../../parts/Progress";
import { orientation } from "../../session";
import { percent } from "../../text";
import { Faults, type Marked, type Recall } from "./marks";

const SECONDS = 5;

/** Quiet positions after move 20 of master games that MAPP has not learned from. */
const POSITIONS = [
  "r4rk1/5ppp/p7/2bpqNB1/Pp2n3/5QPP/1PP2PK1/4RR2",
  "2rr2k1/pp3npp/1b1p4/1P2pp1b/1B6/1P1PPNPP/5PB1/2R2RK1",
  "r2q1rk1/1b3pb1/pp1p3p/4n1p1/P3P1BB/4N3/1PP1Q1PP/R4RK1",
  "r5k1/1p2rpb1/p2p2pp/P2Pn3/2PN4/1R2BP1b/1P1KB2P/7R",
  "r3rnk1/3npp2/p2p2p1/1p1P2Pp/3N1P1P/7B/PPP5/2KR3R",
  "r1n1rnk1/ppq2pp1/4p2p/2p1P3/2P3P1/P1R2NB1/1P2QP1P/4R1K1",
  "r1q1n1k1/1p3pbp/4b1p1/1Nn5/p4B2/2N2P2/PP3QPP/3R1BK1",
  "r4rk1/pp2q2p/2ppb1p1/4b3/2P1P1p1/1P1QB1P1/P3NP1P/3R1RK1",
  "r4rk1/p3ppbp/b5p1/3qP1N1/P1nPp3/4B1NP/3Q1PP1/1RR3K1",
  "r4rk1/1p2npp1/p1n1p2p/2BpP3/qP3P2/P7/2PN2PP/R2Q1R1K",
  "2rr2k1/p3q1pp/1p2bb2/2p2p2/3n1P2/2BP4/PP2P1BP/R2QNR1K",
  "r2r1qk1/1pp2b1p/2nn4/3N1pp1/1P1P3N/4P1P1/1Q3PBP/1RR3K1",
  "2r2rk1/1p3bpp/1q3p2/p1n1p3/1n5Q/BP2PN1P/P2RBPP1/R5K1",
  "2rqr1k1/5ppp/p4b2/4N3/P1nPQ3/1p2B3/1P3PPP/2R2RK1",
  "2rq1rk1/pb3p1p/1p2p1pb/3nB3/3P4/P2B1N2/1PR2PPP/3QR1K1",
  "4rrk1/pp3pp1/2p2n1p/7q/2PP1Qb1/3B4/PP4PP/R4RNK",
];

/** Counts tests from a random start, so that no position comes again until all have been shown. */
const taken = signal(Math.floor(Math.random() * 1e6));

function Looking({ shown, done }: { shown: string; done: () => void }) {
  const [left, setLeft] = useState(SECONDS);
  useSketch({ men: shown, caption: "Remember as much as you can." });
  useLayoutEffect(() => {
    const timers = [
      setInterval(() => setLeft((it) => Math.max(1, it - 1)), 1000),
      setTimeout(done, 1000 * SECONDS),
    ];
    return () => timers.forEach(clearTimeout);
  }, []);
  return (
    <p class="countdown" role="timer">
      {left}
    </p>
  );
}

function Placing({ done }: { done: (men: string) => void }) {
  const [men, setMen] = useState(NO_MEN);
  useSketch({ men, caption: "Take as long as you like.", onChange: setMen });
  return (
    <>
      <h2>Put the men back</h2>
      <Palette />
      <div class="row">
        <button class="primary" onClick={() => done(men)}>
          Done
        </button>
      </div>
    </>
  );
}

function Score({ name, marked }: { name: string; marked: Marked }) {
  return (
    <div class="standing" role="group" aria-label={name}>
      <b>{name}</b>
      <div class="gauge">
        <div style={{ width: percent(marked.share) }} />
      </div>
      <span>
        {marked.correct} of {marked.men}, {marked.wrong} wrong
      </span>
    </div>
  );
}

function Marks({ own, model }: { own: Marked; model: Marked }) {
  const [board, setBoard] = useState<"shown" | "own" | "model">("shown");
  const [men, faults, caption] = {
    shown: [own.shown, own.missed_squares, "Crosses mark the men that you missed."] as const,
    own: [own.recalled, own.wrong_squares, "Crosses mark the men that you placed wrongly."] as const,
    model: [model.recalled, model.wrong_squares, "Crosses mark the men that MAPP placed wrongly."] as const,
  }[board];
  useSketch({ men, caption, overlay: <Faults squares={faults} /> });
  const lead = own.correct - model.correct;
  return (
    <>
      <h2>
        {lead > 0 ? "You recalled more than MAPP" : lead < 0 ? "MAPP recalled more" : "Level with MAPP"}
      </h2>
      <Score name="You" marked={own} />
      <Score name="MAPP" marked={model} />
      <Choice
        label="Board"
        options={{ shown: "Shown", own: "Yours", model: "MAPP's" }}
        value={board}
        set={setBoard}
      />
    </>
  );
}

export function RecallTest() {
  const [test, setTest] = useState<{ seed: number; random: boolean; isOver?: boolean; recalled?: string }>();
  const fen = test && `${POSITIONS[test.seed % POSITIONS.length]} w`;
  const trial = useJob<Recall>("mind/recall", test && { fen, seed: test.seed, random: test.random });
  const model = trial.answer?.result;
  const marking = useJob<Marked>(
    "mind/mark",
    model && test?.recalled !== undefined && { shown: model.shown, recalled: test.recalled },
  );
  useLayoutEffect(() => {
    if (model) orientation.value = "white";
  }, [model]);

  if (test && model && !marking.answer && !marking.error) {
    return (
      <section>
        {test.isOver ? (
          <Placing done={(recalled) => setTest({ ...test, recalled })} />
        ) : (
          <Looking shown={model.shown} done={() => setTest({ ...test, isOver: true })} />
        )}
      </section>
    );
  }
  const start = (random: boolean) => () => setTest({ seed: ++taken.value, random });
  return (
    <section>
      {model && marking.answer ? (
        <Marks own={marking.answer.result} model={model} />
      ) : (
        <>
          <h2>Five seconds to remember a position</h2>
          <p>
            You see a board for five seconds, and then put the men back. MAPP takes the same test. Masters
            recall most of a real position, but on a random board they do no better than beginners.
          </p>
        </>
      )}
      <Progress job={trial} />
      <Progress job={marking} />
      <div class="row">
        <button class="primary" onClick={start(false)}>
          A master's position
        </button>
        <button onClick={start(true)}>A random board</button>
      </div>
    </section>
  );
}
