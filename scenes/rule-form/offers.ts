import { and, desc, isNotNull, isNull } from "drizzle-orm";
import { type Phrase, phrase, t, translatable } from "../../src/base/text/t.ts";
import type { Trigger } from "../../src/db/shapes/trigger.ts";
import { tasks } from "../../src/db/tables.ts";
import type { Scope } from "../../src/engine/scope.ts";
import { followUpWords } from "../../src/features/rules/notices.ts";

const OVER_DAYS = [translatable("over 1 day"), translatable("over 3 days"), translatable("over 7 days")];

// Priorities and statuses are marked for translation where conditions list them.
const READY: Record<string, string[]> = {
  priority: ["high", "normal", "low", translatable("not low")],
  status: ["open", "waiting", "done"],
  days_before: [
    translatable("1 day"),
    translatable("2 days"),
    translatable("3 days"),
    translatable("7 days"),
  ],
  days_overdue: OVER_DAYS,
  waiting_days: OVER_DAYS,
  estimate_minutes: [
    translatable("under 30 minutes"),
    translatable("over 1 hour"),
    translatable("over 4 hours"),
  ],
  steps_left: ["0", translatable("at least 1")],
  amount: [translatable("over 20"), translatable("over 100"), translatable("over 500")],
};

const MOST_CLIENTS = 6;

/** Answers for a field's buttons. A press is read as this English, and only its label is translated. */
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

export const CONDITION_EXAMPLES: Record<Trigger, Phrase> = {
  "task.created": phrase("client is GB and priority is not low"),
  "task.completed": phrase("tags has work or words contain invoice"),
  "task.due_approaching": phrase("days before is 2"),
  "task.overdue": phrase("priority is high"),
  "task.waiting": phrase("waiting over 3 days"),
  "note.created": phrase("tags has work or words contain invoice"),
  "transaction.created": phrase("merchant is Netflix"),
  cron: phrase("weekday is not Friday"),
};

export function textExample(trigger: Trigger): string {
  const title = trigger === "note.created" ? "{{note_title}}" : "{{task_title}}";

  if (trigger === "task.waiting") return followUpWords("{{waiting_for}}", title);
  if (trigger === "note.created") return t("Look into {title}", { title });
  if (trigger === "task.completed") return t("Send the invoice for {title}", { title });
  if (trigger === "transaction.created") return t("File the receipt from {name}", { name: "{{merchant}}" });

  return trigger === "cron" ? t("Plan the day") : t("Check on {title}", { title });
}
