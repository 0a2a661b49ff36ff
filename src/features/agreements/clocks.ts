// Whose 2pm a reminder for someone means.

import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import type { Assignment } from "../../db/shapes/assignment.ts";
import type { Task } from "../../db/tables.ts";
import { memberName, memberZone } from "../../engine/access/members.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, findItem } from "../../engine/changes/items.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { breakColumns, retimedBreaks } from "../../engine/timers/breaks.ts";
import { sameWallTime } from "../../time/occurrences.ts";
import { checkTiming } from "../../time/rules.ts";
import { offsetAt } from "../../time/wall.ts";
import { zoneOfRecipient } from "./fate.ts";
import { chatOf } from "./others.ts";

/** The one member whom it is for. */
export const soleAssignee = (assignment: Assignment | null | undefined): number | undefined =>
  assignment?.kind === "people" && assignment.userIds.length === 1 ? assignment.userIds[0] : undefined;

/** The person whom it is for, if this chat may know their zone. */
export function clockOwner(
  scope: Scope,
  { sentTo, assignment }: Task,
): { name: string; zone: string } | null {
  const userId = soleAssignee(assignment) ?? 0;
  const zone = sentTo ? zoneOfRecipient(scope, sentTo.id) : memberZone(scope, userId);

  return zone ? { name: sentTo?.name ?? memberName(scope, userId), zone } : null;
}

/** The speaker's private zone, where it differs and they have given the group none. It is not to be shown. */
export function untoldZone(scope: Scope): string | null {
  const { workspace, userId } = scope;
  const zone =
    workspace.isGroup && userId && !memberZone(scope, userId) && chatOf(scope, userId)?.workspace.timezone;

  return zone && offsetAt(scope.now, zone) !== offsetAt(scope.now, zoneOf(scope)) ? zone : null;
}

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
    const zone = isTheirs ? clockOwner(scope, task)?.zone : zoneOf(scope);
    if (!zone) throw new UserError(phrase("That button is out of date."));

    const columns = onClockOf(scope, task, zone);
    checkTiming(columns.timing, zone, scope.saidAt);

    return changeItem(scope, "task", task, columns);
  },
);
