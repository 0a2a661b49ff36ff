import { type Run, runs, type Task } from "../../db/tables.ts";
import { owe, RANKS } from "../../engine/outbox/post.ts";
import type { NewRun } from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";
import { fateOf } from "../../engine/timers/fate.ts";

/** The run and its message are stored in the clock's own commit, so all that is due together shares a message. */
export function ring(scope: Scope, task: Task, values: NewRun): Run {
  const { now } = scope;
  const fate = fateOf(scope, task, values.scheduledAt, values.cause);
  const run = scope
    .rows(runs)
    .insert({ ...values, status: "success", attempts: 1, createdAt: now, startedAt: now, endedAt: now });

  owe(scope, {
    kind: "ring",
    runId: run.id,
    topicId: task.topicId,
    rank: RANKS[task.priority],
    ...(fate.kind === "held" && { notBefore: fate.until, heldFor: "the pause" }),
  });
  return run;
}
