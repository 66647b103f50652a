// A job that runs for as long as a component wants its answer.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { type Answer, events, stop } from "./api";
import { reason } from "./text";

const MAX_REMEMBERED = 24;

interface State<Result, Display, News> {
  phase: "idle" | "queued" | "running" | "ended";
  began?: number;
  news?: Answer<Result | null, News>;
  answer?: Answer<Result, Display>;
  error?: string;
  wasStopped?: boolean;
}

export interface Job<Result, Display = null, News = Display> extends State<Result, Display, News> {
  isBusy: boolean;
  /** The answer, or until it comes the one to the previous question, so that nothing flickers. */
  latest?: Answer<Result, Display>;
  stop: () => void;
  again: () => void;
}

/** Answers that were long in coming, so that going back to a position shows them at once. */
const remembered = new Map<string, unknown>();

function remember(key: string, state: unknown): void {
  remembered.set(key, state);
  for (const oldest of [...remembered.keys()].slice(0, -MAX_REMEMBERED)) remembered.delete(oldest);
}

/** Runs a job whenever its parameters change, and abandons the one before. No parameters, no job. */
export function useJob<Result, Display = null, News = Display>(
  name: string,
  params: object | false | undefined,
  { remembers = false } = {},
): Job<Result, Display, News> {
  type Own = State<Result, Display, News>;
  const key = params ? name + JSON.stringify(params) : "";
  const [attempt, setAttempt] = useState(0);
  const [held, hold] = useState<Own & { key: string; attempt: number }>();
  const halt = useRef<() => void>(() => undefined);
  const latest = useRef<Own["answer"]>(undefined);

  useLayoutEffect(() => {
    if (!params || remembered.has(key)) return;
    const abandon = new AbortController();
    let state: Own = { phase: "queued", began: performance.now() };
    let id = 0;
    const update = (change: Partial<Own>) => {
      state = { ...state, ...change };
      if (!abandon.signal.aborted) hold({ ...state, key, attempt });
    };
    halt.current = () => {
      if (state.phase === "running") {
        update({ wasStopped: true });
        stop(id);
      } else {
        update({ wasStopped: true, phase: "ended" });
        abandon.abort();
      }
    };
    const follow = async () => {
      for await (const event of events<Result, Display, News>(name, params, abandon.signal)) {
        if (event.event === "queued") id = event.job;
        else if (event.event === "started") update({ phase: "running", began: performance.now() });
        else if (event.event === "progress") update({ news: event });
        else update({ phase: "ended", answer: event });
        if (remembers && state.answer) remember(key, state);
      }
    };
    update({});
    follow().catch((cause: unknown) => {
      update({ phase: "ended", error: reason(cause) });
    });
    return () => {
      abandon.abort();
      hold(undefined);
    };
  }, [key, attempt]);

  const own = held?.key === key && held.attempt === attempt ? held : undefined;
  const state = own ?? (remembered.get(key) as Own | undefined) ?? { phase: params ? "queued" : "idle" };
  const isBusy = state.phase === "queued" || state.phase === "running";
  if (!isBusy) latest.current = state.answer;
  return {
    ...state,
    isBusy,
    latest: latest.current,
    stop: () => {
      halt.current();
    },
    again: () => {
      remembered.delete(key);
      setAttempt(attempt + 1);
    },
  };
}

/** The value of a promise that is made anew whenever `key` changes. */
export function useAwaited<Value>(
  make: () => Promise<Value>,
  key: string,
): { value?: Value; error?: string } {
  const [held, hold] = useState<{ key: string; value?: Value; error?: string }>();
  useLayoutEffect(() => {
    let isWanted = true;
    make().then(
      (value) => isWanted && hold({ key, value }),
      (cause: unknown) => isWanted && hold({ key, error: reason(cause) }),
    );
    return () => {
      isWanted = false;
    };
  }, [key]);
  return held?.key === key ? held : {};
}
