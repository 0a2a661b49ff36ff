import type { Db } from "./open.ts";

export interface Commits {
  /** Nests: an inner failure undoes only the inner work. */
  transaction<Result>(work: () => Result): Result;
  /** Shares one commit with all else that is asked for in this turn of the event loop. It settles once that is on disk. */
  batch<Result>(work: () => Result): Promise<Result>;
  /** Runs once the outermost transaction has committed, or at once outside one. */
  afterCommit(callback: () => void): void;
}

interface Waiting {
  work(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

// A longer commit would hold up the clock, and the first of its own results.
const LONGEST_BATCH_MS = 8;

export function createCommits({ $client: sqlite }: Db): Commits {
  const callbacks: (() => void)[] = [];
  const waiting: Waiting[] = [];
  const atomically = sqlite.transaction((work: () => unknown) => work()).immediate;
  let isScheduled = false;
  let depth = 0;

  function flush(): void {
    // A full disk can end SQLite's transaction from within, while the outer levels have yet to fail.
    if (depth > 0 || sqlite.inTransaction) return;

    for (const callback of callbacks.splice(0)) callback();
  }

  function transaction<Result>(work: () => Result): Result {
    const kept = callbacks.length;
    depth += 1;

    try {
      return atomically(work) as Result;
    } catch (error) {
      callbacks.length = kept;
      throw error;
    } finally {
      depth -= 1;
      flush();
    }
  }

  /** Commits the waiting work together, including any that is added while it runs. */
  function commitBatch(): void {
    const endsAt = performance.now() + LONGEST_BATCH_MS;
    const settlers: (() => void)[] = [];
    let taken = 0;

    try {
      transaction(() => {
        for (
          let next = waiting[0];
          next && (taken === 0 || performance.now() < endsAt);
          next = waiting[taken]
        ) {
          const { work, resolve, reject } = next;
          taken += 1;

          try {
            const result = transaction(work);
            settlers.push(() => resolve(result));
          } catch (error) {
            // A full disk can take the whole transaction with it.
            if (!sqlite.inTransaction) throw error;

            settlers.push(() => reject(error));
          }
        }
      });

      for (const settle of settlers) settle();
    } catch (error) {
      taken ||= waiting.length;
      for (const { reject } of waiting.slice(0, taken)) reject(error);
    }

    waiting.splice(0, taken);
    isScheduled = waiting.length > 0;
    if (isScheduled) setImmediate(commitBatch);
  }

  return {
    transaction,

    batch: <Result>(work: () => Result) =>
      new Promise<Result>((resolve, reject) => {
        waiting.push({ work, resolve, reject });

        if (!isScheduled) setImmediate(commitBatch);
        isScheduled = true;
      }),

    afterCommit(callback) {
      callbacks.push(callback);
      flush();
    },
  };
}
