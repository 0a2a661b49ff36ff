import { and, eq } from "drizzle-orm";
import { UserError } from "../../../src/base/errors.ts";
import { eachInSteps } from "../../../src/base/steps.ts";
import { phrase } from "../../../src/base/text/t.ts";
import { changePicks } from "../../../src/chat/bulk/edit.ts";
import { settleOne } from "../../../src/chat/bulk/one.ts";
import { runs, type Task } from "../../../src/db/tables.ts";
import { findItem } from "../../../src/engine/changes/items.ts";
import type { Bulk } from "../../../src/engine/changes/together.ts";
import { longRead } from "../../../src/engine/patience.ts";
import { lastDone } from "../../../src/engine/runs/answering.ts";
import { runsOf } from "../../../src/engine/runs/runs.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { alreadyDone } from "../../../src/features/log/cards/who.ts";
import { deleteReminderOrTask, saveReminder } from "../../../src/features/reminders/operations.ts";
import { saveTask } from "../../../src/features/tasks/operations.ts";
import type { Slot } from "./slots.ts";

const VERBS = ["done", "today", "tomorrow", "week", "delete"] as const;

export type Chosen = Slot & { item: Task };

export function pickOf(scope: Scope, { id, at, runId }: Slot): Chosen {
  const item = findItem(scope, "task", id, { orDeleted: true });
  // A snoozed ring is listed at the end of its snooze.
  const isSnoozed = and(runsOf("task", id), eq(runs.answer, "snoozed"), eq(runs.snoozedUntil, at));

  return { id, item, at, runId: runId ?? scope.rows(runs).first(isSnoozed)?.id };
}

/** Changes each row, as one bulk. One that is refused does not stop the others. */
export function changeRows(scope: Scope, slots: Slot[], change: (row: Chosen) => unknown): Bulk {
  const rows = longRead(
    scope,
    "rows",
    eachInSteps(slots, (slot) => pickOf(scope, slot)),
  );

  // An earlier row of the selection may have changed the same item.
  return changePicks(scope, rows, (row) =>
    change({ ...(row as Chosen), item: stillOpen(scope, row.item.id) }),
  );
}

export const saverOf = ({ kind }: Task): typeof saveTask | typeof saveReminder =>
  kind === "task" ? saveTask : saveReminder;

/** A page may have been open for hours, and a press on it must not bring back what is finished. */
export function stillOpen(scope: Scope, id: number): Task {
  const item = findItem(scope, "task", id);
  if (item.status === "done") throw new UserError(alreadyDone(scope, lastDone(scope, id)));

  return item;
}

/** What a button of a row or of the selection does. Of a repeat, all but Delete touch only that one time. */
export function actOn(scope: Scope, slots: Slot[], pressed: string | undefined): Bulk {
  const verb = VERBS.find((each) => each === pressed);
  if (!verb) throw new UserError(phrase("That button is out of date."));

  return changeRows(scope, slots, (row) =>
    verb === "delete" ? deleteReminderOrTask(scope, row) : settleOne(scope, row, verb),
  );
}
