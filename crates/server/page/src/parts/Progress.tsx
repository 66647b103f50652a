import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Job } from "../job";
import { Icon } from "./Icon";

/** A job that ends sooner than this shows no progress at all. */
const PATIENCE = 150;

interface Props {
  job: Pick<Job<unknown>, "phase" | "began" | "error" | "wasStopped" | "isBusy" | "stop" | "again"> & {
    answer?: unknown;
  };
  children?: ComponentChildren;
}

function Running({ job, children }: Props) {
  const [now, setNow] = useState(0);
  const [isShown, show] = useState(false);
  useEffect(() => {
    const timer = setInterval(() => {
      setNow(performance.now());
      show(true);
    }, PATIENCE);
    return () => {
      clearInterval(timer);
    };
  }, []);
  if (!isShown) return null;
  const seconds = Math.max(0, now - (job.began ?? now)) / 1000;
  return (
    <div class="progress">
      <span class="spinner" />
      <span>{job.phase === "queued" ? "Waiting for other searches" : (children ?? "Working")}</span>
      <span class="quiet">{seconds.toFixed(1)} s</span>
      <button onClick={job.stop} disabled={job.wasStopped}>
        <Icon name="stop" /> Stop
      </button>
    </div>
  );
}

/** A job's progress with its stop button, or why it has no answer. */
export function Progress({ job, children }: Props) {
  if (job.isBusy) return <Running job={job}>{children}</Running>;
  if (job.phase === "idle" || job.answer) return null;
  return (
    <p class={job.wasStopped ? "quiet" : "fault"} role="alert">
      {job.wasStopped ? "Stopped." : job.error}{" "}
      <button class="link" onClick={job.again}>
        Try again
      </button>
    </p>
  );
}
