// A repeat's record in a line or two, for its card and for answers about it.
import type { Button } from "../../../base/text/message.ts";
import { lines, type Rich } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { capitalised } from "../../../base/text/words.ts";
import type { Task } from "../../../db/tables.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatDay, formatWallDate, weekdayShort } from "../../../language/format.ts";
import { DAY } from "../../../time/units.ts";
import { toWall } from "../../../time/wall.ts";
import { openLog } from "../actions.ts";
import {
  type Day,
  daysOf,
  type Entry,
  entriesOf,
  OUTCOMES,
  type Outcome,
  streakOf,
  totalsOf,
} from "../entries.ts";

export const MARKS: Record<Outcome, string> = { done: "✅", skipped: "⏭", missed: "❌", open: "⏳" };

/** A day with more times than this is counted, and not listed. */
export const MOST_IN_A_DAY = 6;
const DAYS_SHOWN = 5;

export function totalsWords(entries: Entry[]): string {
  const totals = totalsOf(entries);

  return OUTCOMES.filter((outcome) => totals[outcome] > 0)
    .map((outcome) =>
      t(
        "{outcome, select, done {{count, number} done} skipped {{count, number} skipped} missed {{count, number} missed} other {{count, number} open}}",
        { outcome, count: totals[outcome] },
      ),
    )
    .join(" · ");
}

export function streakLine(scope: Scope, task: Task, entries: Entry[]): string | null {
  const streak = streakOf(entries);
  const first = streak.at(-1);
  if (!first || streak.length < 2) return null;

  const day = formatDay(first.at, timeContext(scope, task));
  return t("🔥 {count, number} in a row, since {day}", { count: streak.length, day });
}

function dayMarks(scope: Scope, task: Task, { start, entries }: Day): string {
  const context = timeContext(scope, task);
  const wall = toWall(start, context.zone);
  const isThisWeek = start <= scope.now && scope.now - start < 7 * DAY;
  const marks =
    entries.length > MOST_IN_A_DAY
      ? `${MARKS.done}${totalsOf(entries).done}/${entries.length}`
      : entries.map(({ outcome }) => MARKS[outcome]).join("");
  const name = isThisWeek ? weekdayShort(new Date(wall).getUTCDay()) : formatWallDate(wall, context);

  // A line must not break between a day and its marks.
  return `${capitalised(name)} ${marks}`.replaceAll(" ", "\u00a0");
}

/** Null until one has been answered, since many never press Done on a repeat and need no row of misses. */
function summaryLines(scope: Scope, task: Task, entries = entriesOf(scope, task)): Rich | null {
  if (!entries.some(({ outcome, answeredAt }) => outcome === "done" || answeredAt !== null)) return null;

  const days = daysOf(scope, task, entries, DAYS_SHOWN).reverse();
  return lines(days.map((day) => dayMarks(scope, task, day)).join(" · "), streakLine(scope, task, entries));
}

/** What a card adds about the item's past. */
export function logParts(scope: Scope, task: Task): { summary: Rich | null; button: Button | false } {
  const entries = entriesOf(scope, task);

  return {
    summary: summaryLines(scope, task, entries),
    button: entries.length > 0 && openLog.button(t("📒 Log"), task.id, 0),
  };
}

/** For a list of all repeats. */
export function glance(scope: Scope, task: Task): Rich | string {
  if (task.sentTo) return t("{name} answers it", { name: task.sentTo.name });

  return summaryLines(scope, task) ?? t("No answers yet");
}
