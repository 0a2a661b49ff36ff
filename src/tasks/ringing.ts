import { type Run, runs, type Task } from "../db/tables.ts";
import { type Hold, owe, quietHold, RANKS } from "../outbox/post.ts";
import type { NewRun } from "../runs/runs.ts";
import { afterPause, isPaused, ringsThroughPause } from "../workspaces/pause.ts";
import type { Scope } from "../workspaces/scope.ts";

/** The run and its message are stored in the clock's own commit, so all that is due together shares a message. */
export function ring(scope: Scope, task: Task, values: NewRun): Run {
  const { now } = scope;
  const run = scope
    .rows(runs)
    .insert({ ...values, status: "success", attempts: 1, createdAt: now, startedAt: now, endedAt: now });

  owe(scope, {
    kind: "ring",
    runId: run.id,
    topicId: task.topicId,
    rank: RANKS[task.priority],
    ...hold(scope, task, run),
  });
  return run;
}

function hold(scope: Scope, task: Task, run: Run): Hold | undefined {
  if (isPaused(scope) && !ringsThroughPause(scope, task) && run.cause !== "snooze") {
    return { notBefore: afterPause(scope, scope.workspace.pausedUntil ?? 0), heldFor: "the pause" };
  }

  // The user chose the time of a ring or a snooze, but not that of a nag.
  return run.cause === "nag" ? quietHold(scope) : undefined;
}
