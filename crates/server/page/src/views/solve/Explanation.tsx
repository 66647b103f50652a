// A mate in a coach's words.

import { useJob } from "../../job";
import { Progress } from "../../parts/Progress";

interface Result {
  mate: number | null;
  text: string;
  themes: string[];
  rating: number | null;
}

/** `backRankMate` is `back rank mate`. */
const spaced = (theme: string) => theme.replaceAll(/[A-Z]|\d+/g, " $&").toLowerCase();

interface Props {
  fen: string;
  rules: string;
  mate: number;
  time: number;
  /** What the panel has said already. */
  headline: string;
}

export function Explanation({ headline, ...question }: Props) {
  const job = useJob<Result>("explain", question, { remembers: true });
  const result = job.answer?.result;
  // Its own search has less time, and may fall short of the mate that is shown.
  if (result?.mate === null) return null;
  return (
    <section aria-label="Explanation">
      <h3>Why it works</h3>
      <Progress job={job}>Explaining</Progress>
      {result?.text
        .replace(`${headline} `, "")
        .split("\n")
        .map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
      {result && (
        <div class="row">
          {result.rating && (
            <span class="chip rating" title="How hard people find it, on the scale of Lichess's puzzles">
              Rated about {result.rating}
            </span>
          )}
          {result.themes.map((theme) => (
            <span key={theme} class="chip">
              {spaced(theme)}
            </span>
          ))}
        </div>
      )}
    </section>
  );
}
