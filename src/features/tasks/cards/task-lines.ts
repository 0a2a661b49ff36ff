import { bold, type Rich, rich } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { folded, oneLine, plural, wordsIn } from "../../../base/text/words.ts";
import type { Task } from "../../../db/tables.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatDay } from "../../../language/format.ts";
import { PRIORITY_MARKS } from "../../reminders/cards/reminders.ts";
import { daysUntil, formatDue, isOverdue } from "../deadlines.ts";
import { formatWork, type Risk, workLeft } from "../risk.ts";

export const RISK_BADGE = "⚠️ at risk";
export const riskBadge = (): string => t("⚠️ at risk");
const MOST_SUMMED = 5;

/** With its client, unless the title names that. */
export function taskName({ title, client, priority }: Task, length = 80): Rich {
  const isNamed =
    !client || ` ${wordsIn(folded(title)).join(" ")} `.includes(` ${wordsIn(folded(client)).join(" ")} `);

  return rich(
    PRIORITY_MARKS[priority],
    bold(oneLine(title, length)),
    !isNamed && ` (${oneLine(client, 30)})`,
  );
}

export function dueWords(scope: Scope, task: Task): string | null {
  const { dueAt } = task;
  if (dueAt === null) return null;
  if (!isOverdue(scope, task) && dueAt > scope.now) return `due ${formatDue(scope, dueAt)}`;
  if (scope.now - dueAt < 60_000) return "due now";

  const days = -daysUntil(scope, dueAt);
  return days > 1 ? `overdue by ${days} days` : `was due ${formatDue(scope, dueAt)}`;
}

export function pendingWords({ checklist }: Task): string | null {
  const [next, ...later] = checklist.filter(({ done }) => !done);
  if (!next) return checklist.length > 0 ? "all steps done" : null;

  return `${oneLine(next.text, 40)}${later.length > 0 ? ` and ${plural(later.length, "more step")}` : ""} pending`;
}

export function waitingWords(
  scope: Scope,
  { status, waitingFor, waitingSince }: Task,
  withSince = false,
): string | null {
  if (status !== "waiting") return null;

  const since =
    withSince && waitingSince !== null ? ` since ${formatDay(waitingSince, timeContext(scope))}` : "";
  return `waiting${waitingFor ? ` for ${oneLine(waitingFor, 40)}` : ""}${since}`;
}

/** "GB reel due tomorrow, export pending". */
export function taskInContext(
  scope: Scope,
  task: Task,
  ...more: (string | false | null | undefined)[]
): Rich {
  const notes = [dueWords(scope, task), waitingWords(scope, task) ?? pendingWords(task), ...more].filter(
    Boolean,
  );

  return rich(taskName(task), notes.length > 0 && `${task.dueAt === null ? "," : ""} ${notes.join(", ")}`);
}

export function riskSum(scope: Scope, { dueAt, work, workMinutes, minutesLeft }: Risk): string {
  // One more name is no longer than "1 more".
  const named = work.length === MOST_SUMMED + 1 ? work : work.slice(-MOST_SUMMED);
  const others = workMinutes - named.reduce((sum, task) => sum + workLeft(task), 0);
  const terms = [
    ...(others > 0 ? [`${formatWork(others)} (${work.length - named.length} more)`] : []),
    ...named.map((task) => `${formatWork(workLeft(task))} (${oneLine(task.title, 30)})`),
  ];

  const sum = work.length > 1 ? `${terms.join(" + ")} = ` : "";
  const left = minutesLeft === 0 ? "no working time" : `${formatWork(minutesLeft)} of working time`;
  return `${sum}${formatWork(workMinutes)} of work by ${formatDue(scope, dueAt)}, with ${left} left`;
}
