// Which open tasks some typed words mean.

import { folded, wordsIn } from "../../base/text/words.ts";
import { type Task, tasks } from "../../db/tables.ts";
import type { Scope } from "../../engine/scope.ts";
import { ACTIVE, daysUntil, isOverdue } from "./deadlines.ts";
import { risksOf } from "./risk.ts";

const DAYS: Record<string, [first: number, last: number]> = { today: [0, 0], tomorrow: [1, 1], week: [0, 6] };
const FILLERS = ["the", "a", "an", "my", "for", "task", "it", "that", "this"];

/** Null unless the words are "overdue", "at risk", "today", "tomorrow" or "this week". */
export function tasksByDeadline(scope: Scope, typed: string): { label: string; ids: number[] } | null {
  const words = folded(typed).replace(/^(?:due )?(?:this )?|[.?!]$/g, "");
  if (/^(?:at[ -])?risk$/.test(words)) return { label: "at risk", ids: [...risksOf(scope).keys()] };

  const where = (fits: (task: Task) => boolean): number[] =>
    scope
      .rows(tasks)
      .all(ACTIVE)
      .filter(fits)
      .map(({ id }) => id);
  if (words === "overdue") return { label: words, ids: where((task) => isOverdue(scope, task)) };

  const span = Object.hasOwn(DAYS, words) ? DAYS[words] : undefined;
  if (!span) return null;

  return {
    label: words === "week" ? "due in the next seven days" : `due ${words}`,
    ids: where(
      ({ dueAt }) =>
        dueAt !== null && daysUntil(scope, dueAt) >= span[0] && daysUntil(scope, dueAt) <= span[1],
    ),
  };
}

/** Those with just this title, or else those that have every word in their title or client. */
export function tasksNamed(scope: Scope, typed: string): Task[] {
  const telling = (text: string): string[] => wordsIn(folded(text)).filter((word) => !FILLERS.includes(word));
  const wanted = telling(typed);
  if (wanted.length === 0) return [];

  const fitting = scope
    .rows(tasks)
    .all(ACTIVE, { orderBy: [tasks.dueAt, tasks.id] })
    .filter(({ title, client }) => {
      const own = telling(`${title} ${client ?? ""}`);

      return wanted.every((word) => own.includes(word));
    });
  const exact = fitting.filter(({ title }) => telling(title).join() === wanted.join());

  return exact.length > 0 ? exact : fitting;
}
