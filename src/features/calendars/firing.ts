// What a calendar's two timers do: one checks it, and the other rings its events.

import { and, eq, gt, inArray, lte } from "drizzle-orm";
import { eachInSteps } from "../../base/steps.ts";
import { phrase } from "../../base/text/t.ts";
import type { Calendar, EventRow, Timer } from "../../db/tables.ts";
import { calendarEvents, calendars, runs } from "../../db/tables.ts";
import type { MessageHooks, Owed } from "../../engine/features.ts";
import { owe, RANKS } from "../../engine/outbox/post.ts";
import { silenceReason } from "../../engine/pause.ts";
import {
  addFinishedRun,
  addRun,
  addSkippedRun,
  runsOf,
  UNFINISHED,
  withoutRun,
} from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";
import type { Steps } from "../../engine/slices.ts";
import { isCatchingUp } from "../../engine/timers/backlog.ts";
import { setTimer } from "../../engine/timers/timers.ts";
import { MINUTE, SECOND } from "../../time/units.ts";
import { watchRisk } from "../tasks/watch.ts";
import { eventRingMessage } from "./cards/events.ts";
import { refreshAllDaysOff } from "./days-off.ts";
import { eachEvent, FOLLOWED, isOver } from "./events.ts";
import { tellNews } from "./news.ts";
import { armEvents, holdOfNews, nextRing } from "./ring-times.ts";

export const CHECK_EVERY = 15 * MINUTE;

// After downtime the stored events may be out of date, so their rings wait this long for a check.
const WAIT_FOR_CHECK = 45 * SECOND;

const OVER = phrase("it was over by then");

export function isBeingChecked(scope: Scope, id: number): boolean {
  return scope.rows(runs).count(and(runsOf("calendar", id), inArray(runs.status, UNFINISHED))) > 0;
}

export function fireCheck(scope: Scope, id: number): void {
  if (!scope.rows(calendars).get(id, FOLLOWED)) return;

  setTimer(scope, "calendar", id, scope.now + CHECK_EVERY);
  if (scope.workspace.state !== "closed" && !isBeingChecked(scope, id))
    addRun(scope, { subject: "calendar", subjectId: id, cause: "event", scheduledAt: scope.now });
}

/** After a change of zone, since times that name no zone are the chat's. */
export function checkAllCalendars(scope: Scope): void {
  for (const id of scope.rows(calendars).ids(FOLLOWED)) fireCheck(scope, id);
}

/** Each step leaves the rows saying what is left, so this may begin again at any time. */
export function* fireEvents(scope: Scope, { subjectId: id, dueAt }: Timer): Steps {
  const rows = scope.rows(calendarEvents);
  const calendar = scope.rows(calendars).get(id);
  if (!calendar) return;

  const isOutOfDate = scope.now - (calendar.checkedAt ?? 0) > CHECK_EVERY;
  if (isOutOfDate && scope.now - dueAt >= MINUTE && calendar.deletedAt === null) {
    setTimer(scope, "event", id, scope.now + WAIT_FOR_CHECK);
    return;
  }

  if (!calendar.isArmed) {
    yield* refreshAllDaysOff(scope, id);
    yield* eachEvent(scope, id, (event) => {
      const ringAt = nextRing(calendar, event, scope.now);
      if (ringAt !== event.ringAt) rows.set(event.id, { ringAt });
    });
    scope.rows(calendars).set(id, { isArmed: true });
    watchRisk(scope);
  }

  const isDue = and(eq(calendarEvents.calendarId, id), lte(calendarEvents.ringAt, scope.now));
  for (const eventId of rows.ids(isDue)) {
    const event = rows.get(eventId, isDue);
    if (event) yield ring(scope, calendar, event);
  }

  if (!holdOfNews(scope) && calendar.deletedAt === null) yield* tellNews(scope, calendar);
  armEvents(scope, id);
}

/** Of several alarms that are due after downtime, one rings. */
function ring(scope: Scope, calendar: Calendar, event: EventRow): void {
  const rung = { rungAt: scope.now, rungFor: event.startsAt };
  scope
    .rows(calendarEvents)
    .set(event.id, { ...rung, ringAt: nextRing(calendar, { ...event, ...rung }, scope.now) });

  for (const scheduledAt of withoutRun(scope, "event", event.id, [event.ringAt ?? scope.now])) {
    const run = {
      subject: "event",
      subjectId: event.id,
      cause: "timer",
      scheduledAt,
      aheadOf: event.startsAt,
    } as const;
    const reason = isOver(scope, event)
      ? phrase("the bot was not running until it was over")
      : silenceReason(scope, scope.now);

    if (reason) addSkippedRun(scope, run, reason);
    else
      owe(scope, {
        kind: "event",
        runId: addFinishedRun(scope, run).id,
        topicId: calendar.topicId,
        rank: RANKS.normal,
      });
  }
}

const eventOf = (scope: Scope, { run }: Owed): EventRow | undefined =>
  scope.rows(calendarEvents).get(run?.subjectId ?? 0);

/** Events that ring together share a message, which is drawn as it is sent. */
export const EVENT_RINGS: MessageHooks<Scope> = {
  isGathering: isCatchingUp,

  whyUnwanted(scope, owed) {
    const event = eventOf(scope, owed);
    const calendar = event && scope.rows(calendars).get(event.calendarId, FOLLOWED);
    if (!event || event.goneAt !== null) return phrase("it was cancelled");
    if (!calendar) return phrase("you stopped following its calendar");
    if (calendar.isSilent) return phrase("you silenced its calendar");
    if (calendar.silentTitles.includes(event.title)) return phrase("you silenced it");
    if (isOver(scope, event)) return OVER;

    // One that moved has a ring of its own to come, unless it moved just after this one.
    return event.startsAt !== owed.run?.aheadOf && event.ringAt !== null ? phrase("it was moved") : null;
  },

  *draw(scope, contents) {
    const events = yield* eachInSteps(contents, (owed) => eventOf(scope, owed) ?? []);

    return { contents, payload: { type: "message", message: eventRingMessage(scope, events) } };
  },
};

/** Follows a change that a person made, or its Undo. */
export function afterCalendarWrite(scope: Scope, calendar: Calendar, columns: string[]): void {
  const { id, deletedAt, readAt } = calendar;

  if (columns.includes("deletedAt") || columns.includes("url")) {
    setTimer(scope, "calendar", id, null);
    if (deletedAt === null) fireCheck(scope, id);
  }

  if (readAt === null && deletedAt === null) return;

  scope.rows(calendars).set(id, { isArmed: false });
  armEvents(scope, id);
}

/** After a clock that ran far ahead is set right. */
export function rewindCalendars(scope: Scope): void {
  scope.rows(calendarEvents).updateAll(gt(calendarEvents.rungAt, scope.now), { rungAt: null, rungFor: null });

  for (const id of scope.rows(calendars).ids(FOLLOWED))
    afterCalendarWrite(scope, scope.rows(calendars).update(id, { digest: null }), ["url"]);
}
