import { and, eq, gt } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { type Phrase, phrase } from "../../base/text/t.ts";
import { outbox, type Run, type Task } from "../../db/tables.ts";
import { namesOccasion } from "../../language/index.ts";
import { findItem } from "../changes/items.ts";
import type { Scope } from "../scope.ts";
import { breakAt, whyBroken } from "../timers/breaks.ts";
import { getRun } from "./runs.ts";

/** One due time of a reminder. Its snoozes and nags all answer to the `origin` run. A warning is its own origin. */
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
  if (run.subject !== "task") throw new UserError(phrase("That is not a reminder."));

  return {
    task: findItem(scope, "task", run.subjectId, options),
    origin: run.originId === null ? run : getRun(scope, { id: run.originId }),
  };
}

/** A birthday or an anniversary passes by itself, and so is never overdue or missed. */
export function isOccasion({ title }: Task): boolean {
  return namesOccasion(title);
}

/** Whether a ring that got no answer still asks for one. */
export function asksForDone({ task, origin }: Occurrence): boolean {
  return origin.aheadOf === null && !isOccasion(task);
}

/** When it last rang, not counting nags. */
export function rangAt(origin: Run): number {
  return origin.snoozedUntil ?? origin.scheduledAt;
}

/** When a ring that is still held back will go out. A snooze takes its place. */
export function heldUntil(scope: Scope, run: Run): number | null {
  if (run.snoozedUntil !== null) return null;

  const held = and(eq(outbox.runId, run.id), gt(outbox.notBefore, scope.now));
  const row = scope.rows(outbox).first(held);

  return row?.status === "owed" ? row.notBefore : null;
}

/** Why a ring that has not gone out yet no longer should. */
export function whyUnwanted(task: Task, origin: Run): Phrase | null {
  if (task.deletedAt !== null) return phrase("you deleted it");
  if (!task.enabled) return phrase("you paused it");
  if (origin.answer === "done" || task.status === "done") return phrase("you marked it done");
  if (origin.answer === "snoozed") return phrase("you snoozed it");
  if (origin.answer === "skipped") return phrase("you skipped it");

  const at = origin.aheadOf ?? origin.scheduledAt;
  if (task.timing.kind === "once" && task.timing.at !== at) return phrase("you moved it");

  const silence = breakAt(task, at);
  return silence ? whyBroken(silence) : null;
}
