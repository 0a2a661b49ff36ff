// One page of a numbered list, with a button for each row.

import { groupBy } from "../../base/group-by.ts";
import {
  type Button,
  type ButtonRow,
  inRows,
  type Message,
  message,
  type WholeList,
} from "../../base/text/message.ts";
import { bold, dotted, lines, type Part, paragraphs, type Rich, rich } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import { capitalised, oneLine } from "../../base/text/words.ts";
import type { ListRow, ListSubject } from "../../db/shapes/list.ts";
import { isTask } from "../../db/tables.ts";
import { pauseLine } from "../../engine/cards/timing.ts";
import { type Scope, timeContext, zoneOf } from "../../engine/scope.ts";
import { nameOf } from "../../engine/timers/timed.ts";
import * as actions from "../../features/briefing/actions.ts";
import { itemMark } from "../../features/briefing/cards/agenda.ts";
import { comingEntries } from "../../features/briefing/coming.ts";
import { type GroupEntry, groupLine } from "../../features/briefing/from-groups.ts";
import { eventLine } from "../../features/calendars/cards/events.ts";
import { logParts } from "../../features/log/cards/summary.ts";
import { whose } from "../../features/reminders/makers.ts";
import { overdueButtons, triageButton } from "../../features/tasks/cards/overdue-buttons.ts";
import { formatDue } from "../../features/tasks/deadlines.ts";
import { formatDay } from "../../language/format.ts";
import { startOfDay } from "../../time/local.ts";
import type { PlacedEvent } from "./event-rows.ts";
import { allEventsButton, eventPart } from "./event-rows.ts";
import { groupPart } from "./group-rows.ts";
import { emptyWords, heading } from "./headings.ts";
import { datedLine, dayLine, overdueLine } from "./lines.ts";
import { isLong, overdueOf, pageSize, placeAfter, stillAhead } from "./rows.ts";
import { canFinish, type Shown, standingOf } from "./standing.ts";
import type { List } from "./stored.ts";

// Telegram takes 4,096 characters, and a page must be one message for its buttons to edit it.
const ROOM = 3900;
const SHORT_LINE = 115;
const MOST_TICKS = 10;
const MOST_NAMED_AHEAD = 5;
const MOST_COUNTED = 30;

/** The page that holds the row at `place`. */
export function listCard(scope: Scope, list: List, place = 0): Message {
  const { id, subject, rows, parentId } = list;
  const size = pageSize(subject);
  const start = Math.floor(Math.min(place, Math.max(0, rows.length - 1)) / size) * size;
  const end = start + size;
  const shown = rows.slice(start, end).flatMap((row, index): Shown | [] => {
    const standing = standingOf(scope, row);
    return standing ? { ...standing, place: start + index } : [];
  });

  const hasNext = end < rows.length || list.hasMore;
  const pile = start === 0 || subject.of === "overdue" ? overduePile(scope, list, shown) : null;
  const ahead = hasNext && importantAhead(scope, list, end);
  const later = hasNext && start === 0 && laterDays(scope, list, end);
  const [only, other] = new Map(shown.map(({ row, item }) => [`${row.kind} ${row.id}`, item])).values();
  const task = only && !other && "title" in only ? only : undefined;
  const log = subject.of === "record" && task ? logParts(scope, task) : undefined;
  const groups = groupPart(scope, list, start, end);
  const calendar = eventPart(scope, list, start, end);
  const listed = [...shown.map(({ row }) => row), ...groups.entries];
  const isCut = (count: number): boolean => calendar.hasMore || count < calendar.events.length;

  const draw = (length: number, count: number): Rich =>
    paragraphs(
      subject.of === "agenda" && pauseLine(scope),
      heading(scope, subject, shown),
      ...sections(scope, subject, shown, groups.entries, calendar.events.slice(0, count), length, pile?.line),
      isCut(count) && t("…and more events"),
      ahead,
      later,
      log?.summary,
      calendar.events.length === 0 &&
        listed.every(({ as }) => as === "overdue") &&
        emptyWords(scope, subject, listed.length > 0),
      groups.note,
    );

  // Lines are shortened first, and then events make room.
  let count = calendar.events.length;
  let text = draw(Infinity, count);
  if (text.text.length > ROOM) text = draw(SHORT_LINE, count);
  while (text.text.length > ROOM && count > 0) {
    count = Math.max(0, count - 5);
    text = draw(SHORT_LINE, count);
  }

  return {
    ...message(
      text,
      ...rowButtons(scope, list, shown),
      ...inRows(groups.ticks, 2),
      ...(pile?.buttons ?? []),
      [isCut(count) && allEventsButton(calendar)],
      [
        start > 0 && actions.listPage.button(t("‹ Previous"), id, start - size),
        start === 0 && parentId !== undefined && actions.listPage.button(t("‹ Back"), parentId, 0),
        log?.summary && log.button,
        hasNext && actions.listPage.button(t("Next ›"), id, end),
      ],
    ),
    about: task && groups.entries.length === 0 ? { kind: "task", id: task.id } : undefined,
    numbered: numbersOf(scope, shown, hasNext || start > 0 || pile?.line ? wholeOf(subject) : undefined),
  };
}

function wholeOf(subject: ListSubject): WholeList {
  return subject.of === "overdue" ? { state: "overdue", of: subject.only && `${subject.only}s` } : {};
}

/** For "/done 1 2". */
export function numbersOf({ userId }: Scope, shown: Shown[], more?: WholeList): Message["numbered"] {
  const rows = shown.flatMap(({ row, run, place }) =>
    row.kind === "task" ? { number: place + 1, taskId: row.id, runId: run?.id, at: row.at ?? undefined } : [],
  );

  return { userId, rows, more };
}

function sections(
  scope: Scope,
  subject: ListSubject,
  shown: Shown[],
  ofGroups: GroupEntry[],
  events: PlacedEvent[],
  length: number,
  moreOverdue: Part,
): Rich[] {
  const isDated = subject.of === "items" || subject.of === "record";
  const named = shown.flatMap(({ item }) => ("title" in item ? item : []));

  const lineOf = (standing: Shown): Rich => {
    const { item, row, place } = standing;
    const pending = subject.of === "record" && (isTask(item) ? t("not done yet") : t("not due yet"));
    const line = isDated
      ? datedLine(scope, standing, pending)
      : row.as === "overdue"
        ? overdueLine(scope, standing)
        : dayLine(scope, standing, isLaterInWeek(scope, subject, row) ? subject.span.to : undefined);

    return dotted(
      rich(`${place + 1}. `, line.text.length > length ? oneLine(line.text, length) : line),
      "title" in item && whose(scope, item, named, standing.run?.scheduledAt ?? row.at),
    );
  };
  const titleOf = ({ row }: { row: Pick<ListRow, "as" | "at"> }): string => {
    if (isDated) return "";
    return row.as === "overdue" ? t("Overdue") : capitalised(formatDay(row.at ?? 0, timeContext(scope)));
  };

  const all = [
    ...events.map(({ event, at }) => ({
      row: { as: undefined, at },
      line: rich("• ", eventLine(scope, event, at)),
    })),
    ...shown.map((standing) => ({ row: standing.row, line: lineOf(standing) })),
    ...ofGroups.map((entry) => ({
      row: { as: entry.as, at: entry.shownAt },
      line: rich("• ", groupLine(scope, entry)),
    })),
  ];
  const rank = ({ row }: (typeof all)[number]): number => (row.as === "overdue" ? 0 : (row.at ?? 0));
  // What has passed is listed from the newest back.
  const direction = subject.of === "past" ? -1 : 1;
  if (ofGroups.length + events.length > 0) all.sort((one, other) => direction * (rank(one) - rank(other)));

  return [...groupBy(all, titleOf)].map(([title, those]) =>
    lines(
      title !== "" && bold(title),
      ...those.map(({ line }) => line),
      those[0]?.row.as === "overdue" && moreOverdue,
    ),
  );
}

/** What is overdue and not on the page, with the buttons that deal with it. */
function overduePile(
  scope: Scope,
  { id, subject }: List,
  shown: Shown[],
): { line: Part; buttons: ButtonRow[] } | null {
  if (subject.of === "overdue") {
    const { only } = subject;
    const count = only === "reminder" ? 0 : overdueOf(scope, only).length;

    return { line: null, buttons: overdueButtons(scope, count, only ? "tasks" : "all") };
  }
  if (subject.of !== "agenda" || subject.span.from > scope.now) return null;

  const all = overdueOf(scope, subject.only);
  const others = all.filter(
    ({ id, runId }) =>
      !shown.some(({ row }) => row.as === "overdue" && row.id === id && (row.runId ?? null) === runId),
  );
  const [count, important] = [others.length, others.filter(({ isImportant }) => isImportant).length];
  const more =
    important > 0
      ? t("…and {count} more, {important} of high priority", { count, important })
      : t("…and {count} more", { count });

  return {
    line: count > 0 && more,
    buttons: [
      [
        count > 0 && actions.listOverdue.button(t("{count} overdue ›", { count: all.length }), id),
        subject.withOverdue === true && triageButton(all.length),
      ],
    ],
  };
}

/** Where today alone fills the first page of a week, this says how much each other day holds. */
function laterDays(scope: Scope, { subject, rows }: List, end: number): Part {
  const day = (ahead: number): number => startOfDay(scope.now, zoneOf(scope), ahead);
  if (subject.of !== "agenda" || subject.span.to > day(8) || (rows[end - 1]?.at ?? 0) >= day(1)) return null;

  const counts = [1, 2, 3, 4, 5, 6, 7]
    .filter((ahead) => day(ahead) < subject.span.to)
    .map((ahead) => {
      const span = { from: day(ahead), to: day(ahead + 1) };
      const { length } = comingEntries(scope, span, { limit: MOST_COUNTED + 1, only: subject.only });
      const name = capitalised(formatDay(span.from, timeContext(scope)));

      return length > 0 && `${name}: ${length > MOST_COUNTED ? `${MOST_COUNTED}+` : length}`;
    });

  return counts.some(Boolean) && dotted(...counts);
}

/** Names what has high priority on the later pages, each at its first time there. */
function importantAhead(scope: Scope, { subject, rows }: List, end: number): Part {
  if (subject.of !== "agenda") return null;

  const selection = {
    after: placeAfter(rows.slice(0, end)),
    limit: 20,
    only: subject.only,
    isImportant: true,
  };
  const entries = comingEntries(scope, stillAhead(scope, subject.span), selection);
  const named = [...groupBy(entries, ({ item }) => item.id).values()]
    .slice(0, MOST_NAMED_AHEAD)
    .flatMap((own) => own.slice(0, 1))
    .map(({ item, at }) => dotted(`${itemMark(item)}${oneLine(nameOf(item), 40)}`, formatDue(scope, at)));

  return named.length > 0 && lines(t("…and more, including:"), ...named);
}

/** In an agenda of several days, the rows after today are read more than acted on: they fold, and have no ✓. */
function isLaterInWeek(
  scope: Scope,
  subject: ListSubject,
  { at }: ListRow,
): subject is Extract<ListSubject, { of: "agenda" }> {
  return (
    subject.of === "agenda" && isLong(subject.span) && (at ?? 0) >= startOfDay(scope.now, zoneOf(scope), 1)
  );
}

/** Done is one press, and Undo then takes its place. A row's number opens all else. */
function rowButtons(scope: Scope, { id, subject }: List, shown: Shown[]): ButtonRow[] {
  const ticks = shown.flatMap((standing): Button | [] => {
    const { place, bulkId } = standing;
    if (bulkId !== undefined) return actions.listUndo.button(`↩ ${place + 1}`, id, place);

    return canFinish(standing) && !isLaterInWeek(scope, subject, standing.row)
      ? actions.listTick.button(`✓ ${place + 1}`, id, place)
      : [];
  });
  const numbers = shown.map(({ place }) => actions.listOpen.button(String(place + 1), id, place));
  const kept = ticks.filter(({ text }, index) => index < MOST_TICKS || text.startsWith("↩"));

  return [
    ...inRows(kept, 5),
    ...inRows(subject.of === "finished" ? [] : numbers, numbers.length > 10 ? 7 : 5),
  ];
}
