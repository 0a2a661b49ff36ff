import { and, eq } from "drizzle-orm";
import { requestJob } from "../core.ts";
import { type Run, runs, type Task, tasks } from "../db/tables.ts";
import { type Hold, owe, quietHold, RANKS } from "../outbox/post.ts";
import { skipRun } from "../runs/runs.ts";
import { afterPause, isPaused, ringsThroughPause } from "../workspaces/pause.ts";
import type { Scope } from "../workspaces/scope.ts";

/** Turns all of a chat's due reminders into outbox rows at once, so that they can share a message. */
export function ringDueReminders(scope: Scope): void {
  for (const run of scope.rows(runs).all(and(eq(runs.status, "queued"), eq(runs.subject, "task")))) {
    const task = scope.rows(tasks).get(run.subjectId);
    if (!task) {
      skipRun(scope, run, "you deleted it");
      continue;
    }

    scope
      .rows(runs)
      .update(run.id, { status: "success", attempts: 1, startedAt: scope.now, endedAt: scope.now });
    owe(scope, {
      kind: "ring",
      runId: run.id,
      topicId: task.topicId,
      rank: RANKS[task.priority],
      ...hold(scope, task, run),
    });
  }

  // The list of missed schedules waits for this step.
  requestJob(scope.core, { kind: "deliver", workspaceId: scope.workspace.id, rank: RANKS.low });
}

function hold(scope: Scope, task: Task, run: Run): Hold | undefined {
  if (isPaused(scope) && !ringsThroughPause(scope, task) && run.cause !== "snooze") {
    return { notBefore: afterPause(scope, scope.workspace.pausedUntil ?? 0), heldFor: "the pause" };
  }

  // The user chose the time of a ring or a snooze, but not that of a nag.
  return run.cause === "nag" ? quietHold(scope) : undefined;
}
