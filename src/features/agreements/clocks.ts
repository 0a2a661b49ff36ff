// Whose 2pm a sent reminder means.
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import type { Task } from "../../db/tables.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, findItem } from "../../engine/changes/items.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { breakColumns, retimedBreaks } from "../../engine/timers/breaks.ts";
import { sameWallTime } from "../../time/occurrences.ts";
import { checkTiming } from "../../time/rules.ts";
import { zoneOfRecipient } from "./fate.ts";

/** The columns that give it the same day and hour in another zone. */
export function onClockOf(scope: Scope, task: Task, zone: string): Pick<Task, "timing" | "timezone"> {
  const from = zoneOf(scope, task);
  const timing =
    "at" in task.timing ? { ...task.timing, at: sameWallTime(task.timing.at, from, zone) } : task.timing;

  return { timing, timezone: zone, ...breakColumns(task, retimedBreaks(task, timing, from, zone)) };
}

export const setClock = defineOperation(
  "sent.clock",
  byId.extend({ isTheirs: z.boolean() }),
  (scope, { id, isTheirs }): Change<"task"> => {
    const task = findItem(scope, "task", id);
    const zone = task.sentTo && (isTheirs ? zoneOfRecipient(scope, task.sentTo.id) : zoneOf(scope));
    if (!zone) throw new UserError(phrase("That button is out of date."));

    const columns = onClockOf(scope, task, zone);
    checkTiming(columns.timing, zone, scope.saidAt);

    return changeItem(scope, "task", task, columns);
  },
);
