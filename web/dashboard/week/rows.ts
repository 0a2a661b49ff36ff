import { html } from "hono/html";
import { t } from "../../../src/base/text/t.ts";
import { oneLine } from "../../../src/base/text/words.ts";
import { dayOf } from "../../../src/chat/bulk/one.ts";
import { isSeries } from "../../../src/chat/edits/item.ts";
import type { EventRow, Run, Task } from "../../../src/db/tables.ts";
import { calendars } from "../../../src/db/tables.ts";
import { rangAt } from "../../../src/engine/runs/occurrence.ts";
import { type Scope, timeContext, zoneOf } from "../../../src/engine/scope.ts";
import { kindOf, nameOf } from "../../../src/engine/timers/timed.ts";
import { crossingMark } from "../../../src/features/agreements/cards/lines.ts";
import { type AgendaEntry, isImportant } from "../../../src/features/briefing/agenda.ts";
import { moreTimes, progressWords } from "../../../src/features/briefing/cards/agenda.ts";
import { untilWords } from "../../../src/features/calendars/cards/events.ts";
import { calendarName, eventTitle } from "../../../src/features/calendars/events.ts";
import { forWhom } from "../../../src/features/people/cards.ts";
import { missedWords } from "../../../src/features/reminders/cards/rings.ts";
import { dueWords, taskName } from "../../../src/features/tasks/cards/task-lines.ts";
import { formatInstant, formatTime } from "../../../src/language/format.ts";
import { startOfDay } from "../../../src/time/local.ts";
import { nextOccurrence, repeats } from "../../../src/time/occurrences.ts";
import { DAY } from "../../../src/time/units.ts";
import { isWholeDay } from "../../../src/time/whole-day.ts";
import type { Html } from "../layout.ts";
import { type Kind, mark } from "./chart.ts";
import { type Button, editLink, rowButtons, rowId, rowTick } from "./controls.ts";
import type { Slot } from "./slots.ts";

export interface Row {
  kind: Kind;
  time: string;
  name: string | Html;
  notes: (string | false | null | undefined)[];
  /** A schedule or rule has none, and is changed on its own page. */
  slot?: Slot;
  /** The buttons that would do nothing for it. */
  without?: Button[];
}

export function drawRow({ kind, time, name, notes, slot, without = [] }: Row, place: string): Html {
  const spans = notes
    .filter(Boolean)
    .map((note, index) => html`${index > 0 && " · "}<span dir="auto">${note}</span>`);

  return html`<li>
    <div class="what" ${slot && html`id="${rowId(slot)}"`}>
      <span class="time">${time}</span>${mark(kind)}
      <div><strong dir="auto">${slot && typeof name === "string" ? editLink(slot, name) : name}</strong><small>${spans}</small></div>
    </div>
    ${slot && [rowTick(slot), rowButtons(slot, place, without)]}
  </li>`;
}

export function entryRow(scope: Scope, entry: AgendaEntry): Row {
  const { item, at, delayedBy } = entry;
  const time = formatTime(at, timeContext(scope));
  const name = oneLine(nameOf(item), 160);
  const more = moreTimes(entry);

  if (!("title" in item)) {
    const kind = kindOf(item);
    const link = html`<a href="/${kind}s/${item.id}">${name}</a>`;

    return { kind: "schedule", time, name: link, notes: [t(kind === "rule" ? "Rule" : "Schedule"), more] };
  }

  const acting = { slot: { id: item.id, at }, without: idleButtons(scope, entry, item) };
  const repeat = repeats(item.timing) && t("repeats");

  if (item.kind === "task") {
    return {
      kind: "deadline",
      time: isWholeDay(at, zoneOf(scope)) ? t("All day") : time,
      name: taskName(item, 160).text,
      notes: [t("Deadline"), forWhom(scope, item, at), repeat, progressWords(scope, item, at), more],
      ...acting,
    };
  }

  const delay = delayedBy && { snooze: t("snoozed"), pause: t("held by the pause") }[delayedBy];
  const notes = [
    t("Reminder"),
    forWhom(scope, item, at),
    crossingMark(scope, item),
    repeat,
    delay,
    isImportant(item) && t("important"),
    more,
  ];

  return { kind: "reminder", time, name, notes, ...acting };
}

/** A time of a repeat is not offered a day that has another of its times, or lies beyond one. */
function idleButtons(
  scope: Scope,
  { at, delayedBy }: Pick<AgendaEntry, "at" | "delayedBy">,
  item: Task,
): Button[] {
  const zone = zoneOf(scope);
  const isRepeat = isSeries(item);
  const isNext = !isRepeat || delayedBy === "snooze" || at <= (item.dueAt ?? at);
  const following =
    (isRepeat && nextOccurrence(item.timing, zoneOf(scope, item), Math.max(at, scope.now))) || Infinity;

  const days = (["today", "tomorrow", "week"] as const).filter((day) => {
    const end = dayOf(scope, day);

    const isThere = at >= Math.max(scope.now, startOfDay(end, zone)) && (at <= end || day === "week");

    return isThere || (end < at ? !isNext : following <= end);
  });

  return isNext || at <= dayOf(scope, "today") ? days : ["done", ...days];
}

export function overdueRow(scope: Scope, { item, origin }: { item: Task; origin?: Run }): Row {
  const time = t("Open");

  if (!origin) {
    const at = item.dueAt ?? 0;
    const notes = [t("Deadline"), forWhom(scope, item), dueWords(scope, item)];

    return {
      kind: "deadline",
      time,
      name: taskName(item, 160).text,
      notes,
      slot: { id: item.id, at },
      without: idleButtons(scope, { at }, item),
    };
  }

  return {
    kind: "reminder",
    time,
    name: oneLine(item.title, 160),
    notes: [
      t("Reminder"),
      forWhom(scope, item, origin.scheduledAt),
      crossingMark(scope, item),
      t("rang {time}", { time: formatInstant(rangAt(origin), timeContext(scope)) }),
      isImportant(item) && t("important"),
      missedWords(scope, { task: item, origin }),
    ],
    slot: { id: item.id, at: origin.scheduledAt, runId: origin.id },
    without: idleButtons(scope, { at: origin.scheduledAt }, item),
  };
}

/** `at` is its place in the day. An event is changed in its own calendar, so it has no buttons. */
export function eventRow(scope: Scope, event: EventRow, at: number): Row {
  const context = timeContext(scope);
  const calendar = scope.rows(calendars).get(event.calendarId);
  const startsToday = !event.isWholeDay && event.startsAt >= at;
  const end = (event.endsAt - at < DAY ? formatTime : formatInstant)(event.endsAt, context);

  return {
    kind: "event",
    time: startsToday ? formatTime(at, context) : t("All day"),
    name: eventTitle(event, 160),
    notes: [
      calendar && calendarName(calendar),
      startsToday ? event.endsAt > at && t("until {time}", { time: end }) : untilWords(scope, event, at),
      event.place,
    ],
  };
}
