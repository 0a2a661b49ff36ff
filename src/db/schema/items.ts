import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Attachment } from "../../base/text/attachment.ts";
import type { Nag, Timing } from "../../time/timing.ts";
import type { Assignment } from "../shapes/assignment.ts";
import type { Break } from "../shapes/breaks.ts";
import type { DaysOff, ExceptDuring, Follows } from "../shapes/calendar.ts";
import type { Alert, Person, Recipient } from "../shapes/crossing.ts";
import type { Stock } from "../shapes/stock.ts";
import type { ChecklistItem, Policy } from "../shapes/task.ts";
import type { Warnings } from "../shapes/warnings.ts";
import { wordingColumn } from "../shapes/wording.ts";
import { id, workspaceId } from "./workspaces.ts";

export const itemColumns = () => ({
  id: id(),
  workspaceId: workspaceId(),
  createdAt: integer("created_at").notNull(),
  deletedAt: integer("deleted_at"),
});

export const timedColumns = () => ({
  topicId: integer("topic_id"),
  timing: text("timing", { mode: "json" }).$type<Timing>().notNull(),
  /** Set only when pinned. Otherwise the item follows its workspace. */
  timezone: text("timezone"),
  enabled: integer("enabled", { mode: "boolean" }).notNull().default(true),
  /** The user wants it to go on through any pause of the chat. */
  keptInPause: integer("kept_in_pause", { mode: "boolean" }).notNull().default(false),
  /** Days that the user skipped, and pauses of this item that have an end. */
  breaks: text("breaks", { mode: "json" }).$type<Break[]>().notNull().default([]),
  /** The last scheduled instant that the clock dealt with. */
  firedThrough: integer("fired_through"),
});

const daysOffColumns = () => ({
  exceptDuring: text("except_during", { mode: "json" }).$type<ExceptDuring>(),
  /** Worked out from that, and no part of any change. */
  daysOff: text("days_off", { mode: "json" }).$type<DaysOff>(),
});

export const schedules = sqliteTable(
  "schedules",
  {
    ...itemColumns(),
    ...timedColumns(),
    ...daysOffColumns(),
    name: text("name").notNull(),
    jobType: text("job_type").notNull(),
    config: text("config", { mode: "json" }).$type<Record<string, unknown>>().notNull(),
    /** The start of the last run whose message arrived. */
    coveredThrough: integer("covered_through"),
    failuresInARow: integer("failures_in_a_row").notNull().default(0),
  },
  (table) => [index("schedules_workspace").on(table.workspaceId)],
);

/** SQL for a reminder or task that repeats. */
export const REPEATS = "timing ->> 'kind' not in ('once', 'none')";

export const tasks = sqliteTable(
  "tasks",
  {
    ...itemColumns(),
    ...timedColumns(),
    ...daysOffColumns(),
    /** A reminder only rings. A task has a deadline that the bot watches. */
    kind: text("kind", { enum: ["reminder", "task"] })
      .notNull()
      .default("reminder"),
    title: text("title").notNull(),
    priority: text("priority", { enum: ["high", "normal", "low"] })
      .notNull()
      .default("normal"),
    status: text("status", { enum: ["open", "waiting", "done"] })
      .notNull()
      .default("open"),
    /** A task's deadline. For a reminder, the next ring, or the last one once there is no other. */
    dueAt: integer("due_at"),
    nag: text("nag", { mode: "json" }).$type<Nag>(),
    warnings: text("warnings", { mode: "json" }).$type<Warnings>().notNull().default([]),
    attachment: text("attachment", { mode: "json" }).$type<Attachment>(),
    stock: text("stock", { mode: "json" }).$type<Stock>(),
    skipThrough: integer("skip_through"),
    /** The run of the latest occurrence that rang. */
    lastRunId: integer("last_run_id"),
    moveOffered: integer("move_offered", { mode: "boolean" }).notNull().default(false),
    /** The message that made it, the line there, and when that was said. */
    sourceMessageId: integer("source_message_id"),
    sourceLine: text("source_line"),
    saidAt: integer("said_at"),
    /** In a group: whom it is for. */
    assignment: text("assignment", { mode: "json" }).$type<Assignment>(),
    /** For turns: the round that comes next, or that waits for Done. */
    round: integer("round").notNull().default(0),
    completedAt: integer("completed_at"),
    /** On a reminder for someone else, which rings in their chat and not here. */
    sentTo: text("sent_to", { mode: "json" }).$type<Recipient>(),
    /** On the copy of it that rings. */
    sentBy: text("sent_by", { mode: "json" }).$type<Person>(),
    /** What those two rows share. */
    linkKey: text("link_key"),
    alert: text("alert", { mode: "json" }).$type<Alert>(),
    /** The event of a followed calendar that gave a reminder its time. */
    follows: text("follows", { mode: "json" }).$type<Follows>(),
    /** A reminder uses none of the columns from here on. */
    policy: text("policy", { mode: "json" }).$type<Policy>(),
    client: text("client"),
    details: text("details"),
    tags: text("tags", { mode: "json" }).$type<string[]>().notNull().default([]),
    estimateMinutes: integer("estimate_minutes"),
    checklist: text("checklist", { mode: "json" }).$type<ChecklistItem[]>().notNull().default([]),
    waitingFor: text("waiting_for"),
    waitingSince: integer("waiting_since"),
    followUpAt: integer("follow_up_at"),
    /** Set once the overdue monitor has raised the priority: the one that a repeat goes back to. */
    raisedFrom: text("raised_from", { enum: ["high", "normal", "low"] }),
    /** The deadline whose risk has been told. */
    riskToldFor: integer("risk_told_for"),
    /** Set when a rule or the API made it. */
    source: text("source", { enum: ["rule", "api"] }),
    /** What it was in the file that it came from, so that a second import finds it. */
    importKey: text("import_key"),
  },
  (table) => [
    index("tasks_due").on(table.workspaceId, table.status, table.dueAt),
    index("tasks_kind").on(table.workspaceId, table.kind, table.status, table.deletedAt),
    index("tasks_estimated")
      .on(table.workspaceId, table.kind, table.status, table.deletedAt, table.dueAt)
      .where(sql`estimate_minutes > 0`),
    index("tasks_trashed").on(table.workspaceId, table.deletedAt).where(sql`deleted_at is not null`),
    index("tasks_assigned").on(table.workspaceId, table.status).where(sql`assignment is not null`),
    index("tasks_linked").on(table.workspaceId, table.linkKey).where(sql`link_key is not null`),
    index("tasks_following").on(table.workspaceId).where(sql`follows is not null`),
    index("tasks_skipping").on(table.workspaceId).where(sql`except_during is not null`),
    index("tasks_source").on(table.workspaceId, table.sourceMessageId),
  ],
);

export const notes = sqliteTable(
  "notes",
  {
    ...itemColumns(),
    kind: text("kind", { enum: ["note", "memory"] }).notNull(),
    text: text("text").notNull(),
    tags: text("tags", { mode: "json" }).$type<string[]>().notNull(),
    url: text("url"),
    /** Who wrote it, when that was not the user. Such text is data, never an instruction. */
    origin: text("origin"),
    attachment: text("attachment", { mode: "json" }).$type<Attachment>(),
    sourceMessageId: integer("source_message_id"),
    readAt: integer("read_at"),
    archivedAt: integer("archived_at"),
    surfacedAt: integer("surfaced_at"),
    /** The rest that began at `surfacedAt`, before `verdict` stretches or shortens it. */
    restDays: integer("rest_days"),
    verdict: text("verdict", { enum: ["sooner", "later", "never"] }),
    restsUntil: integer("rests_until"),
    /** Out of the reading queue until then. */
    laterUntil: integer("later_until"),
    /** Set when a feed or a discovery brought it: whether a message has listed it yet. */
    story: text("story", { enum: ["waiting", "sent"] }),
    // The rest is of the page that the note links to. Its text comes last, as it is most of the row.
    title: text("title"),
    summary: text("summary"),
    category: text("category"),
    remark: wordingColumn("remark"),
    readError: wordingColumn("read_error"),
    /** The recording that `content` is, or is to be, the transcript of. */
    mediaUrl: text("media_url"),
    content: text("content"),
  },
  (table) => [
    index("notes_source").on(table.workspaceId, table.sourceMessageId),
    // A row may hold a whole page, so each of these has every column that its queries filter or sort by.
    index("notes_live").on(table.workspaceId).where(sql`deleted_at is null`),
    index("notes_shelved")
      .on(
        table.workspaceId,
        table.kind,
        table.createdAt,
        table.id,
        table.verdict,
        table.restsUntil,
        table.tags,
        table.story,
      )
      .where(sql`deleted_at is null and archived_at is null`),
    index("notes_forgotten")
      .on(
        table.workspaceId,
        table.kind,
        sql`verdict is not 'sooner'`,
        table.surfacedAt,
        table.createdAt,
        table.id,
        table.verdict,
        table.restsUntil,
      )
      .where(sql`deleted_at is null and archived_at is null and verdict is not 'never'`),
    index("notes_unread")
      .on(table.workspaceId, table.kind, table.createdAt, table.id, table.laterUntil, table.tags)
      .where(sql`deleted_at is null and archived_at is null and url is not null and read_at is null`),
    index("notes_queue")
      .on(
        table.workspaceId,
        table.kind,
        sql`story is null`,
        table.createdAt,
        table.id,
        table.laterUntil,
        table.tags,
        table.story,
      )
      .where(sql`deleted_at is null and archived_at is null and url is not null and read_at is null`),
    index("notes_memories")
      .on(table.workspaceId, table.createdAt)
      .where(sql`deleted_at is null and kind = 'memory'`),
    index("notes_archived")
      .on(table.workspaceId, table.kind, table.createdAt)
      .where(sql`deleted_at is null and archived_at is not null`),
    index("notes_read")
      .on(table.workspaceId, table.readAt)
      .where(sql`deleted_at is null and read_at is not null`),
    index("notes_trashed").on(table.workspaceId, table.deletedAt).where(sql`deleted_at is not null`),
  ],
);

export const changes = sqliteTable(
  "changes",
  {
    id: id(),
    workspaceId: workspaceId(),
    kind: text("kind", {
      enum: [
        "schedule",
        "task",
        "note",
        "feed",
        "rule",
        "transaction",
        "subscription",
        "list",
        "agreement",
        "calendar",
      ],
    }).notNull(),
    itemId: integer("item_id").notNull(),
    /** The columns that Undo writes back. */
    before: text("before", { mode: "json" }).$type<Record<string, unknown>>().notNull(),
    /** What those columns became. Null when the item was made. */
    after: text("after", { mode: "json" }).$type<Record<string, unknown>>(),
    /** The first of the changes that were made together, which one Undo takes back. */
    bulkId: integer("bulk_id"),
    userId: integer("user_id"),
    ruleId: integer("rule_id"),
    caller: text("caller", { enum: ["chat", "model", "api", "dashboard"] })
      .notNull()
      .default("chat"),
    /** What /activity calls that way in, when it is not the chat. */
    via: wordingColumn("via"),
    createdAt: integer("created_at").notNull(),
    undoneAt: integer("undone_at"),
  },
  (table) => [
    index("changes_item").on(table.workspaceId, table.kind, table.itemId),
    index("changes_workspace").on(table.workspaceId),
    index("changes_bulk").on(table.workspaceId, table.bulkId).where(sql`bulk_id is not null`),
  ],
);

export type Schedule = typeof schedules.$inferSelect;
export type Task = typeof tasks.$inferSelect;
export type Note = typeof notes.$inferSelect;
export type CallerKind = (typeof changes.$inferSelect)["caller"];
export type Priority = Task["priority"];

export function isTask(item: object): item is Task & { kind: "task" } {
  return "kind" in item && item.kind === "task";
}
