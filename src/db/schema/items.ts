import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Attachment } from "../../text/attachment.ts";
import type { Nag, Timing } from "../../time/timing.ts";
import { id, workspaceId } from "./workspaces.ts";

const itemColumns = () => ({
  id: id(),
  workspaceId: workspaceId(),
  createdAt: integer("created_at").notNull(),
  deletedAt: integer("deleted_at"),
});

const timedColumns = () => ({
  topicId: integer("topic_id"),
  timing: text("timing", { mode: "json" }).$type<Timing>().notNull(),
  /** Set only when pinned. Otherwise the item follows its workspace. */
  timezone: text("timezone"),
  enabled: integer("enabled", { mode: "boolean" }).notNull().default(true),
  /** The last scheduled instant that the clock dealt with. */
  firedThrough: integer("fired_through"),
});

export const schedules = sqliteTable(
  "schedules",
  {
    ...itemColumns(),
    ...timedColumns(),
    name: text("name").notNull(),
    jobType: text("job_type").notNull(),
    config: text("config", { mode: "json" }).$type<Record<string, unknown>>().notNull(),
    /** The start of the last run whose message arrived. */
    coveredThrough: integer("covered_through"),
    failuresInARow: integer("failures_in_a_row").notNull().default(0),
  },
  (table) => [index("schedules_workspace").on(table.workspaceId)],
);

export const tasks = sqliteTable(
  "tasks",
  {
    ...itemColumns(),
    ...timedColumns(),
    title: text("title").notNull(),
    priority: text("priority", { enum: ["high", "normal", "low"] })
      .notNull()
      .default("normal"),
    status: text("status", { enum: ["open", "done"] })
      .notNull()
      .default("open"),
    /** The next ring, or the last one once there is no other. */
    dueAt: integer("due_at"),
    nag: text("nag", { mode: "json" }).$type<Nag>(),
    attachment: text("attachment", { mode: "json" }).$type<Attachment>(),
    skipThrough: integer("skip_through"),
    /** The run of the latest occurrence that rang. */
    lastRunId: integer("last_run_id"),
    moveOffered: integer("move_offered", { mode: "boolean" }).notNull().default(false),
    /** The message that made it, the line there, and when that was said. */
    sourceMessageId: integer("source_message_id"),
    sourceLine: text("source_line"),
    saidAt: integer("said_at"),
  },
  (table) => [
    index("tasks_due").on(table.workspaceId, table.status, table.dueAt),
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
    // The rest is of the page that the note links to. Its text comes last, as it is most of the row.
    title: text("title"),
    summary: text("summary"),
    category: text("category"),
    remark: text("remark"),
    readError: text("read_error"),
    content: text("content"),
  },
  (table) => [
    index("notes_created").on(table.workspaceId, table.kind, table.createdAt),
    index("notes_source").on(table.workspaceId, table.sourceMessageId),
  ],
);

export const changes = sqliteTable(
  "changes",
  {
    id: id(),
    workspaceId: workspaceId(),
    kind: text("kind", { enum: ["schedule", "task", "note", "feed"] }).notNull(),
    itemId: integer("item_id").notNull(),
    /** The columns that Undo writes back. */
    before: text("before", { mode: "json" }).$type<Record<string, unknown>>().notNull(),
    userId: integer("user_id"),
    createdAt: integer("created_at").notNull(),
    undoneAt: integer("undone_at"),
  },
  (table) => [index("changes_item").on(table.workspaceId, table.kind, table.itemId)],
);

export type Schedule = typeof schedules.$inferSelect;
export type Task = typeof tasks.$inferSelect;
export type Note = typeof notes.$inferSelect;
export type Priority = Task["priority"];
