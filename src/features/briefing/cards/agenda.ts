import { dotted, type Rich, rich } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { isTask, type Task } from "../../../db/tables.ts";
import { type Scope, timeContext, zoneOf } from "../../../engine/scope.ts";
import type { Coming } from "../../../engine/timers/forecast.ts";
import { nameOf, type Timed } from "../../../engine/timers/timed.ts";
import { formatInstant, formatTime } from "../../../language/format.ts";
import { describeTiming } from "../../../language/index.ts";
import { repeats } from "../../../time/occurrences.ts";
import { isWholeDay } from "../../../time/whole-day.ts";
import { crossingMark } from "../../agreements/cards/lines.ts";
import { PRIORITY_MARKS } from "../../reminders/cards/reminders.ts";
import { standingWords, taskName } from "../../tasks/cards/task-lines.ts";
import { formatDue, withoutEndOfDay } from "../../tasks/deadlines.ts";
import { type AgendaEntry, MANY } from "../coming.ts";

export function itemMark(item: Timed): string {
  if (!("title" in item)) return "jobType" in item ? "🗓 " : "⚡ ";

  return `${item.kind === "reminder" ? "" : "📌 "}${PRIORITY_MARKS[item.priority]}`;
}

export const moreTimes = ({ more }: AgendaEntry): string | null => furtherTimes(more);

export function furtherTimes(length: number): string | null {
  if (length === 0) return null;

  return length < MANY
    ? t("and {length, plural, one {# more time} other {# more times}}", { length })
    : t("and many more times");
}

/** A repeat starts afresh after its current deadline, so the later ones have no progress to show. */
export function progressWords(scope: Scope, task: Task, dueAt: number): string | null {
  return dueAt === task.dueAt ? standingWords(scope, task) : null;
}

/** `more` is how many further times the line stands for. */
export function entryLine(scope: Scope, { item, at, delayedBy }: Coming, more: number): Rich {
  const time = `${formatTime(at, timeContext(scope))} `;

  if (isTask(item)) {
    const note = progressWords(scope, item, at);

    return dotted(
      rich(!isWholeDay(at, zoneOf(scope)) && time, "📌 ", taskName(item), note && `, ${note}`),
      furtherTimes(more),
    );
  }

  return dotted(
    `${time}${delayedBy === "snooze" ? "💤 " : ""}${itemMark(item)}${oneLine(nameOf(item), 80)}`,
    "title" in item && crossingMark(scope, item),
    delayedBy === "pause" && t("held by the pause"),
    furtherTimes(more),
  );
}

/** One line of plain text with its day, for a list that has no day headings. A repeat has one line, with its rule. */
export function upcomingLine(scope: Scope, item: Task, at: number): string {
  const line = isTask(item)
    ? `${formatDue(scope, at)} ${taskName(item).text}`
    : `${formatInstant(at, timeContext(scope))} ${PRIORITY_MARKS[item.priority]}${oneLine(item.title, 80)}`;
  if (!repeats(item.timing)) return line;

  const context = timeContext(scope, item);
  const rule = describeTiming(item.timing, context);

  return `${line} · 🔁 ${oneLine(isTask(item) ? withoutEndOfDay(rule, [item.timing], context) : rule, 80)}`;
}
