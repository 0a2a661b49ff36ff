// Finding the stored events of a chat's calendars.

import type { SQL } from "drizzle-orm";
import { and, eq, gt, gte, isNotNull, isNull, lt, min, sql } from "drizzle-orm";
import { t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import type { Calendar, EventRow } from "../../db/tables.ts";
import { calendarEvents, calendars, STANDING_EVENTS } from "../../db/tables.ts";
import { longRead } from "../../engine/patience.ts";
import type { Scope } from "../../engine/scope.ts";
import { zoneOf } from "../../engine/scope.ts";
import type { Steps } from "../../engine/slices.ts";
import type { Found } from "../../language/names.ts";
import { nameFinder } from "../../language/names.ts";
import type { Span } from "../../language/query.ts";
import { MINUTE } from "../../time/units.ts";
import { fromWall, toWall } from "../../time/wall.ts";

type Times = Pick<EventRow, "isWholeDay" | "startsAt" | "endsAt">;

// An event with no length still rings if the bot is this late.
const SHORTEST = 5 * MINUTE;
const ROWS_PER_STEP = 50;
const MOST_NEAR = 20;

export const FOLLOWED = isNull(calendars.deletedAt);

export const hasCalendars = (scope: Scope): boolean => scope.rows(calendars).count(FOLLOWED) > 0;

export const calendarName = ({ name, site }: Calendar): string => name ?? site;

export const eventTitle = ({ title }: Pick<EventRow, "title">, length = 80): string =>
  oneLine(title, length) || t("(no title)");

/** As instants. Whole days are those of `zone`. */
export function spanOfEvent({ isWholeDay, startsAt, endsAt }: Times, zone: string): Span {
  return isWholeDay
    ? { from: fromWall(startsAt, zone), to: fromWall(endsAt, zone) }
    : { from: startsAt, to: endsAt > startsAt ? endsAt : startsAt + SHORTEST };
}

export const isOver = (scope: Scope, event: Times): boolean =>
  spanOfEvent(event, zoneOf(scope)).to <= scope.now;

/** The events that touch the span, in order. One that is in several calendars is listed once. */
export function eventsIn(scope: Scope, span: Span, limit: number, offset = 0, condition?: SQL): EventRow[] {
  const zone = zoneOf(scope);
  const { id, isWholeDay, startsAt, endsAt, title, workspaceId } = calendarEvents;

  const firstOf = (isWhole: boolean, { from, to }: Span): { id: number; at: number }[] =>
    scope.core.db
      .select({ id: min(id), at: startsAt })
      .from(calendarEvents)
      .where(
        and(
          eq(workspaceId, scope.workspace.id),
          eq(isWholeDay, isWhole),
          lt(startsAt, to),
          sql`max(${endsAt}, ${startsAt} + 1) > ${from}`,
          STANDING_EVENTS,
          condition,
        ),
      )
      .groupBy(startsAt, endsAt, title)
      .orderBy(startsAt, endsAt, title)
      .limit(offset + limit)
      .all()
      .map((row) => ({ id: row.id ?? 0, at: isWhole ? fromWall(row.at, zone) : row.at }));

  if (span.to <= span.from || !hasCalendars(scope)) return [];

  return [
    ...firstOf(true, { from: toWall(span.from, zone), to: toWall(span.to, zone) }),
    ...firstOf(false, span),
  ]
    .sort((one, other) => one.at - other.at)
    .slice(offset, offset + limit)
    .flatMap((row) => scope.rows(calendarEvents).get(row.id) ?? []);
}

/** Visits a calendar's rows, cancelled ones included, a few in each step. */
export function* eachEvent(scope: Scope, calendarId: number, visit: (event: EventRow) => void): Steps {
  for (let after = 0; ; yield) {
    const some = scope
      .rows(calendarEvents)
      .all(and(eq(calendarEvents.calendarId, calendarId), gt(calendarEvents.id, after)), {
        limit: ROWS_PER_STEP,
      });
    some.forEach(visit);
    if (some.length < ROWS_PER_STEP) return;

    after = some.at(-1)?.id ?? Infinity;
  }
}

/** A calendar's next timed and whole-day events that meet the condition, soonest first. */
export function nextEvents(scope: Scope, calendarId: number, limit: number, condition?: SQL): EventRow[] {
  const zone = zoneOf(scope);
  const { isWholeDay, startsAt, endsAt, goneAt } = calendarEvents;
  // The plus keeps SQLite on the index that is in order of time.
  const isOwn = and(sql`+${calendarEvents.calendarId} = ${calendarId}`, isNull(goneAt), condition);
  const page = { orderBy: [startsAt, endsAt], limit };

  return [
    and(eq(isWholeDay, true), gt(endsAt, toWall(scope.now, zone))),
    and(eq(isWholeDay, false), gte(startsAt, scope.now)),
  ]
    .flatMap((isAhead) => scope.rows(calendarEvents).all(and(isAhead, isOwn), page))
    .sort((one, other) => spanOfEvent(one, zone).from - spanOfEvent(other, zone).from)
    .slice(0, limit);
}

/** The events that the words name among those that `isWanted` picks, soonest first. */
export function eventsNamed(
  scope: Scope,
  words: string,
  isWanted: (event: EventRow) => boolean,
): Found<EventRow> {
  const zone = zoneOf(scope);
  const followed = scope.rows(calendars).ids(and(FOLLOWED, isNotNull(calendars.readAt)));
  if (followed.length === 0) return { fitting: [], near: [], isWhole: false };

  function* byTitle(): Steps<[string, EventRow[]][]> {
    const found = new Map<string, EventRow[]>();
    for (const id of followed) {
      yield* eachEvent(scope, id, (event) => {
        if (!isWanted(event)) return;

        const alike = found.get(event.title) ?? [];
        alike.push(event);
        found.set(event.title, alike);
      });
    }

    return [...found];
  }

  const { fitting, near, isWhole } = nameFinder(
    longRead(scope, "events", byTitle()),
    ([title]) => ({ title, also: "" }),
    (name, steps) => longRead(scope, `events ${name}`, steps),
  )(words);
  const soonest = (titled: [string, EventRow[]][]): EventRow[] =>
    titled
      .flatMap(([, events]) => events.map((event) => ({ event, at: spanOfEvent(event, zone).from })))
      .sort((one, other) => one.at - other.at)
      .map(({ event }) => event);

  return { fitting: soonest(fitting), near: soonest(near.slice(0, MOST_NEAR)), isWhole };
}

/** Those that are neither cancelled nor over, and touch `span` if one is given. */
export function comingEventsNamed(scope: Scope, words: string, span?: Span): Found<EventRow> {
  return eventsNamed(scope, words, (event) => {
    const { from, to } = spanOfEvent(event, zoneOf(scope));

    return (
      event.goneAt === null && to > Math.max(scope.now, span?.from ?? 0) && from < (span?.to ?? Infinity)
    );
  });
}

export function calendarsNamed(scope: Scope, words: string): Found<Calendar> {
  const all = scope.rows(calendars).all(FOLLOWED);

  return nameFinder(all, (calendar) => ({ title: calendarName(calendar), also: calendar.site }))(words);
}
