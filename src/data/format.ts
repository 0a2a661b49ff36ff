import { getTableColumns } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import { z } from "zod";
import * as tables from "../db/tables.ts";
import { messageOf } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { attachmentSchema } from "../text/attachment.ts";
import { instantsOf } from "../time/recurrence/instants.ts";
import { nagSchema, timingSchema } from "../time/timing.ts";
import { preferencesSchema } from "../workspaces/preferences.ts";
import { zoneSchema } from "../workspaces/zone-schema.ts";

export const FORMAT = "tickler-export";
export const FORMAT_VERSION = 1;
export const JSON_NAME = "tickler.json";

const { schedules, tasks, notes, changes, runs, outbox, timers, turns, usage } = tables;
const { feeds, stories, captures, pluginSettings } = tables;

/** What an export holds of each chat, in an order in which the rows can be inserted. */
export const CHAT_TABLES = {
  schedules,
  tasks,
  notes,
  changes,
  runs,
  outbox,
  timers,
  turns,
  usage,
  feeds,
  stories,
  captures,
  pluginSettings,
};

export type TableName = keyof typeof CHAT_TABLES;
export const TABLE_NAMES = Object.keys(CHAT_TABLES) as TableName[];

/** A row names no workspace: it belongs to the chat that it is listed under. */
export type ExportedRow<Name extends TableName> = Omit<
  (typeof CHAT_TABLES)[Name]["$inferSelect"],
  "workspaceId"
>;

export type ExportedChat = { workspace: tables.Workspace } & { [Name in TableName]: ExportedRow<Name>[] };

export interface Export {
  format: typeof FORMAT;
  version: number;
  exportedAt: number;
  /** Who is let in. Empty in the export of one chat. */
  people: tables.User[];
  chats: ExportedChat[];
}

// Far above real use, and far enough below the largest safe integer to leave room for new rows.
const id = z.int().min(1).max(1e12);
const instant = z
  .int()
  .min(0)
  .max(Date.UTC(9999, 11, 31))
  // Read as milliseconds these lie in early 1970, and a timer set to one would ring at once.
  .refine((at) => at < 1e9 || at >= 1e10, "This time is in seconds, and must be in milliseconds");
const INSTANT_COLUMN = /(At|Through|Until|notBefore)$/;

const timing = timingSchema.superRefine((value, context) => {
  const [issue] = ("at" in value && instant.safeParse(value.at).error?.issues) || [];
  if (issue) context.addIssue(issue.message);

  try {
    instantsOf(value, "UTC");
  } catch (error) {
    context.addIssue(messageOf(error));
  }
});

const buttons = z.array(z.array(z.strictObject({ text: z.string(), data: z.string() })));

const message = z.looseObject({
  text: z.string(),
  entities: z.array(z.looseObject({ type: z.string(), offset: z.int(), length: z.int() })),
  buttons: buttons.optional(),
  about: z.strictObject({ kind: z.enum(["task", "note"]), id }).optional(),
});

const payload = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("message"), message }),
  z.strictObject({ type: z.literal("edit"), messageId: z.int(), message }),
  z.strictObject({ type: z.literal("buttons"), messageId: z.int(), buttons }),
  z.strictObject({ type: z.literal("media"), media: attachmentSchema.shape.media.unwrap() }),
]);

/** The columns whose SQL type does not say enough, by name. */
const COLUMNS: Record<string, z.ZodType> = {
  id,
  subjectId: id,
  itemId: id,
  runId: id,
  lastRunId: id,
  originId: id,
  batchId: id,
  noteId: id,
  progressId: id,
  replacesId: id,
  include: z.array(z.string()),
  exclude: z.array(z.string()),
  baseline: z.array(z.string()),
  title: z.string().min(1).max(LIMITS.titleLength),
  timezone: zoneSchema,
  preferences: preferencesSchema.strict(),
  timing,
  nag: nagSchema,
  attachment: attachmentSchema,
  quoted: attachmentSchema,
  usedBy: z.array(z.int()),
  tags: z.array(z.string()),
  config: z.record(z.string(), z.unknown()),
  before: z.record(z.string(), z.unknown()),
  counts: z.record(z.string(), z.number()),
  errors: z.array(z.string()),
  payload,
  steps: z.array(z.looseObject({ role: z.enum(["system", "user", "assistant", "tool"]) })),
};

function valueSchema(name: string, column: SQLiteColumn): z.ZodType {
  if (COLUMNS[name]) return COLUMNS[name];
  if (column.dataType === "boolean") return z.boolean();
  if (column.dataType === "number") return INSTANT_COLUMN.test(name) ? instant : z.int();
  if (column.dataType === "string") return column.enumValues ? z.enum(column.enumValues) : z.string();

  return z.never(`This release has no schema for the column ${name}`);
}

/** Drawn from the table, so that a new column is exported and checked without being listed here. */
function rowSchema(table: SQLiteTable, overrides: Record<string, z.ZodType> = {}): z.ZodObject {
  const columns = Object.entries(getTableColumns(table)).filter(([name]) => name !== "workspaceId");

  return z.strictObject(
    Object.fromEntries(
      columns.map(([name, column]) => {
        const value = overrides[name] ?? valueSchema(name, column);

        return [name, column.notNull ? value : value.nullable()];
      }),
    ),
  );
}

const ITEMS = {
  schedule: rowSchema(schedules, { name: z.string().min(1).max(LIMITS.nameLength) }),
  task: rowSchema(tasks),
  note: rowSchema(notes, { text: z.string().min(1).max(LIMITS.noteLength), title: z.string() }),
  feed: rowSchema(feeds),
};

const UNDOABLE = new Map(
  Object.entries(ITEMS).map(([kind, row]) => [kind, row.omit({ id: true }).partial()]),
);

// Undo writes `before` into the item, so with an id or a workspace in it a row could move to another chat.
const change = rowSchema(changes).superRefine(({ kind, before }, context) => {
  for (const { message, path } of UNDOABLE.get(String(kind))?.safeParse(before).error?.issues ?? []) {
    context.addIssue({ code: "custom", message, path: ["before", ...path] });
  }
});

const ROWS: Record<TableName, z.ZodType> = {
  schedules: ITEMS.schedule,
  tasks: ITEMS.task,
  notes: ITEMS.note,
  changes: change,
  runs: rowSchema(runs),
  outbox: rowSchema(outbox),
  timers: rowSchema(timers),
  turns: rowSchema(turns),
  usage: rowSchema(usage),
  feeds: ITEMS.feed,
  stories: rowSchema(stories),
  captures: rowSchema(captures),
  pluginSettings: rowSchema(pluginSettings),
};

/** Stops at the first bad row, where `z.array` would gather a problem for each of millions. */
function listOf(row: z.ZodType): z.ZodType {
  return z.array(z.unknown()).transform((rows, context) => {
    const parsed: unknown[] = [];

    for (const [index, raw] of rows.entries()) {
      const { data, error } = row.safeParse(raw);
      const [issue] = error?.issues ?? [];
      if (issue) {
        context.addIssue({ code: "custom", message: issue.message, path: [index, ...issue.path] });
        break;
      }
      parsed.push(data);
    }

    return parsed;
  });
}

const chat = z.strictObject({
  workspace: rowSchema(tables.workspaces),
  ...Object.fromEntries(TABLE_NAMES.map((name) => [name, listOf(ROWS[name])])),
});

// The shapes are drawn from the tables at run time, which the compiler cannot follow.
export const exportSchema = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(FORMAT_VERSION),
  exportedAt: instant,
  people: listOf(rowSchema(tables.users, { id: z.int().positive() })),
  chats: listOf(chat),
}) as z.ZodType as z.ZodType<Export>;
