import { and, desc, eq, inArray, isNotNull } from "drizzle-orm";
import type { Message } from "../../base/text/message.ts";
import { taskIdOf } from "../../db/shapes/nudge.ts";
import { type OutboxRow, outbox } from "../../db/tables.ts";
import { HOUR } from "../../time/units.ts";
import type { Owed } from "../features.ts";
import type { Scope } from "../scope.ts";
import { withSubjects } from "./owed.ts";

/** What one of the bot's messages shows now, after any edits. */
export function subjectOfMessage(scope: Scope, messageId: number): Message["about"] {
  const { payload, nudge, batchId } =
    scope.rows(outbox).first(eq(outbox.messageId, messageId), desc(outbox.id)) ?? {};

  if (nudge) {
    const told = scope.rows(outbox).all(eq(outbox.batchId, batchId ?? 0));
    const [id, other] = new Set(told.flatMap((row) => (row.nudge && taskIdOf(row.nudge)) ?? []));

    return id !== undefined && other === undefined ? { kind: "task", id } : undefined;
  }

  return payload && "message" in payload ? payload.message.about : undefined;
}

/** The rings and missed runs that went out as this message. */
export function contentsOfMessage(scope: Scope, messageId: number): Owed[] {
  return withSubjects(scope, and(eq(outbox.messageId, messageId), inArray(outbox.kind, ["ring", "missed"])));
}

/** The same, found by a run, for a copy whose arrival Telegram never confirmed. */
export function contentsWithRun(scope: Scope, runId: number): Owed[] {
  const batchId = scope.rows(outbox).first(and(eq(outbox.runId, runId), eq(outbox.kind, "ring")))?.batchId;

  // A ring that was cancelled between two tries keeps its batch, but has no line in the message that arrived.
  return withSubjects(scope, batchId ? eq(outbox.batchId, batchId) : eq(outbox.runId, runId)).filter(
    ({ row }) => row.status !== "cancelled" || row.runId === runId,
  );
}

/** The chat's newest message, of one kind or of any, if it went to this topic within the last hour. */
export function justSent(scope: Scope, kind?: OutboxRow["kind"]): OutboxRow | undefined {
  const arrived = and(isNotNull(outbox.messageId), kind && eq(outbox.kind, kind));
  const newest = scope.rows(outbox).first(arrived, desc(outbox.messageId), outbox.id);
  const isFresh = newest?.topicId === scope.topicId && scope.saidAt - (newest.sentAt ?? 0) < HOUR;

  return isFresh ? newest : undefined;
}

/** The id of a ring from the last hour: the chat's newest message, or with `orEarlier` its newest ring. */
export function ringJustSent(scope: Scope, orEarlier: boolean): number | null {
  const newest = justSent(scope, orEarlier ? "ring" : undefined);

  return newest?.kind === "ring" ? newest.messageId : null;
}
