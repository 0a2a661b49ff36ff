import type { Clock } from "../base/clock.ts";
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
      reject(new Error(`It did not finish within ${formatDuration(ms)}.`));
      deadline.abort();
    });

    work(deadline.signal).then(resolve, reject).finally(cancel);
  });
}
