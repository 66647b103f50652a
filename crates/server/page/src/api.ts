// The server's jobs, as streams of events.

/** The command line's JSON, and the library's words for it. */
export interface Answer<Result, Display> {
  result: Result;
  display: Display;
}

export type JobEvent<Result, Display, News = Display> =
  | { event: "queued"; job: number }
  | { event: "started" }
  | ({ event: "progress" } & Answer<Result | null, News>)
  | ({ event: "result" } & Answer<Result, Display>);

export interface Status {
  max_upload: number;
  max_men: number;
  study_is_kept: boolean;
}

const GONE = "The server does not answer. Is `keymove serve` still running?";

function gone(cause: unknown): never {
  throw cause instanceof TypeError ? new Error(GONE) : cause;
}

export const status = fetch("api/status").then((response) => response.json() as Promise<Status>, gone);

/** Runs a job on a file or on parameters. Aborting `signal` abandons it. */
export async function* events<Result, Display = null, News = Display>(
  job: string,
  input: object,
  signal?: AbortSignal,
): AsyncGenerator<JobEvent<Result, Display, News>> {
  if (input instanceof Blob) {
    // A browser that is refused in mid-upload reports only a broken connection.
    const limit = (await status).max_upload;
    if (input.size > limit) {
      throw new Error(`That is larger than ${String(limit >> 20)} MB. The command line has no such limit.`);
    }
  }
  const response = await fetch(`api/${job}`, {
    method: "POST",
    headers: { accept: "application/x-ndjson" },
    body: input instanceof Blob ? input : JSON.stringify(input),
    signal,
  }).catch(gone);
  if (!response.ok || !response.body) throw new Error(((await response.json()) as { error: string }).error);

  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { done, value } = await reader.read().catch(gone);
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      signal?.throwIfAborted();
      const event = JSON.parse(line) as JobEvent<Result, Display, News> | { event: "error"; error: string };
      if (event.event === "error") throw new Error(event.error);
      yield event;
    }
  }
}

/** The one result of a job. */
export async function ask<Result>(job: string, input: object): Promise<Result> {
  let answer;
  for await (const event of events<Result>(job, input)) if (event.event === "result") answer = event;
  if (!answer) throw new Error(GONE);
  return answer.result;
}

/** Has a job end with what it knows. If the server is gone, the job's own request says so. */
export function stop(job: number): void {
  fetch(`api/stop/${String(job)}`, { method: "POST" }).catch(() => undefined);
}
