import { and, desc, isNotNull, isNull } from "drizzle-orm";
import type { Trigger } from "../../src/db/shapes/trigger.ts";
import { tasks } from "../../src/db/tables.ts";
import type { Scope } from "../../src/engine/scope.ts";

const READY: Record<string, string[]> = {
  priority: ["high", "normal", "low", "not low"],
  status: ["open", "waiting", "done"],
  days_before: ["1 day", "2 days", "3 days", "7 days"],
  days_overdue: ["over 1 day", "over 3 days", "over 7 days"],
  waiting_days: ["over 1 day", "over 3 days", "over 7 days"],
  estimate_minutes: ["under 30 minutes", "over 1 hour", "over 4 hours"],
  steps_left: ["0", "at least 1"],
  amount: ["over 20", "over 100", "over 500"],
};

const MOST_CLIENTS = 6;

/** Answers for a field's buttons, worded as they would be typed. */
export function offersFor(scope: Scope, field: string): string[] {
  if (field !== "client") return READY[field] ?? [];

  const recent = scope
    .rows(tasks)
    .all(and(isNotNull(tasks.client), isNull(tasks.deletedAt)), { orderBy: [desc(tasks.id)], limit: 100 });
  const clients = new Set(
    recent.flatMap(({ client }) => (client && !/[“”»]/.test(client) ? `“${client}”` : [])),
  );

  return [...clients].slice(0, MOST_CLIENTS);
}

const CONDITION_EXAMPLES: Record<Trigger, string> = {
  "task.created": "client is GB and priority is not low",
  "task.completed": "tags has work or words contain invoice",
  "task.due_approaching": "days before is 2",
  "task.overdue": "priority is high",
  "task.waiting": "waiting over 3 days",
  "note.created": "tags has work or words contain invoice",
  "transaction.created": "merchant is Netflix",
  cron: "weekday is not Friday",
};

export const conditionExample = (trigger: Trigger): string => CONDITION_EXAMPLES[trigger];

export function textExample(trigger: Trigger): string {
  if (trigger === "task.waiting") return "Follow up with {{waiting_for}} about {{task_title}}";
  if (trigger === "note.created") return "Look into {{note_title}}";
  if (trigger === "task.completed") return "Send the invoice for {{task_title}}";
  if (trigger === "transaction.created") return "File the receipt from {{merchant}}";

  return trigger === "cron" ? "Plan the day" : "Check on {{task_title}}";
}
