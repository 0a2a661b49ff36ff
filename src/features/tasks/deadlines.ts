import { and, eq, inArray, isNull } from "drizzle-orm";
import { DEFAULT_WORKING_HOURS, type WorkingHours } from "../../db/shapes/preferences.ts";
import { type Task, tasks } from "../../db/tables.ts";
import { readingContext, type Scope, timeContext, zoneOf } from "../../engine/scope.ts";
import { formatDay, formatInstant } from "../../language/format.ts";
import { type ReadingContext, withoutLastMinute } from "../../language/index.ts";
import type { TimeContext } from "../../time/context.ts";
import { localTime, startOfDay } from "../../time/local.ts";
import { nextOccurrence } from "../../time/occurrences.ts";
import type { Timing } from "../../time/timing.ts";
import { DAY } from "../../time/units.ts";
import { isWholeDay, WHOLE_DAY } from "../../time/whole-day.ts";

/** Tasks that are not done. Plain reminders are not among them. */
export const ACTIVE = and(
  eq(tasks.kind, "task"),
  inArray(tasks.status, ["open", "waiting"]),
  isNull(tasks.deletedAt),
);

type Zoned = { timezone?: string | null | undefined };

export function isActive(task: Task): boolean {
  return task.kind === "task" && task.status !== "done" && task.deletedAt === null;
}

/** For reading deadlines: "due Friday" means by the end of Friday. */
export function deadlineContext(scope: Scope, task?: Zoned): ReadingContext {
  const context = readingContext(scope, task);

  return { ...context, isDeadline: true, dayParts: { ...context.dayParts, default: WHOLE_DAY } };
}

/** For reading follow-ups: one with no time comes with that morning's notices. */
export function followUpContext(scope: Scope): TimeContext {
  const context = readingContext(scope);

  return { ...context, dayParts: { ...context.dayParts, default: context.dayParts.morning } };
}

/** A whole-day deadline is stored as 23:59:59. This drops that hour from `words`, unless the user named 11:59pm. */
export function withoutEndOfDay(words: string, timings: Timing[], { zone, now }: TimeContext): string {
  const isTimed = timings.some((timing) => {
    const at = "at" in timing ? timing.at : nextOccurrence(timing, zone, now);

    return at !== null && localTime(at, zone) === "23:59" && !isWholeDay(at, zone);
  });

  return isTimed ? words : withoutLastMinute(words);
}

export function formatDue(scope: Scope, dueAt: number): string {
  return (isWholeDay(dueAt, zoneOf(scope)) ? formatDay : formatInstant)(dueAt, timeContext(scope));
}

/** In calendar days, and negative for the past. */
export function daysUntil(scope: Scope, at: number): number {
  const zone = zoneOf(scope);

  return Math.round((startOfDay(at, zone) - startOfDay(scope.now, zone)) / DAY);
}

export function isOverdue(scope: Scope, { dueAt }: Task): boolean {
  return dueAt !== null && dueAt < scope.now;
}

export function wantsNotices({ policy }: Task): boolean {
  return policy !== null && policy.kind !== "none";
}

export function weekOf(scope: Scope): WorkingHours {
  return scope.workspace.preferences.workingHours ?? DEFAULT_WORKING_HOURS;
}
