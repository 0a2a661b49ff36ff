import { z } from "zod";

export const triggerSchema = z.enum([
  "task.created",
  "task.completed",
  "task.due_approaching",
  "task.overdue",
  "task.waiting",
  "note.created",
  "transaction.created",
  "cron",
]);

export type Trigger = z.infer<typeof triggerSchema>;

/** `words` is text that a plain value matches by being among its words. A `list` matches by holding it. */
export type FieldType = "text" | "words" | "list" | "number" | "priority" | "status";

const TASK = {
  task_title: "text",
  words: "words",
  client: "text",
  priority: "priority",
  status: "status",
  tags: "list",
  source: "text",
  due: "text",
  estimate_minutes: "number",
  steps_left: "number",
  waiting_for: "text",
} as const;

export type TaskFact = keyof typeof TASK;

/** What a condition may test and a template may name. */
export const FIELDS: Record<Trigger, Record<string, FieldType>> = {
  "task.created": TASK,
  "task.completed": TASK,
  "task.due_approaching": { days_before: "number", ...TASK, waiting_days: "number" },
  "task.overdue": { days_overdue: "number", ...TASK, waiting_days: "number" },
  "task.waiting": { waiting_days: "number", ...TASK },
  "note.created": { note_title: "text", words: "words", tags: "list", source: "text", url: "text" },
  "transaction.created": { merchant: "text", amount: "number", currency: "text", tags: "list" },
  cron: { date: "text", weekday: "text" },
};

const SYNONYMS = new Map([
  ["days_waiting", "waiting_days"],
  ["overdue_days", "days_overdue"],
]);

/** `waiting_days` and `days_overdue` are easily mixed up, so each is also accepted in the other order. */
export function fieldNamed(name: string): string {
  return SYNONYMS.get(name) ?? name;
}

export const factsSchema = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.array(z.string()), z.null()]),
);

/** The fields' values when the event happened. An amount is its exact digits. */
export type Facts = z.infer<typeof factsSchema>;

/** The rules that led here, in order, and the run that began it. */
export type Chain = { rootId: number; ruleIds: number[] };

export type Subject = "task" | "note" | "transaction";

export function subjectOf(trigger: Trigger): Subject | null {
  return trigger === "cron" ? null : (trigger.split(".")[0] as Subject);
}

/** Whether the trigger is a spell: a state whose event comes again each morning while it lasts. */
export function isLasting(trigger: Trigger): boolean {
  return trigger === "task.overdue" || trigger === "task.waiting";
}

/** How many days before a deadline `task.due_approaching` begins. */
export const APPROACH_DAYS = 30;
