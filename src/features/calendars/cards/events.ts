import { groupBy } from "../../../base/group-by.ts";
import type { Button, Message } from "../../../base/text/message.ts";
import { inRows, message } from "../../../base/text/message.ts";
import type { Rich } from "../../../base/text/rich.ts";
import { bold, dotted, lines, paragraphs, rich, struck } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { capitalised, oneLine } from "../../../base/text/words.ts";
import type { News } from "../../../db/shapes/calendar.ts";
import type { Calendar, EventRow } from "../../../db/tables.ts";
import { calendars } from "../../../db/tables.ts";
import { undo } from "../../../engine/cards/actions.ts";
import { moment } from "../../../engine/cards/moment.ts";
import type { Change } from "../../../engine/changes/change.ts";
import type { Scope } from "../../../engine/scope.ts";
import { timeContext, zoneOf } from "../../../engine/scope.ts";
import { formatDay, formatDuration, formatInstant, formatTime } from "../../../language/format.ts";
import type { Span } from "../../../language/query.ts";
import { formatSpan } from "../../../language/spans.ts";
import { startOfDay } from "../../../time/local.ts";
import { DAY, MINUTE } from "../../../time/units.ts";
import { openReminder } from "../../reminders/actions.ts";
import { about } from "../../reminders/cards/reminders.ts";
import * as actions from "../actions.ts";
import { calendarName, eventsIn, eventTitle, spanOfEvent } from "../events.ts";

export const EVENT_MARK = "📆";

const MOST_IN_A_MESSAGE = 15;
const PER_PAGE = 25;

type Shown = NonNullable<News["was"]>;

/** "15:00–16:00", with the day of an end that is a day or more away. */
function hoursOf(scope: Scope, { startsAt, endsAt }: Shown): string {
  const context = timeContext(scope);
  const start = formatTime(startsAt, context);
  if (endsAt <= startsAt) return start;

  return `${start}–${(endsAt - startsAt < DAY ? formatTime : formatInstant)(endsAt, context)}`;
}

/** "tomorrow 15:00–16:00", or "Mon 29 Mar – Fri 9 Apr". */
export function whenWords(scope: Scope, event: Shown): string {
  const context = timeContext(scope);

  return event.isWholeDay
    ? formatSpan(spanOfEvent(event, context.zone), context)
    : t("{day} {time}", { day: formatDay(event.startsAt, context), time: hoursOf(scope, event) });
}

/** Where it stands in an agenda of the time from `since`: at its start, or at the head of the first day. */
export function placeInAgenda(scope: Scope, event: Shown, since: number): number {
  return Math.max(spanOfEvent(event, zoneOf(scope)).from, startOfDay(since, zoneOf(scope)));
}

/** When an event ends, if it is under the heading of the day of `at` and has no hours to show there. */
export function untilWords(scope: Scope, event: Shown, at: number): string | false {
  const context = timeContext(scope);
  const { from, to } = spanOfEvent(event, context.zone);
  if (!event.isWholeDay) return from < at && t("until {time}", { time: formatInstant(to, context) });

  return to > startOfDay(at, context.zone, 1) && t("until {time}", { time: formatDay(to - 1, context) });
}

/** Under the heading of the day of `at`. */
export function eventLine(scope: Scope, event: Shown, at: number): Rich {
  const hours = !event.isWholeDay && event.startsAt >= at && `${hoursOf(scope, event)} `;

  return dotted(
    rich(hours, `${EVENT_MARK} ${eventTitle(event, 60)}`),
    untilWords(scope, event, at),
    event.place && oneLine(event.place, 30),
  );
}

export const datedEventLine = (scope: Scope, event: Shown): Rich =>
  dotted(
    `${EVENT_MARK} ${eventTitle(event, 60)}`,
    whenWords(scope, event),
    event.place && oneLine(event.place, 30),
  );

const moreLine = (count: number): string | false => count > 0 && t("…and {count} more", { count });

function timeLeft({ now }: Scope, { startsAt }: Shown): string {
  const minutes = Math.round((startsAt - now) / MINUTE);
  const duration = formatDuration(minutes * MINUTE);
  if (minutes === 0) return t("starting now");

  return minutes > 0 ? t("in {duration}", { duration }) : t("started {duration} ago", { duration });
}

export function eventRingMessage(scope: Scope, rung: EventRow[]): Message {
  // One meeting may be in two calendars.
  const events = [...new Map(rung.map((event) => [`${event.startsAt} ${event.title}`, event])).values()];
  const shown = events.sort((one, other) => one.startsAt - other.startsAt).slice(0, MOST_IN_A_MESSAGE);
  const length = shown.length > 5 ? 60 : 200;

  const blocks = shown.map((event) =>
    lines(
      rich(`${EVENT_MARK} `, bold(eventTitle(event, length))),
      dotted(
        moment(scope, event.startsAt, undefined, capitalised(whenWords(scope, event))),
        timeLeft(scope, event),
      ),
      event.place && `📍 ${oneLine(event.place, length)}`,
    ),
  );
  const buttons = [...new Set(shown.map(({ calendarId }) => calendarId))]
    .flatMap((id) => scope.rows(calendars).get(id) ?? [])
    .map((calendar) =>
      actions.showCalendar.button(`${EVENT_MARK} ${oneLine(calendarName(calendar), 30)}`, calendar.id),
    );

  return message(paragraphs(...blocks, moreLine(events.length - shown.length)), ...inRows(buttons, 2));
}

function changeLine(scope: Scope, was: Shown | null, is: Shown): Rich {
  const values = { title: bold(eventTitle(is, 60)), when: whenWords(scope, is) };
  if (!was) return t.rich("• New: {title}, {when}", values);

  const isMoved = was.startsAt !== is.startsAt || was.isWholeDay !== is.isWholeDay;
  return dotted(
    isMoved ? t.rich("• Moved: {title}, now {when}", values) : t.rich("• Changed: {title}, {when}", values),
    (isMoved || was.endsAt !== is.endsAt) && t("was {when}", { when: whenWords(scope, was) }),
    was.title !== is.title && t("was “{title}”", { title: eventTitle(was, 40) }),
    was.place !== is.place && `📍 ${oneLine(is.place ?? t("no place"), 40)}`,
  );
}

export function newsMessage(
  scope: Scope,
  calendar: Calendar,
  news: { was: Shown | null; is: Shown | null }[],
  others: number,
): Message {
  const shown = news
    .flatMap(({ was, is }) => {
      const event = is ?? was;
      return event ? { was, event, isGone: is === null, at: spanOfEvent(event, zoneOf(scope)).from } : [];
    })
    .sort((one, other) => one.at - other.at)
    .slice(0, MOST_IN_A_MESSAGE)
    .map(({ was, event, isGone }) =>
      isGone
        ? t.rich("• Cancelled: {title}, {when}", {
            title: struck(eventTitle(event, 60)),
            when: whenWords(scope, event),
          })
        : changeLine(scope, was, event),
    );

  return message(
    lines(
      t.rich("📆 {name} has changed", { name: bold(calendarName(calendar)) }),
      ...shown,
      moreLine(news.length + others - shown.length),
    ),
    [actions.showCalendar.button(t("Calendar"), calendar.id)],
  );
}

/** Says what became of a reminder whose event has changed. */
export function followerNotice(scope: Scope, event: EventRow, { item, changeId }: Change<"task">): Message {
  const values = {
    event: bold(eventTitle(event)),
    when: whenWords(scope, event),
    title: oneLine(item.title, 100),
    time: formatInstant(item.dueAt ?? 0, timeContext(scope)),
  };

  if (item.deletedAt !== null) {
    return message(
      t.rich("📆 {event} ({when}) is cancelled, so I deleted your reminder “{title}”.", values),
      [changeId !== null && undo.button(t("Keep the reminder"), changeId)],
    );
  }

  // Until its check ends, a calendar has the zone that it was last read in.
  const isInNewZone = scope.rows(calendars).get(event.calendarId)?.readIn !== zoneOf(scope);
  const moved = isInNewZone
    ? t.rich("📆 In your new time zone, {event} is {when}, so your reminder “{title}” rings {time}.", values)
    : t.rich("📆 {event} is now {when}, so your reminder “{title}” rings {time}.", values);
  const text =
    event.goneAt === null
      ? moved
      : t.rich("📆 {event} ({when}) is cancelled, so your reminder “{title}” next rings {time}.", values);
  return about(item, message(text, [openReminder.button(t("Edit"), item.id)]));
}

/** All the events of a span, for when an agenda has no room for them. */
export function eventsCard(scope: Scope, span: Span, page: number): Message {
  const found = eventsIn(scope, span, PER_PAGE + 1, page * PER_PAGE);
  const placed = found
    .slice(0, PER_PAGE)
    .map((event) => ({ event, at: placeInAgenda(scope, event, span.from) }));
  const days = [...groupBy(placed, ({ at }) => capitalised(formatDay(at, timeContext(scope))))].map(
    ([day, those]) =>
      lines(bold(day), ...those.map(({ event, at }) => rich("• ", eventLine(scope, event, at)))),
  );
  const turn = (text: string, to: number): Button => actions.eventsPage.button(text, span.from, span.to, to);

  return message(days.length > 0 ? paragraphs(...days) : t("No events then."), [
    page > 0 && turn(t("‹ Previous"), page - 1),
    found.length > PER_PAGE && turn(t("Next ›"), page + 1),
  ]);
}

/** The answer to "when is the board call". */
export function namedEventsCard(scope: Scope, events: EventRow[], most = 5): Message {
  const shown = events.slice(0, most);

  return message(
    lines(
      ...shown.map((event) =>
        dotted(datedEventLine(scope, event), event.goneAt !== null && bold(t("cancelled"))),
      ),
      moreLine(events.length - shown.length),
    ),
  );
}
