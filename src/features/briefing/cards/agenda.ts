import { type Message, message } from "../../../base/text/message.ts";
import { bold, dotted, lines, type Part, paragraphs, type Rich, rich } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { capitalised, oneLine } from "../../../base/text/words.ts";
import { isTask, type Task } from "../../../db/tables.ts";
import { pauseLine } from "../../../engine/cards/timing.ts";
import { type Scope, timeContext, zoneOf } from "../../../engine/scope.ts";
import { nameOf, type Timed } from "../../../engine/timers/timed.ts";
import { formatDay, formatInstant, formatTime } from "../../../language/format.ts";
import { isWholeDay } from "../../../time/whole-day.ts";
import { PRIORITY_MARKS } from "../../reminders/cards/reminders.ts";
import { standingWords, taskName } from "../../tasks/cards/task-lines.ts";
import { formatDue } from "../../tasks/deadlines.ts";
import { agendaPage } from "../actions.ts";
import { type AgendaEntry, getAgenda, isImportant, MOST_COUNTED } from "../agenda.ts";
import { type AgendaView, overduePart } from "./overdue.ts";

export type { AgendaView };

// A page is one message, so that its buttons can edit it. ROOM is in characters, and leaves some for the
// days' headings and for what is named of the later pages.
const ROOM = 2900;
const MOST_PER_PAGE = 50;
const MOST_NAMED_AHEAD = 10;

export function agendaCard(scope: Scope, view: AgendaView): Message {
  const { days, overdueFrom } = view;
  const agenda = getAgenda(scope, { days });
  const { entries } = agenda;

  const from = view.from < entries.length ? view.from : 0;
  const overdue = overduePart(scope, agenda, { ...view, from });
  const room = ROOM - (overdue?.text.text.length ?? 0);
  const end = from + countFitting(scope, entries.slice(from), room);
  const previous = from - countFitting(scope, entries.slice(0, from).reverse(), room);

  return message(
    paragraphs(
      pauseLine(scope),
      overdue?.text,
      ...daySections(scope, entries.slice(from, end)),
      laterLines(scope, entries.slice(end)),
      entries.length === 0 &&
        (days === 1
          ? t("Nothing more today. Try “remind me at 6pm to call Dana”.")
          : t("Nothing in the next 7 days. Try “remind me at 6pm to call Dana”.")),
    ),
    ...(overdue?.buttons ?? []),
    [
      from > 0 && agendaPage.button(t("‹ Earlier"), days, overdueFrom, previous),
      end < entries.length && agendaPage.button(t("Later ›"), days, overdueFrom, end),
    ],
  );
}

function countFitting(scope: Scope, entries: AgendaEntry[], room: number): number {
  let used = 0;

  return entries.slice(0, MOST_PER_PAGE).filter((entry, index) => {
    used += entryLine(scope, entry).text.length + 1;

    return index === 0 || used <= room;
  }).length;
}

function daySections(scope: Scope, entries: AgendaEntry[]): Rich[] {
  const days = entries.map(({ at }) => formatDay(at, timeContext(scope)));

  return [...new Set(days)].map((day) =>
    lines(
      bold(capitalised(day)),
      ...entries.map((entry, index) => days[index] === day && entryLine(scope, entry)),
    ),
  );
}

/** Names what has high priority on the later pages, each at its first time there. */
function laterLines(scope: Scope, later: AgendaEntry[]): Part {
  const important = new Map<number, AgendaEntry>();
  for (const entry of later) {
    if (isImportant(entry.item) && !important.has(entry.item.id)) important.set(entry.item.id, entry);
  }
  if (important.size === 0) return later.length > 0 && t("…and {count} more", { count: later.length });

  const unnamed = important.size - MOST_NAMED_AHEAD;
  return lines(
    t("…and {count} more, including:", { count: later.length }),
    ...[...important.values()]
      .slice(0, MOST_NAMED_AHEAD)
      .map(({ item, at }) => dotted(`${itemMark(item)}${oneLine(nameOf(item), 40)}`, formatDue(scope, at))),
    unnamed > 0 && t("…and {count} more of high priority", { count: unnamed }),
  );
}

export function itemMark(item: Timed): string {
  if (!("title" in item)) return "jobType" in item ? "🗓 " : "⚡ ";

  return `${item.kind === "reminder" ? "" : "📌 "}${PRIORITY_MARKS[item.priority]}`;
}

export function moreTimes({ later: { length } }: AgendaEntry): string | null {
  if (length === 0) return null;

  return length < MOST_COUNTED - 1
    ? t("and {length, plural, one {# more time} other {# more times}}", { length })
    : t("and many more times");
}

/** A repeat starts afresh after its current deadline, so the later ones have no progress to show. */
export function progressWords(scope: Scope, task: Task, dueAt: number): string | null {
  return dueAt === task.dueAt ? standingWords(scope, task) : null;
}

export function entryLine(scope: Scope, entry: AgendaEntry): Rich {
  const { item, at, delayedBy } = entry;
  const time = `${formatTime(at, timeContext(scope))} `;

  if (isTask(item)) {
    const note = progressWords(scope, item, at);

    return dotted(
      rich(!isWholeDay(at, zoneOf(scope)) && time, "📌 ", taskName(item), note && `, ${note}`),
      moreTimes(entry),
    );
  }

  return dotted(
    `${time}${delayedBy === "snooze" ? "💤 " : ""}${itemMark(item)}${oneLine(nameOf(item), 80)}`,
    delayedBy === "pause" && t("held by the pause"),
    moreTimes(entry),
  );
}

/** One line of plain text with its day, for a list that has no day headings. */
export function upcomingLine(scope: Scope, item: Task, at: number): string {
  return isTask(item)
    ? `${formatDue(scope, at)} ${taskName(item).text}`
    : `${formatInstant(at, timeContext(scope))} ${PRIORITY_MARKS[item.priority]}${oneLine(item.title, 80)}`;
}
