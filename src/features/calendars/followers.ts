// "Remind me an hour before the board call": an ordinary reminder, whose time follows an event.

import { and, eq, gt, inArray, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { phrase, t } from "../../base/text/t.ts";
import type { Patch } from "../../db/rows.ts";
import type { EventLead, Follows } from "../../db/shapes/calendar.ts";
import { eventLeadSchema } from "../../db/shapes/calendar.ts";
import { idSchema } from "../../db/shapes/fields.ts";
import { prioritySchema } from "../../db/shapes/task.ts";
import type { EventRow, Task } from "../../db/tables.ts";
import { calendarEvents, outbox, STANDING_EVENTS, tasks } from "../../db/tables.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, findItem, writeColumns } from "../../engine/changes/items.ts";
import { defineOperation } from "../../engine/operation.ts";
import { owe, RANKS } from "../../engine/outbox/post.ts";
import { readRows } from "../../engine/patience.ts";
import type { Scope } from "../../engine/scope.ts";
import { timeContext, zoneOf } from "../../engine/scope.ts";
import type { Steps } from "../../engine/slices.ts";
import { timerDue } from "../../engine/timers/timers.ts";
import { formatLead } from "../../language/format-warning.ts";
import { atTimeOfDay } from "../../time/local.ts";
import { DAY, MINUTE } from "../../time/units.ts";
import { warnsAt } from "../../time/warnings.ts";
import { isFollowing } from "../reminders/cards/event.ts";
import { saveReminder } from "../reminders/operations.ts";
import { followerNotice, whenWords } from "./cards/events.ts";
import { eventTitle, isOver, nextEvents, spanOfEvent } from "./events.ts";
import { holdOfNews } from "./ring-times.ts";

const FOLLOWERS = isNotNull(tasks.follows);

function timeFor(scope: Scope, event: EventRow, { before, minutesAfter }: EventLead): number {
  const { zone, dayParts } = timeContext(scope);
  const { from, to } = spanOfEvent(event, zone);
  // A whole day has no hour, so it counts as the time that a reminder gets when none is named.
  const usual = (at: number): number => (event.isWholeDay ? atTimeOfDay(at, zone, dayParts.default) : at);

  if (minutesAfter !== undefined) return usual(event.isWholeDay ? to : event.endsAt) + minutesAfter * MINUTE;

  return before ? warnsAt(before, usual(from), zone) : usual(from);
}

/** The first time of the event's repeat whose reminder is still ahead. */
function nextOfSeries(scope: Scope, event: EventRow, lead: EventLead): EventRow | undefined {
  const isLater = and(eq(calendarEvents.series, event.series), gt(calendarEvents.startsAt, event.startsAt));

  return nextEvents(scope, event.calendarId, 50, isLater).find(
    (each) => timeFor(scope, each, lead) > scope.now,
  );
}

function titleFor(event: EventRow, { before, minutesAfter }: EventLead): string {
  const title = eventTitle(event, 200);
  if (minutesAfter !== undefined) return t("After {title}", { title });

  return before && before.amount > 0
    ? t("{title} in {length}", { title, length: formatLead(before) })
    : title;
}

export const remindOfEvent = defineOperation(
  "event.remind",
  eventLeadSchema.extend({
    id: idSchema,
    title: saveReminder.input.shape.title,
    priority: prioritySchema.optional(),
    sourceMessageId: z.int().optional(),
    /** If it is too late for this time of a repeat, the next will do. */
    orNext: z.boolean().optional(),
    /** A reminder that gets this time, in place of a new one. */
    taskId: idSchema.optional(),
  }),
  (scope, { id, title, priority, sourceMessageId, orNext, taskId, ...given }): Change<"task"> => {
    const task = taskId === undefined ? undefined : findItem(scope, "task", taskId);
    // Undefined keys would not survive being stored, and the same request would then seem a change.
    const lead: EventLead = JSON.parse(
      JSON.stringify({ ...given, isEvery: given.isEvery ?? task?.follows?.isEvery }),
    );
    const named = scope.rows(calendarEvents).get(id, STANDING_EVENTS);
    if (!named) throw new UserError(phrase("That event is no longer in the calendar."), { kind: "missing" });

    const isTooLate = timeFor(scope, named, lead) <= scope.now;
    const event = isTooLate ? (orNext || lead.isEvery) && nextOfSeries(scope, named, lead) : named;
    const values = { title: eventTitle(named), when: whenWords(scope, named) };

    if (!event)
      throw new UserError(phrase("“{title}” is {when}, so that time has passed. Nothing is set.", values));
    if (event.isWholeDay && lead.before?.unit === "minutes")
      throw new UserError(
        phrase("“{title}” takes the whole day, so it has no hour. Try “the day before”.", values),
      );

    const at = timeFor(scope, event, lead);
    const timed = { timing: { kind: "once", at }, follows: { ...lead, eventId: event.id, at } } as const;
    if (!task)
      return saveReminder(scope, {
        title: title ?? titleFor(event, lead),
        priority,
        sourceMessageId,
        ...timed,
      });

    // "Board call in 1 h" would no longer be true.
    const isUntitled = task.follows && task.title === titleFor(event, task.follows);
    return changeItem(scope, "task", task, {
      ...timed,
      ...(isUntitled && { title: titleFor(event, lead) }),
      status: "open",
      lastRunId: null,
    });
  },
);

export function* followedEvents(scope: Scope): Steps<Set<number>> {
  const followers = yield* readRows(scope, tasks, FOLLOWERS);

  return new Set(followers.map(({ follows }) => follows?.eventId ?? 0));
}

/** Brings each reminder in line with its event. Doing it twice does no harm. */
export function* followEvents(scope: Scope, calendarId: number): Steps {
  for (const id of scope.rows(tasks).ids(FOLLOWERS)) {
    const task = scope.rows(tasks).get(id);
    const event = task?.follows && scope.rows(calendarEvents).get(task.follows.eventId);

    if (task?.follows && event?.calendarId === calendarId)
      follow({ ...scope, saidAt: scope.now, via: phrase("the calendar") }, task, task.follows, event);
    yield;
  }
}

function follow(scope: Scope, task: Task, follows: Follows, event: EventRow): void {
  const isGone = event.goneAt !== null;
  const isBack = follows.isCancelled === true && !isGone;
  if (task.deletedAt !== null && !isBack) return;

  const setTo = (target: EventRow): Patch<typeof tasks> => {
    const at = timeFor(scope, target, follows);
    const { isCancelled: _, ...kept } = follows;

    return {
      timing: { kind: "once", at },
      follows: { ...kept, eventId: target.id, at },
      status: "open",
      lastRunId: null,
      deletedAt: null,
    };
  };

  const isPast = isSpent(scope, task) && spanOfEvent(event, zoneOf(scope)).from <= scope.now;
  const next = follows.isEvery && (isGone || isPast) && nextOfSeries(scope, event, follows);
  if (next && isSpent(scope, task)) {
    writeColumns(scope, "task", task.id, setTo(next));
    return;
  }

  if (!isFollowing(task) || task.status === "done") return;

  const at = timeFor(scope, event, follows);
  const hasRung = (task.firedThrough ?? 0) >= follows.at;

  if (next) {
    tell(scope, event, changeItem(scope, "task", task, setTo(next)));
  } else if (isGone) {
    // Some calendars drop what has passed. Keep it, on the notice, is Undo, and so must not be undone in turn.
    if (isOver(scope, event)) return;

    const freed = scope.rows(tasks).update(task.id, { follows: null });
    const dropped = { deletedAt: scope.now, follows: { ...follows, isCancelled: true } };
    tell(scope, event, changeItem(scope, "task", freed, dropped));
  } else if (isBack || at !== follows.at) {
    const isWanted = at > scope.now || (!hasRung && !isOver(scope, event));
    if (isWanted || (!hasRung && !isBack)) tell(scope, event, changeItem(scope, "task", task, setTo(event)));
  }
}

/** It has rung and arrived, or was done early. */
function isSpent(scope: Scope, { id, status, enabled, lastRunId }: Task): boolean {
  const unsent = and(eq(outbox.runId, lastRunId ?? 0), inArray(outbox.status, ["owed", "sending"]));

  return (
    status === "done" ||
    (enabled && timerDue(scope, "task", id) === null && scope.rows(outbox).count(unsent) === 0)
  );
}

function tell(scope: Scope, event: EventRow, change: Change<"task">): void {
  const hold = holdOfNews(scope);
  // "Tomorrow" must be right when the message is read.
  const notice = followerNotice({ ...scope, now: hold?.notBefore ?? scope.now }, event, change);

  // The notice tells of a move or a cancellation, so the calendar's own message is needed only for other changes.
  const was = event.news?.was;
  if (was?.title === event.title && was.place === event.place)
    scope.rows(calendarEvents).set(event.id, { news: null });

  owe(scope, {
    kind: "notice",
    rank: RANKS.normal,
    topicId: change.item.topicId,
    payload: { type: "message", message: notice },
    ...hold,
  });
}

/** Whole days keep the time of day across a change of the clocks. */
export function leadOfMinutes(minutes: number): EventLead {
  const days = (minutes * MINUTE) / DAY;
  if (minutes === 0) return {};

  return {
    before: Number.isInteger(days) ? { unit: "days", amount: days } : { unit: "minutes", amount: minutes },
  };
}
