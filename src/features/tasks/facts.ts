import { APPROACH_DAYS, type Facts, type Trigger } from "../../db/shapes/trigger.ts";
import type { Task } from "../../db/tables.ts";
import type { Scope } from "../../engine/scope.ts";
import { daysUntil, formatDue, isOverdue } from "./deadlines.ts";

export interface Sighting {
  trigger: Trigger;
  facts: Facts;
  episode: number;
}

function sourceOf({ importKey, source }: Task): string {
  return importKey === null ? (source ?? "chat") : "import";
}

export function taskFacts(scope: Scope, task: Task): Facts {
  return {
    task_title: task.title,
    words: [task.title, task.details].filter(Boolean).join("\n"),
    client: task.client,
    priority: task.priority,
    status: task.status,
    tags: task.tags,
    source: sourceOf(task),
    due: task.dueAt === null ? null : formatDue(scope, task.dueAt),
    estimate_minutes: task.estimateMinutes,
    steps_left: task.checklist.filter(({ done }) => !done).length,
    waiting_for: task.waitingFor ?? (task.status === "waiting" ? "them" : null),
  };
}

/** What the morning review sees in a task. */
export function sightingsOf(scope: Scope, task: Task): Sighting[] {
  const { dueAt } = task;
  const waitingSince = task.status === "waiting" ? task.waitingSince : null;
  const waiting_days = waitingSince === null ? null : Math.abs(daysUntil(scope, waitingSince));
  const seen = (trigger: Trigger, episode: number, days: Facts = {}): Sighting => ({
    trigger,
    episode,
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
