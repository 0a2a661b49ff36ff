import type { Core } from "../../engine/core.ts";

/** Long work on the database, which yields wherever it may be committed and put down. */
export type Steps<Result = void> = Generator<void, Result, void>;

const LONGEST_COMMIT_MS = 8;

// One commit is asked for at a time, or a message would wait behind one of each chat that is being pruned.
const lastAsked = new WeakMap<Core, Promise<unknown>>();

/** Lets the clock and the chats in between the commits. Gives undefined if it was stopped. */
export async function inShortCommits<Result>(
  core: Core,
  steps: Steps<Result>,
  stopping: AbortSignal,
): Promise<Result | undefined> {
  while (!stopping.aborted) {
    const commit = (): Promise<IteratorResult<void, Result>> => core.batch(() => takeSome(steps));
    const asked = (lastAsked.get(core) ?? Promise.resolve()).then(commit, commit);
    lastAsked.set(core, asked);

    const step = await asked;
    if (step.done) return step.value;
  }

  return undefined;
}

function takeSome<Result>(steps: Steps<Result>): IteratorResult<void, Result> {
  const endsAt = performance.now() + LONGEST_COMMIT_MS;
  let step = steps.next();

  while (!step.done && performance.now() < endsAt) step = steps.next();
  return step;
}
