import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Wording } from "../../base/text/t.ts";
import type { Crossing, Watch } from "../shapes/crossing.ts";
import type { Nudge } from "../shapes/nudge.ts";
import type { Payload } from "../shapes/payload.ts";
import type { Progress } from "../shapes/progress.ts";
import type { Chain, Facts } from "../shapes/trigger.ts";
import { wordingColumn } from "../shapes/wording.ts";
import { id, workspaceId } from "./workspaces.ts";

export const timers = sqliteTable(
  "timers",
  {
    id: id(),
    workspaceId: workspaceId(),
    /** Its subject is an item, an episode, a run (again, retry, alert), an outbox row (held) or the workspace (from upkeep on). */
    kind: text("kind", {
      enum: [
        "schedule",
        "task",
        "warning",
        "occasion",
        "step",
        "stock",
        "rule",
        "again",
        "retry",
        "alert",
        "arrival",
        "calendar",
        "event",
        "held",
        "episode",
        "upkeep",
        "review",
        "risk",
        "move",
        "holds",
      ],
    }).notNull(),
    subjectId: integer("subject_id").notNull(),
    dueAt: integer("due_at").notNull(),
    progress: text("progress", { mode: "json" }).$type<Progress>(),
  },
  (table) => [
    uniqueIndex("timers_subject").on(table.workspaceId, table.kind, table.subjectId),
    index("timers_due").on(table.dueAt, table.workspaceId),
  ],
);

export const runs = sqliteTable(
  "runs",
  {
    id: id(),
    workspaceId: workspaceId(),
    subject: text("subject", {
      enum: ["schedule", "task", "feed", "rule", "upkeep", "calendar", "event"],
    }).notNull(),
    subjectId: integer("subject_id").notNull(),
    /** A run caused by an `answer` only holds that: nothing rang, as it was done early or is a task's. */
    cause: text("cause", {
      enum: ["timer", "manual", "forced", "event", "snooze", "nag", "warning", "answer", "look"],
    }).notNull(),
    scheduledAt: integer("scheduled_at").notNull(),
    createdAt: integer("created_at").notNull(),
    startedAt: integer("started_at"),
    endedAt: integer("ended_at"),
    attempts: integer("attempts").notNull().default(0),
    status: text("status", {
      enum: ["queued", "running", "retrying", "reading", "success", "partial", "failed", "skipped"],
    }).notNull(),
    reason: wordingColumn("reason"),
    counts: text("counts", { mode: "json" }).$type<Record<string, number>>().notNull().default({}),
    errors: text("errors", { mode: "json" }).$type<Wording[]>().notNull().default([]),
    /** What a schedule's run read, and what its model cost. */
    trail: text("trail", { mode: "json" }).$type<Wording[]>(),
    tokens: integer("tokens"),
    /** How many earlier occurrences never rang, and are counted in this one's message. */
    missed: integer("missed").notNull().default(0),
    /** For a snooze or a nag: the run of the occurrence, which holds the answer. */
    originId: integer("origin_id"),
    /** For a warning, or the ring of an event: the time of the occurrence that it warns of. */
    aheadOf: integer("ahead_of"),
    answer: text("answer", { enum: ["done", "snoozed", "skipped"] }),
    answeredAt: integer("answered_at"),
    /** Telegram's id of the person. Null for a rule's answer, and for one from before this was kept. */
    answeredBy: integer("answered_by"),
    /** The change to the item that came with the answer. Its Undo takes the answer back too. */
    changeId: integer("change_id"),
    snoozedUntil: integer("snoozed_until"),
    /** When nagging was asked for, if that was after the ring. */
    naggedFrom: integer("nagged_from"),
    /** For an item that is taken in turns: which round this time was. */
    round: integer("round"),
    watch: text("watch", { mode: "json" }).$type<Watch>(),
    eventId: integer("event_id"),
    /** For a rule that has yet to act: what it acts on. */
    firedOn: text("fired_on", { mode: "json" }).$type<{ subjectId: number; facts: Facts }>(),
    /** The rules that led to this run. */
    chain: text("chain", { mode: "json" }).$type<Chain>(),
  },
  (table) => [
    uniqueIndex("runs_occurrence")
      .on(table.subject, table.subjectId, table.scheduledAt)
      .where(sql`cause = 'timer'`),
    uniqueIndex("runs_event").on(table.eventId, table.subjectId).where(sql`event_id is not null`),
    index("runs_subject").on(table.workspaceId, table.subject, table.subjectId),
    index("runs_unfinished").on(table.status, table.workspaceId),
  ],
);

export const outbox = sqliteTable(
  "outbox",
  {
    id: id(),
    workspaceId: workspaceId(),
    topicId: integer("topic_id"),
    /** A ring, a missed run or a nudge has no payload: it is drawn when it is sent. */
    kind: text("kind", {
      enum: [
        "reply",
        "notice",
        "output",
        "stories",
        "ring",
        "missed",
        "nudge",
        "script",
        "audio",
        "invitation",
        "secret",
        "redraw",
        "alert",
        "event",
      ],
    }).notNull(),
    payload: text("payload", { mode: "json" }).$type<Payload>(),
    nudge: text("nudge", { mode: "json" }).$type<Nudge>(),
    crossing: text("crossing", { mode: "json" }).$type<Crossing>(),
    runId: integer("run_id").references(() => runs.id, { onDelete: "cascade" }),
    /** Lower goes first. */
    rank: integer("rank").notNull(),
    status: text("status", { enum: ["owed", "sending", "sent", "cancelled", "failed"] })
      .notNull()
      .default("owed"),
    createdAt: integer("created_at").notNull(),
    notBefore: integer("not_before"),
    heldFor: text("held_for", { enum: ["quiet hours", "the pause", "the daily cap", "the briefing"] }),
    /** Sends that Telegram may have accepted without saying so. */
    uncertainSends: integer("uncertain_sends").notNull().default(0),
    reason: wordingColumn("reason"),
    sentAt: integer("sent_at"),
    messageId: integer("message_id"),
    /** The first row of those that went out as one message. */
    batchId: integer("batch_id"),
    /** The row of the progress message that this one is written over. */
    replacesId: integer("replaces_id"),
  },
  (table) => [
    // The courier finds the next message from this alone, however many are held.
    index("outbox_status").on(table.status, table.workspaceId, table.kind, table.notBefore, table.rank),
    index("outbox_message").on(table.workspaceId, table.messageId),
    index("outbox_batch").on(table.workspaceId, table.batchId),
    index("outbox_run").on(table.runId),
    index("outbox_nudges").on(table.workspaceId, table.sentAt).where(sql`kind = 'nudge'`),
  ],
);

export type Timer = typeof timers.$inferSelect;
export type Run = typeof runs.$inferSelect;
export type OutboxRow = typeof outbox.$inferSelect;
