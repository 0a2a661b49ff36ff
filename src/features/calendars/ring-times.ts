// When an event rings.

import type { SQL } from "drizzle-orm";
import { and, eq, isNotNull } from "drizzle-orm";
import type { Calendar, EventRow } from "../../db/tables.ts";
import { calendarEvents, calendars } from "../../db/tables.ts";
import type { Hold } from "../../engine/outbox/post.ts";
import { quietHold } from "../../engine/outbox/post.ts";
import { afterPause, isPaused } from "../../engine/pause.ts";
import type { Scope } from "../../engine/scope.ts";
import { setTimer } from "../../engine/timers/timers.ts";
import { MINUTE } from "../../time/units.ts";
import { spanOfEvent } from "./events.ts";

type Ringing = Pick<
  EventRow,
  "title" | "isWholeDay" | "startsAt" | "endsAt" | "alarms" | "goneAt" | "rungAt" | "rungFor"
>;

export const USUAL_MINUTES_BEFORE = 10;

export const isSilenced = (calendar: Calendar, { title }: Pick<EventRow, "title">): boolean =>
  calendar.isSilent || calendar.silentTitles.includes(title);

/** The event's next ring after `now`, or `now` itself for one that is about to start and has not rung. */
export function nextRing(calendar: Calendar, event: Ringing, now: number): number | null {
  const { startsAt, alarms, rungAt, rungFor } = event;
  if (isSilenced(calendar, event) || calendar.deletedAt !== null || event.isWholeDay || event.goneAt !== null)
    return null;

  const usual = startsAt - (calendar.minutesBefore ?? USUAL_MINUTES_BEFORE) * MINUTE;
  const times = calendar.minutesBefore === null && alarms.length > 0 ? alarms : [usual];
  const end = spanOfEvent(event, "UTC").to;
  const ahead = times.find((at) => at > Math.max(now, rungAt ?? 0) && at < end);
  if (ahead !== undefined) return ahead;
  if (rungFor === startsAt || startsAt <= now) return null;

  // Its times had passed when the bot learnt of it. One that has just rung, and then moved a little, has had its ring.
  const lastCall = startsAt - USUAL_MINUTES_BEFORE * MINUTE;
  if (lastCall > Math.max(now, rungAt ?? 0)) return lastCall;

  return rungAt !== null && now - rungAt < USUAL_MINUTES_BEFORE * MINUTE ? null : now;
}

/** What the bot thought of waits for the end of a pause or of quiet hours. */
export function holdOfNews(scope: Scope): Hold | undefined {
  return isPaused(scope)
    ? { notBefore: afterPause(scope, scope.workspace.pausedUntil ?? 0), heldFor: "the pause" }
    : quietHold(scope);
}

export const hasNews = (calendarId: number): SQL | undefined =>
  and(eq(calendarEvents.calendarId, calendarId), isNotNull(calendarEvents.news));

/** A calendar has one timer for its events: at its next ring, or when its changes are to be told. */
export function armEvents(scope: Scope, calendarId: number): void {
  const calendar = scope.rows(calendars).get(calendarId);
  if (!calendar?.isArmed || calendar.deletedAt !== null) {
    setTimer(scope, "event", calendarId, calendar?.isArmed === false ? scope.now : null);
    return;
  }

  const { ringAt } = calendarEvents;
  const rows = scope.rows(calendarEvents);
  const ring = rows.first(and(eq(calendarEvents.calendarId, calendarId), isNotNull(ringAt)), ringAt)?.ringAt;
  const news =
    rows.first(hasNews(calendarId), calendarEvents.id) && (holdOfNews(scope)?.notBefore ?? scope.now);
  const next = Math.min(ring ?? Infinity, news ?? Infinity);

  setTimer(scope, "event", calendarId, next === Infinity ? null : next);
}
