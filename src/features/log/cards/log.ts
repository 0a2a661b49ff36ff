import { inRows, type Message, message } from "../../../base/text/message.ts";
import {
  bold,
  dotted,
  italic,
  lines,
  type Part,
  paragraphs,
  type Rich,
  rich,
} from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { capitalised, oneLine } from "../../../base/text/words.ts";
import { isTask, type Task } from "../../../db/tables.ts";
import { slotWords } from "../../../engine/cards/breaks.ts";
import { listingOf, PAGE_SIZE } from "../../../engine/cards/paging.ts";
import { nextLabel } from "../../../engine/cards/timing.ts";
import { longMap } from "../../../engine/patience.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatDay, formatTime } from "../../../language/format.ts";
import { localDate } from "../../../time/local.ts";
import { DAY } from "../../../time/units.ts";
import { outcomeLines } from "../../agreements/cards/lines.ts";
import * as actions from "../actions.ts";
import { type Day, daysOf, type Entry, entriesOf } from "../entries.ts";
import { stockLine } from "./stock.ts";
import { glance, MARKS, MOST_IN_A_DAY, streakLine, totalsWords } from "./summary.ts";
import { whoAnswered } from "./who.ts";

const DAYS_PER_PAGE = 7;
const DAYS_PER_BUSY_PAGE = 4;
const DAYS_TOTALLED = 30;
const MOST_BUTTONS = 8;

/** The bot knows when Done was pressed, which on another day is not when the dose was taken. */
export function entryWords(scope: Scope, task: Task, entry: Entry): string {
  const { at, outcome, answeredAt } = entry;
  if (outcome === "open") return t("not confirmed yet");
  if (outcome === "missed") return t("missed (not confirmed)");

  const name = whoAnswered(scope, entry);
  const what = name
    ? t("{outcome, select, done {done} other {skipped}} by {name}", { outcome, name })
    : t("{outcome, select, done {done} other {skipped}}", { outcome });
  if (answeredAt === null) return what;

  const context = timeContext(scope, task);
  const time = formatTime(answeredAt, context);

  return localDate(answeredAt, context.zone) === localDate(at, context.zone)
    ? t("{what} at {time}", { what, time })
    : t("{what}, marked {day} {time}", { what, day: formatDay(answeredAt, context), time });
}

function dayLines(scope: Scope, task: Task, { start, entries }: Day, hasHours: boolean): Rich {
  const context = timeContext(scope, task);
  const day = capitalised(formatDay(start, context));
  if (entries.length > MOST_IN_A_DAY) return dotted(bold(day), totalsWords(entries));

  const line = (entry: Entry): Rich =>
    dotted(
      `${MARKS[entry.outcome]} ${hasHours ? formatTime(entry.at, context) : day}`,
      entryWords(scope, task, entry),
    );

  return lines(hasHours && bold(day), ...entries.map(line));
}

function nextLine(scope: Scope, task: Task): Part {
  if (task.status === "done") return t("It has ended.");

  const next = isTask(task)
    ? task.dueAt !== null && slotWords(scope, task, task.dueAt)
    : nextLabel(scope, task);
  return next && t("Next: {next}", { next });
}

export const canBePutRight = ({ outcome }: Entry): boolean => outcome === "missed" || outcome === "open";

/** A page of days. `marked` is the run that a press on it has just put right. */
export function logCard(scope: Scope, task: Task, offset = 0, marked?: number): Message {
  const entries = entriesOf(scope, task);
  const week = daysOf(scope, task, entries.slice(offset), DAYS_PER_PAGE);
  const hasHours = week.some((day) => day.entries.length > 1);
  const days = hasHours ? week.slice(0, DAYS_PER_BUSY_PAGE) : week;
  const shown = days.flatMap((day) => day.entries.toReversed());
  const recent = entries.filter(({ at }) => at > scope.now - DAYS_TOTALLED * DAY);

  const corrections = shown
    .filter((entry) => canBePutRight(entry) || entry.runId === marked)
    .slice(0, MOST_BUTTONS)
    .map(({ runId, at }) => {
      const time = hasHours ? slotWords(scope, task, at) : formatDay(at, timeContext(scope, task));

      return runId === marked
        ? actions.logUndo.button(t("Undo {time}", { time }), runId, offset)
        : actions.logDone.button(`✓ ${time}`, runId, offset);
    });

  // A reminder for someone else is answered in their chat.
  const sent = outcomeLines(scope, task);
  const text = paragraphs(
    lines(
      rich("📒 ", bold(oneLine(task.title, 200))),
      streakLine(scope, task, entries),
      recent.length > 0 &&
        t("Last {count} days: {totals}", { count: DAYS_TOTALLED, totals: totalsWords(recent) }),
      stockLine(scope, task),
      nextLine(scope, task),
    ),
    days.length > 0
      ? lines(...days.map((day) => dayLines(scope, task, day, hasHours)))
      : sent.length > 0
        ? lines(...sent)
        : t("Nothing is on record yet."),
    shown.some(canBePutRight) && italic(t("Done, but not pressed? Put it right here.")),
  );
  const end = offset + shown.length;

  return {
    ...message(text, ...inRows(corrections, 2), [
      end < entries.length && actions.openLog.button(t("‹ Earlier"), task.id, end),
      offset > 0 && actions.openLog.button(t("Latest"), task.id, 0),
      actions.logsPage.button(t("All logs"), 0),
    ]),
    about: { kind: "task", id: task.id },
  };
}

/** With `isAll` false they are those that some words fit, and have no further pages. */
export function logList(scope: Scope, items: Task[], page: number, isAll = true): Message {
  if (items.length === 0)
    return message(
      t("Nothing repeats yet. Try “every day at 8am take the tablet”, and /log shows how it goes."),
    );

  const { shown, offset, total } = listingOf(items, page);
  const blocks = longMap(scope, shown, (task) =>
    lines(bold(oneLine(task.title, 80)), glance(scope, task), stockLine(scope, task)),
  );
  const at = offset / PAGE_SIZE;

  return message(
    paragraphs(t("📒 Log"), ...blocks, italic(t("✅ done · ⏭ skipped · ❌ missed · ⏳ open"))),
    ...inRows(
      shown.map(({ id, title }) => actions.openLog.button(oneLine(title, 24), id, 0)),
      2,
    ),
    [
      at > 0 && actions.logsPage.button(t("‹ Previous"), at - 1),
      isAll && offset + PAGE_SIZE < total && actions.logsPage.button(t("Next ›"), at + 1),
    ],
  );
}
