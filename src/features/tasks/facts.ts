import { t } from "../../base/text/t.ts";
import { APPROACH_DAYS, type Facts, type Trigger } from "../../db/shapes/trigger.ts";
import type { Task } from "../../db/tables.ts";
import type { Scope } from "../../engine/scope.ts";
import { daysUntil, formatDue, isOverdue } from "./deadlines.ts";
import { TASK_FIELDS } from "./fields.ts";

export interface Sighting {
  trigger: Trigger;
  facts: Facts;
  /** Names this stretch of being overdue or waiting: the deadline, or the start of the wait. */
  spell: number;
}

export function taskFacts(scope: Scope, task: Task): Facts {
  return {
    task_title: task.title,
    words: [task.title, task.details].filter(Boolean).join("\n"),
    priority: task.priority,
    status: task.status,
    source: task.importKey === null ? (task.source ?? "chat") : "import",
    due: task.dueAt === null ? null : formatDue(scope, task.dueAt),
    steps_left: task.checklist.filter(({ done }) => !done).length,
    ...Object.fromEntries(TASK_FIELDS.flatMap(({ name, fact }) => (fact ? [[fact, task[name]]] : []))),
    ...(task.status === "waiting" && task.waitingFor === null && { waiting_for: t("them") }),
  };
}

/** What the morning review sees in a task. */
export function sightingsOf(scope: Scope, task: Task): Sighting[] {
  const { dueAt } = task;
  const waitingSince = task.status === "waiting" ? task.waitingSince : null;
  const waiting_days = waitingSince === null ? null : Math.abs(daysUntil(scope, waitingSince));
  const seen = (trigger: Trigger, spell: number, days: Facts = {}): Sighting => ({
    trigger,
    spell,
    facts: { ...taskFacts(scope, task), waiting_days, ...days },
  });
  const sightings: Sighting[] = [];

  if (dueAt !== null) {
    const days = daysUntil(scope, dueAt);

    if (isOverdue(scope, task)) sightings.push(seen("task.overdue", dueAt, { days_overdue: Math.abs(days) }));
    else if (days <= APPROACH_DAYS)
      sightings.push(seen("task.due_approaching", dueAt, { days_before: days }));
  }
  if (waitingSince !== null) sightings.push(seen("task.waiting", waitingSince));

  return sightings;
}
