import { getTableColumns } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import { z } from "zod";
import { messageOf } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { attachmentSchema } from "../../base/text/attachment.ts";
import { BUTTON_STYLES } from "../../base/text/message.ts";
import { LOWEST_CHAT_ID } from "../../db/schema/workspaces.ts";
import { assignmentSchema } from "../../db/shapes/assignment.ts";
import { breakSchema } from "../../db/shapes/breaks.ts";
import { daysOffSchema, exceptDuringSchema, followsSchema, newsSchema } from "../../db/shapes/calendar.ts";
import { conditionSchema } from "../../db/shapes/condition.ts";
import {
  alertSchema,
  crossingSchema,
  personSchema,
  recipientSchema,
  watchSchema,
} from "../../db/shapes/crossing.ts";
import { entriesSchema } from "../../db/shapes/entries.ts";
import { nudgeSchema } from "../../db/shapes/nudge.ts";
import { preferencesSchema } from "../../db/shapes/preferences.ts";
import { progressSchema } from "../../db/shapes/progress.ts";
import { actionSchema } from "../../db/shapes/rule-action.ts";
import { stockSchema } from "../../db/shapes/stock.ts";
import { policySchema } from "../../db/shapes/task.ts";
import { factsSchema, triggerSchema } from "../../db/shapes/trigger.ts";
import { warningsSchema } from "../../db/shapes/warnings.ts";
import { wordingSchema } from "../../db/shapes/wording.ts";
import { instantsOf } from "../../time/recurrence/instants.ts";
import { instantSchema, nagSchema, timingSchema } from "../../time/timing.ts";
import { zoneSchema } from "../../time/zone-schema.ts";

// Far above real use, and far enough below the largest safe integer to leave room for new rows.
const id = z.int().min(1).max(1e12);
export const instant = z
  .int()
  .min(0)
  .max(Date.UTC(9999, 11, 31))
  // Read as milliseconds these lie in early 1970, and a timer set to one would ring at once.
  .refine((at) => at < 1e9 || at >= 1e10, "This time is in seconds, and must be in milliseconds");
const INSTANT_COLUMN = /(At|Through|Until|Since|[tT]oldFor|notBefore)$/;

const timing = timingSchema.superRefine((value, context) => {
  const [issue] = ("at" in value && instant.safeParse(value.at).error?.issues) || [];
  if (issue) context.addIssue(issue.message);

  try {
    instantsOf(value, "UTC");
  } catch (error) {
    context.addIssue(messageOf(error));
  }
});

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

const buttons = z.array(
  z.array(z.strictObject({ text: z.string(), data: z.string(), style: z.enum(BUTTON_STYLES).optional() })),
);

const message = z.looseObject({
  text: z.string(),
  entities: z.array(z.looseObject({ type: z.string(), offset: z.int(), length: z.int() })),
  buttons: buttons.optional(),
  about: z.strictObject({ kind: z.enum(["task", "note", "schedule", "list"]), id }).optional(),
  numbered: z
    .strictObject({
      userId: z.int().nullable(),
      rows: z.array(
        z.strictObject({ number: z.int(), taskId: id, runId: id.optional(), at: z.number().optional() }),
      ),
      more: z
        .strictObject({ of: z.enum(["tasks", "reminders"]), state: z.literal("overdue"), words: z.string() })
        .partial()
        .optional(),
    })
    .optional(),
});

const payload = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("message"), message }),
  z.strictObject({ type: z.literal("edit"), messageId: z.int(), message }),
  z.strictObject({ type: z.literal("buttons"), messageId: z.int(), buttons }),
  z.strictObject({ type: z.literal("media"), media: attachmentSchema.shape.media.unwrap() }),
  z.strictObject({ type: z.literal("delete"), messageId: z.int().optional() }),
  z.strictObject({ type: z.literal("audio"), episodeId: id, part: z.int().min(0) }),
]);

const nudge = nudgeSchema.refine(
  (value) =>
    Object.entries(value).every(([name, each]) => !name.endsWith("Id") || id.safeParse(each).success),
  "An id is out of range",
);

/** The columns that hold the id of a row in another table, and that table. An import renumbers them. */
export const REFERENCES = {
  runId: "runs",
  lastRunId: "runs",
  originId: "runs",
  batchId: "outbox",
  bulkId: "changes",
  changeId: "changes",
  progressId: "outbox",
  replacesId: "outbox",
  noteId: "notes",
  ruleId: "rules",
  scheduleId: "schedules",
  taskId: "tasks",
  eventId: "events",
  episodeId: "episodes",
  calendarId: "calendars",
} as const;

/** The columns whose SQL type does not say enough, by name. */
const COLUMNS: Record<string, z.ZodType> = {
  id,
  chatId: z.int().min(LOWEST_CHAT_ID),
  subjectId: id,
  itemId: id,
  // It names a folder, on a disk that may not tell capitals from small letters.
  guid: z.uuid("A guid must be a UUID").toLowerCase(),
  parts: z.array(z.strictObject({ durationMs: z.number().min(0), fileId: z.string().optional() })),
  include: z.array(z.string()),
  exclude: z.array(z.string()),
  baseline: z.array(z.string()),
  title: z.string().min(1).max(LIMITS.titleLength),
  timezone: zoneSchema,
  preferences: preferencesSchema.strict(),
  timing,
  breaks: z.array(breakSchema),
  nag: nagSchema,
  stock: stockSchema,
  exceptDuring: exceptDuringSchema,
  daysOff: daysOffSchema,
  follows: followsSchema,
  news: newsSchema,
  silentTitles: z.array(z.string()),
  alarms: z.array(instantSchema),
  sentTo: recipientSchema,
  sentBy: personSchema,
  alert: alertSchema,
  watch: watchSchema,
  crossing: crossingSchema,
  assignment: assignmentSchema,
  warnings: warningsSchema,
  attachment: attachmentSchema,
  quoted: attachmentSchema,
  usedBy: z.array(z.int()),
  tags: z.array(z.string()),
  json: z.string().max(LIMITS.stateLength).refine(isJson, "This must be JSON"),
  config: z.record(z.string(), z.unknown()),
  before: z.record(z.string(), z.unknown()),
  after: z.record(z.string(), z.unknown()),
  counts: z.record(z.string(), z.number()),
  errors: z.array(wordingSchema),
  trail: z.array(wordingSchema),
  error: wordingSchema,
  leftOut: wordingSchema,
  reason: wordingSchema,
  remark: wordingSchema,
  readError: wordingSchema,
  payload,
  progress: progressSchema,
  nudge,
  policy: policySchema,
  checklist: z.array(z.strictObject({ text: z.string(), done: z.boolean() })),
  entries: entriesSchema,
  formerNames: z.array(z.string()),
  lastEntryId: id.or(z.literal(0)),
  trigger: triggerSchema,
  condition: conditionSchema,
  action: actionSchema.refine(
    (action) => action.type !== "run_schedule" || id.safeParse(action.scheduleId).success,
    "The schedule's id is out of range",
  ),
  facts: factsSchema,
  // A rule on a clock has no subject.
  firedOn: z.strictObject({ subjectId: id.or(z.literal(0)), facts: factsSchema }),
  chain: z.strictObject({ rootId: id, ruleIds: z.array(id) }),
  currency: z.string().regex(/^[A-Z]{3}$/, "Use a three-letter code, such as EUR"),
  minorUnits: z.int().positive(),
  // A charge may be dated at any time in the past.
  spentAt: instantSchema,
  chargedAt: instantSchema,
  steps: z.array(z.looseObject({ role: z.enum(["system", "user", "assistant", "tool"]) })),
};

function valueSchema(name: string, column: SQLiteColumn): z.ZodType {
  if (COLUMNS[name]) return COLUMNS[name];
  if (name in REFERENCES) return id;
  if (column.dataType === "boolean") return z.boolean();
  if (column.dataType === "number") return INSTANT_COLUMN.test(name) ? instant : z.int();
  if (column.dataType === "string") return column.enumValues ? z.enum(column.enumValues) : z.string();

  return z.never(`This release has no schema for the column ${name}`);
}

/** A file from before the column existed gets what the migration gave to old rows. */
function orDefault(value: z.ZodType, column: SQLiteColumn): z.ZodType {
  if (!column.notNull) return value.nullable().default(column.default ?? null);

  return column.default === undefined ? value : value.default(column.default);
}

/** Drawn from the table, so that a new column is exported and checked without being listed here. */
export function rowSchema(table: SQLiteTable, overrides: Record<string, z.ZodType> = {}): z.ZodObject {
  const columns = Object.entries(getTableColumns(table)).filter(([name]) => name !== "workspaceId");

  return z.strictObject(
    Object.fromEntries(
      columns.map(([name, column]) => [
        name,
        orDefault(overrides[name] ?? valueSchema(name, column), column),
      ]),
    ),
  );
}
