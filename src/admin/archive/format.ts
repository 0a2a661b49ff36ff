import { z } from "zod";
import { messageOf } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { wordingSchema } from "../../db/shapes/wording.ts";
import * as tables from "../../db/tables.ts";
import type { ItemKind } from "../../engine/changes/change.ts";
import { checkAction } from "../../engine/events/actions.ts";
import { readCondition } from "../../engine/events/conditions.ts";
import { EPISODE_FILE, partFile } from "../../io/audio/upload-parts.ts";
import { instant, rowSchema } from "./columns.ts";

export const FORMAT = "tickler-export";
export const FORMAT_VERSION = 4;
export const JSON_NAME = "tickler.json";

const { schedules, tasks, notes, changes, runs, outbox, timers, turns, usage } = tables;
const { feeds, stories, captures, pluginSettings, episodes, chapters } = tables;
const { rules, events, firings, transactions, subscriptions, lists } = tables;

/** What an export holds of each chat, in an order in which the rows can be inserted. */
export const CHAT_TABLES = {
  schedules,
  jobStates: tables.jobStates,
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
  rules,
  events,
  firings,
  transactions,
  subscriptions,
  lists,
  episodes,
  chapters,
  agreements: tables.agreements,
  members: tables.members,
  calendars: tables.calendars,
  calendarEvents: tables.calendarEvents,
};

export type TableName = keyof typeof CHAT_TABLES;
export const TABLE_NAMES = Object.keys(CHAT_TABLES) as TableName[];

/** What people make, as against history. Rules count too, but not the built-in monitors. */
export const CONTENT = [
  "schedules",
  "tasks",
  "notes",
  "feeds",
  "transactions",
  "subscriptions",
  "lists",
  "episodes",
  "calendars",
] as const;

/** A row names no workspace: it belongs to the chat that it is listed under. */
export type ExportedRow<Name extends TableName> = Omit<
  (typeof CHAT_TABLES)[Name]["$inferSelect"],
  "workspaceId"
>;

/** A chat whose rows are read one at a time, by id. Each call of `rows` starts again. */
export interface ExportedChat {
  workspace: tables.Workspace;
  rows<Name extends TableName>(name: Name): Iterable<ExportedRow<Name>>;
}

const ITEMS: Record<ItemKind, z.ZodObject> = {
  schedule: rowSchema(schedules, { name: z.string().min(1).max(LIMITS.nameLength) }),
  task: rowSchema(tasks),
  note: rowSchema(notes, { text: z.string().min(1).max(LIMITS.noteLength), title: z.string() }),
  feed: rowSchema(feeds),
  rule: rowSchema(rules),
  transaction: rowSchema(transactions),
  subscription: rowSchema(subscriptions),
  list: rowSchema(lists, { name: z.string().min(1).max(LIMITS.nameLength) }),
  agreement: rowSchema(tables.agreements),
  calendar: rowSchema(tables.calendars),
};

const UNDOABLE = new Map(
  Object.entries(ITEMS).map(([kind, row]) => [kind, row.omit({ id: true }).partial()]),
);

// Undo writes `before` into the item, so with an id or a workspace in it a row could move to another chat.
const change = rowSchema(changes, { via: wordingSchema }).superRefine((row, context) => {
  for (const side of ["before", "after"]) {
    const issues = UNDOABLE.get(String(row.kind))?.safeParse(row[side] ?? {}).error?.issues ?? [];

    for (const { message, path } of issues)
      context.addIssue({ code: "custom", message, path: [side, ...path] });
  }
});

// Conditions are read as each task, note or charge is saved, so a bad one would stop them all.
const rule = ITEMS.rule.superRefine((row, context) => {
  const { trigger, condition, action } = row as ExportedRow<"rules">;

  try {
    readCondition(trigger, condition);
    checkAction(trigger, action);
  } catch (error) {
    context.addIssue(messageOf(error));
  }
});

/** The tables that are checked beyond their columns. */
const ROWS: Partial<Record<TableName, z.ZodType>> = {
  schedules: ITEMS.schedule,
  notes: ITEMS.note,
  lists: ITEMS.list,
  changes: change,
  rules: rule,
  episodes: rowSchema(episodes, { title: z.string() }),
  chapters: rowSchema(chapters, { title: z.string() }),
  calendarEvents: rowSchema(tables.calendarEvents, { title: z.string().max(LIMITS.titleLength) }),
};

export const ROW_SCHEMAS = new Map<unknown, z.ZodType>(
  TABLE_NAMES.map((name) => [name, ROWS[name] ?? rowSchema(CHAT_TABLES[name])]),
);

/** One who is let in. The export of one chat lists none. */
export const personSchema = rowSchema(tables.users, { id: z.int().positive() });

// The items of a list are checked one at a time, as they are read.
const list = z.array(z.unknown());

export const chatSchema = z.strictObject({
  workspace: rowSchema(tables.workspaces),
  // A file from before a table existed has no list for it.
  ...Object.fromEntries(TABLE_NAMES.map((name) => [name, list.optional()])),
});

export const exportSchema = z.strictObject({
  format: z.literal(FORMAT),
  version: z.int().min(1).max(FORMAT_VERSION),
  exportedAt: instant,
  people: list,
  chats: list,
});

/** The MP3s of a finished episode: the whole, and any parts that it is sent in. */
export function soundFiles({ status, parts }: ExportedRow<"episodes">): string[] {
  if (status !== "ready") return [];

  return [...new Set([EPISODE_FILE, ...parts.map((_, index) => partFile(index, parts.length))])];
}

/** Where an export keeps an episode's MP3s. */
export function exportedFolder(chatId: number, guid: string): string {
  return `chat_${chatId}/episodes/${guid}`;
}
