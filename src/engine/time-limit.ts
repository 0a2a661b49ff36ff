import type { Clock } from "../base/clock.ts";
import { WordedError } from "../base/errors.ts";
import { phrase } from "../base/text/t.ts";
import { formatDuration } from "../language/format.ts";

/** Rejects when the time is up, whether or not `work` heeds its signal. */
export function withTimeLimit<Result>(
  clock: Clock,
  ms: number,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const deadline = new AbortController();

  return new Promise((resolve, reject) => {
    const cancel = clock.after(ms, () => {
      reject(new WordedError(phrase("It did not finish within {time}.", { time: formatDuration(ms) })));
      deadline.abort();
    });

    work(deadline.signal).then(resolve, reject).finally(cancel);
  });
}
