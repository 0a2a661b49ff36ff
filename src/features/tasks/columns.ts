import { isDeepStrictEqual } from "node:util";
import { and, ne } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { tagsFor } from "../../base/text/tags.ts";
import { folded } from "../../base/text/words.ts";
import type { Patch } from "../../db/rows.ts";
import type { Break } from "../../db/shapes/breaks.ts";
import { type Task, tasks } from "../../db/tables.ts";
import { type Scope, timeContext, zoneOf } from "../../engine/scope.ts";
import { breakAt, justAt, reaches, retimedBreaks } from "../../engine/timers/breaks.ts";
import { keptAfter } from "../../engine/timers/slots.ts";
import { movedHour } from "../../language/sameness.ts";
import { atTimeOfDay } from "../../time/local.ts";
import { afterCompletion, nextOccurrence, repeats } from "../../time/occurrences.ts";
import { checkTiming } from "../../time/rules.ts";
import type { Timing } from "../../time/timing.ts";
import { checkedAssignment } from "../people/assignment.ts";
import { isInAnyCase } from "./any-case.ts";
import { ACTIVE } from "./deadlines.ts";
import type { Fields } from "./input.ts";
import { followingDue } from "./steps.ts";

const NOT_WAITING = { waitingFor: null, waitingSince: null, followUpAt: null };

export function firstDue(scope: Scope, timing: Timing, timezone: string | null | undefined): number | null {
  return "at" in timing ? timing.at : nextOccurrence(timing, zoneOf(scope, { timezone }), scope.saidAt);
}

/** What the fields mean for the stored row. */
export function columnsFor(scope: Scope, fields: Fields, task?: Task): Patch<typeof tasks> {
  const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  const { timing = task?.timing, timezone = task?.timezone, tags, client, followUpAt } = fields;
  const isRetimed = timing && !(isDeepStrictEqual(timing, task?.timing) && timezone === task?.timezone);

  // A single deadline may have passed already.
  if (isRetimed && repeats(timing) && !isDeepStrictEqual(timing, task?.timing)) {
    checkTiming(timing, zoneOf(scope, { timezone }), scope.saidAt);
  }
  if (followUpAt && followUpAt !== task?.followUpAt && followUpAt < scope.saidAt) {
    throw new UserError(phrase("That follow-up time has passed. Name a later one."), { field: "followUpAt" });
  }

  return {
    ...given,
    ...(fields.assignment && { assignment: checkedAssignment(scope, fields, task) }),
    ...(isRetimed && { ...retimed(scope, timing, timezone, task), saidAt: scope.saidAt }),
    ...(fields.priority && task?.raisedFrom && { raisedFrom: fields.priority }),
    ...(tags && { tags: tagsFor("", tags) }),
    ...(client && { client: knownSpelling(scope, client, task) }),
    ...waiting(scope, fields, task),
  };
}

/** A new hour leaves the deadline on its day, even if it is overdue or the one before it was done early. */
function retimed(
  scope: Scope,
  timing: Timing,
  timezone: Fields["timezone"],
  task?: Task,
): Patch<typeof tasks> {
  if (!task || task.dueAt === null) return { dueAt: firstDue(scope, timing, timezone) };

  const context = timeContext(scope, { timezone });
  const breaks = retimedBreaks(task, timing, zoneOf(scope, task), context.zone);
  if (breaks.some(({ movedTo }) => movedTo === task.dueAt)) return { breaks };

  const hour = timezone === task.timezone && movedHour(task.timing, timing, context);
  const dueAt = hour ? atTimeOfDay(task.dueAt, context.zone, hour) : firstDue(scope, timing, timezone);
  const changed = { ...task, timing, timezone: timezone ?? null, breaks };
  const [kept = dueAt] = dueAt !== null && breakAt(changed, dueAt) ? keptAfter(scope, changed, dueAt, 1) : [];

  return { breaks, dueAt: kept };
}

/** A client typed as "gb" takes the spelling "GB" that other tasks have. */
function knownSpelling(scope: Scope, client: string, task?: Task): string {
  const same = and(ACTIVE, isInAnyCase(tasks.client, client), ne(tasks.id, task?.id ?? 0));

  return scope.rows(tasks).first(same)?.client ?? client;
}

function waiting(scope: Scope, { status, waitingFor }: Fields, task?: Task): Patch<typeof tasks> {
  const wasWaiting = task?.status === "waiting";

  if (status === "waiting" || (waitingFor && status === undefined)) {
    const isSameWait =
      wasWaiting && (!waitingFor || !task.waitingFor || folded(waitingFor) === folded(task.waitingFor));

    return { status: "waiting", waitingSince: isSameWait ? task.waitingSince : scope.now };
  }

  return wasWaiting && (status === "open" || (waitingFor === null && !status))
    ? { ...NOT_WAITING, status: "open" }
    : {};
}

/** A repeat moves on to its next deadline, with its checklist cleared and its own priority back. */
export function completion(scope: Scope, task: Task): Patch<typeof tasks> {
  const timing =
    task.timing.kind === "afterDone"
      ? { ...task.timing, at: afterCompletion(task.timing, zoneOf(scope, task), scope.now) }
      : task.timing;
  const dueAt = timing.kind === "afterDone" ? timing.at : followingDue(scope, task);
  if (dueAt === null) return { status: "done", completedAt: scope.now };

  const checklist = task.checklist.map((step) => ({ ...step, done: false }));
  return {
    ...NOT_WAITING,
    status: "open",
    completedAt: scope.now,
    saidAt: scope.now,
    priority: task.raisedFrom ?? task.priority,
    raisedFrom: null,
    timing,
    dueAt,
    checklist,
    breaks: breaksAfterDone(scope, task),
  };
}

/** Nothing up to the deadline that was met can be taken back now, or that one would be due again. */
function breaksAfterDone(scope: Scope, { breaks, dueAt }: Task): Break[] {
  return breaks
    .filter((each) => reaches(each, (dueAt ?? 0) + 1))
    .map((each) => (each.movedTo === dueAt ? { ...justAt(each.from), doneAt: scope.now } : each));
}
