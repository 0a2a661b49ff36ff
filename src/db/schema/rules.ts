import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Condition } from "../shapes/condition.ts";
import type { RuleAction } from "../shapes/rule-action.ts";
import type { Facts, Trigger } from "../shapes/trigger.ts";
import { itemColumns, tasks, timedColumns } from "./items.ts";
import { id, workspaceId } from "./workspaces.ts";

export const rules = sqliteTable(
  "rules",
  {
    ...itemColumns(),
    ...timedColumns(),
    name: text("name").notNull(),
    trigger: text("trigger").$type<Trigger>().notNull(),
    condition: text("condition", { mode: "json" }).$type<Condition>().notNull(),
    action: text("action", { mode: "json" }).$type<RuleAction>().notNull(),
    /** Set on the built-in rules, whose work is code. They can be switched, but not edited or deleted. */
    monitor: text("monitor", { enum: ["deadlines", "overdue", "risk"] }),
    failuresInARow: integer("failures_in_a_row").notNull().default(0),
  },
  (table) => [index("rules_trigger").on(table.workspaceId, table.trigger)],
);

/** Stored whether or not a rule wants it, so that a new rule can be tested on the past. */
export const events = sqliteTable(
  "events",
  {
    id: id(),
    workspaceId: workspaceId(),
    trigger: text("trigger").$type<Trigger>().notNull(),
    /** A task, a note or a transaction, as the trigger says. */
    subjectId: integer("subject_id").notNull(),
    facts: text("facts", { mode: "json" }).$type<Facts>().notNull(),
    /** The spell of being overdue or waiting, known by its deadline or by the start of the wait. */
    episode: integer("episode"),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("events_trigger").on(table.workspaceId, table.trigger, table.createdAt)],
);

/** The spell of a task in which a rule last fired. It is kept apart from the run, since old runs are deleted. */
export const firings = sqliteTable(
  "firings",
  {
    id: id(),
    workspaceId: workspaceId(),
    ruleId: integer("rule_id")
      .notNull()
      .references(() => rules.id, { onDelete: "cascade" }),
    taskId: integer("task_id")
      .notNull()
      .references(() => tasks.id, { onDelete: "cascade" }),
    /** The spell. Exports have it under this name. */
    episode: integer("episode").notNull(),
  },
  (table) => [
    uniqueIndex("firings_task").on(table.taskId, table.ruleId),
    index("firings_rule").on(table.ruleId),
    index("firings_workspace").on(table.workspaceId, table.taskId),
  ],
);

export type Rule = typeof rules.$inferSelect;
export type RuleDraft = Pick<Rule, "trigger" | "condition" | "action" | "timing" | "timezone">;
export type Monitor = NonNullable<Rule["monitor"]>;
export type StoredEvent = typeof events.$inferSelect;
