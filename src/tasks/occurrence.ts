import { findItem } from "../changes/items.ts";
import type { Run, Task } from "../db/tables.ts";
import { UserError } from "../errors.ts";
import { getRun } from "../runs/runs.ts";
import type { Scope } from "../workspaces/scope.ts";

/** One due time of a reminder. Its snoozes and nags all answer to the `origin` run. */
export interface Occurrence {
  task: Task;
  origin: Run;
}

export function findOccurrence(
  scope: Scope,
  runId: number,
  options: { orDeleted?: boolean } = {},
): Occurrence {
  const run = getRun(scope, { id: runId });
  if (run.subject !== "task") throw new UserError("That is not a reminder.");

  return {
    task: findItem(scope, "task", run.subjectId, options),
    origin: run.originId === null ? run : getRun(scope, { id: run.originId }),
  };
}

/** Why a ring that has not gone out yet no longer should. */
export function whyUnwanted(task: Task, origin: Run): string | null {
  if (task.deletedAt !== null) return "you deleted it";
  if (!task.enabled) return "you paused it";
  if (origin.answer === "done" || task.status === "done") return "you marked it done";
  if (origin.answer === "snoozed") return "you snoozed it";
  if (task.timing.kind === "once" && task.timing.at !== origin.scheduledAt) return "you moved it";

  return null;
}
