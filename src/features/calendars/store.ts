// Brings a calendar's stored events in line with a new reading.

import { isDeepStrictEqual } from "node:util";
import { eq } from "drizzle-orm";
import { eachInSteps } from "../../base/steps.ts";
import type { Calendar, EventRow } from "../../db/tables.ts";
import { calendarEvents } from "../../db/tables.ts";
import { findItem } from "../../engine/changes/items.ts";
import type { Scope } from "../../engine/scope.ts";
import { zoneOf } from "../../engine/scope.ts";
import type { Steps } from "../../engine/slices.ts";
import type { ReadEvent } from "../../io/parsing/calendar/pieces.ts";
import { sameWallTime } from "../../time/occurrences.ts";
import { eachEvent, spanOfEvent } from "./events.ts";
import type { CalendarReading } from "./fetch.ts";
import { followedEvents } from "./followers.ts";
import { matchEvents } from "./match.ts";
import { newsAfter } from "./news.ts";
import { isSilenced, nextRing } from "./ring-times.ts";

/** Each step is right by itself, so after a crash the next reading only does what is left. */
export function* storeEvents(scope: Scope, id: number, reading: CalendarReading): Steps {
  const rows = scope.rows(calendarEvents);
  const { window, zone } = reading;

  const stored: EventRow[] = [];
  yield* eachEvent(scope, id, (event) => stored.push(event));
  const read = yield* eachInSteps(reading.pieces, (piece): ReadEvent[] => JSON.parse(piece), 1);
  const { pairs, left } = yield* matchEvents(read, stored, zone);

  for (const [event, row] of pairs) {
    const isSame = row?.goneAt === null && isDeepStrictEqual({ ...row, ...event }, row);
    // The clock may have rung it, and a person may have changed the calendar, since they were read.
    if (!isSame)
      storeEvent(scope, findItem(scope, "calendar", id, { orDeleted: true }), event, row && rows.get(row.id));
    yield;
  }

  const unread = new Set(reading.unread);
  const followed = yield* followedEvents(scope);

  for (const { id: eventId } of left) {
    yield;
    const row = rows.get(eventId);
    if (!row) continue;

    const isNeeded = row.rungAt !== null || row.news !== null || followed.has(row.id);
    if (spanOfEvent(row, zone).to <= window.from || (row.goneAt !== null && !isNeeded)) {
      rows.delete(eq(calendarEvents.id, row.id));
    } else if (row.goneAt === null && !unread.has(row.series)) {
      const news = newsAfter(scope, findItem(scope, "calendar", id, { orDeleted: true }), row, undefined);
      rows.set(row.id, { goneAt: scope.now, ringAt: null, news });
    }
  }
}

function storeEvent(scope: Scope, calendar: Calendar, event: ReadEvent, row: EventRow | undefined): void {
  const rows = scope.rows(calendarEvents);

  if (!row) {
    const ringAt = nextRing(calendar, { ...event, goneAt: null, rungAt: null, rungFor: null }, scope.now);
    const news = newsAfter(scope, calendar, undefined, event);
    rows.insert({ ...event, calendarId: calendar.id, ringAt, news });
    return;
  }

  const before = inNewZone(row, event, calendar.readIn ?? zoneOf(scope), zoneOf(scope));
  const after = { ...before, ...event, goneAt: null };
  const times = ({ startsAt, isWholeDay, alarms, goneAt, title }: EventRow): unknown => [
    isSilenced(calendar, { title }),
    startsAt,
    isWholeDay,
    alarms,
    goneAt,
  ];

  rows.set(row.id, {
    ...event,
    goneAt: null,
    rungAt: before.rungAt,
    rungFor: before.rungFor,
    // A ring that is due stays due through a change of title.
    ringAt: isDeepStrictEqual(times(row), times(after)) ? row.ringAt : nextRing(calendar, after, scope.now),
    news: newsAfter(scope, calendar, before, event),
  });
}

/** An event whose time names no zone follows the chat to a new one. That is no move, and it does not ring again. */
function inNewZone(row: EventRow, event: ReadEvent, from: string, to: string): EventRow {
  const shift = sameWallTime(row.startsAt, from, to) - row.startsAt;
  if (row.isWholeDay || event.startsAt !== row.startsAt + shift) return row;

  const { endsAt, rungAt, rungFor } = row;
  return {
    ...row,
    startsAt: event.startsAt,
    endsAt: endsAt + shift,
    rungAt: rungAt && rungAt + shift,
    rungFor: rungFor && rungFor + shift,
  };
}
