// A list's lines from followed calendars. They have no number, since an event is changed in its own calendar.

import type { Button } from "../../base/text/message.ts";
import { t } from "../../base/text/t.ts";
import type { ListRow } from "../../db/shapes/list.ts";
import type { EventRow } from "../../db/tables.ts";
import type { Scope } from "../../engine/scope.ts";
import { eventsPage } from "../../features/calendars/actions.ts";
import { placeInAgenda } from "../../features/calendars/cards/events.ts";
import { eventsIn } from "../../features/calendars/events.ts";
import type { Span } from "../../language/query.ts";
import { stillAhead } from "./rows.ts";
import type { List } from "./stored.ts";

const MOST_LINES = 30;

export interface PlacedEvent {
  event: EventRow;
  at: number;
}

export interface EventPart {
  events: PlacedEvent[];
  /** All that the list covers, for the button that shows what is left out. */
  span: Span;
  hasMore: boolean;
}

/** For the page of the rows from `start` up to `end`: the events that fall among its times. */
export function eventPart(scope: Scope, list: List, start: number, end: number): EventPart {
  const { subject, rows } = list;
  const isAgenda = subject.of === "agenda" && !subject.only;
  const isPast = subject.of === "past" && start === 0;
  if (!("span" in subject) || !(isAgenda || isPast))
    return { events: [], span: { from: 0, to: 0 }, hasMore: false };

  const span = isAgenda
    ? stillAhead(scope, subject.span)
    : { ...subject.span, to: Math.min(subject.span.to, scope.now) };
  const edge = (row: ListRow | undefined): number => (row && row.as !== "overdue" ? (row.at ?? 0) : 0);
  const after = edge(rows[start - 1]);
  const upTo = isAgenda && (end < rows.length || list.hasMore) ? edge(rows[end - 1]) : Infinity;

  // What has begun already belongs on the first page, even if that ends before now.
  const onPage = { from: Math.max(span.from, after), to: Math.min(span.to, Math.max(upTo, span.from) + 1) };
  const found = eventsIn(scope, onPage, 2 * MOST_LINES);
  const placed = found
    .map((event) => ({ event, at: placeInAgenda(scope, event, span.from) }))
    .filter(({ at }) => at > after);

  return {
    events: placed.slice(0, MOST_LINES),
    span,
    hasMore: placed.length > MOST_LINES || found.length === 2 * MOST_LINES,
  };
}

export function allEventsButton({ span }: EventPart): Button {
  return eventsPage.button(t("📆 All events ›"), span.from, span.to, 0);
}
