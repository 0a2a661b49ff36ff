import type { Core } from "../../engine/core.ts";

/** Long work on the database. It yields wherever the work so far can be committed. */
export type Steps<Result = void> = Generator<void, Result, void>;

const LONGEST_COMMIT_MS = 8;

// Commits are queued one at a time, so a message waits behind one of them and not one for each chat.
const lastAsked = new WeakMap<Core, Promise<unknown>>();

/** Runs the steps in short commits, so that reminders and replies get in between. Undefined if it was stopped. */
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
