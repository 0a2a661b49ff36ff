import { and, desc, eq, inArray, isNotNull, or, type SQL, sql } from "drizzle-orm";
import type { Message } from "../../base/text/message.ts";
import { statement } from "../../db/layout.ts";
import { taskIdOf } from "../../db/shapes/nudge.ts";
import { type OutboxRow, outbox } from "../../db/tables.ts";
import { HOUR } from "../../time/units.ts";
import type { Owed } from "../features.ts";
import type { Scope } from "../scope.ts";
import { withSubjects } from "./owed.ts";
import { MOST_PER_MESSAGE, MOST_PER_PAGE } from "./post.ts";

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

/** Whether it is an answer, a ring or a notice of the bot's, as against a digest or another job's output. */
export function isOwnCard(scope: Scope, messageId: number): boolean {
  const { kind = "" } = scope.rows(outbox).first(eq(outbox.messageId, messageId), outbox.id) ?? {};

  return ["reply", "ring", "nudge"].includes(kind);
}

/** Where a page lies in a flood of rings. The pages beside it are known by their first run. */
export interface Page {
  start: number;
  total: number;
  previous?: number | undefined;
  next?: number | undefined;
}

// A ring that was cancelled between two tries keeps its batch, but has no line in the message that arrived.
const BATCH = `
  select json_group_array(run_id) from (
    select run_id from outbox where workspace_id = ? and batch_id = ? and (status != 'cancelled' or run_id = ?)
    order by rank, id
  )`;

const IS_RING = inArray(outbox.kind, ["ring", "missed"]);

/** The rings and missed runs that this message shows: all that went out as it, or the page that is open. */
export function contentsOfMessage(scope: Scope, messageId: number): Owed[] {
  const isIt = eq(outbox.messageId, messageId);
  const { batchId } = scope.rows(outbox).first(and(isIt, IS_RING), outbox.id) ?? {};
  if (!batchId) return [];

  const { payload } = scope.rows(outbox).first(isIt, desc(outbox.id)) ?? {};
  const shown = payload?.type === "edit" ? payload.message.numbered?.rows[0]?.runId : undefined;

  return pageOf(scope, batchId, shown ?? 0).contents;
}

/** The same, found by a run, for a copy whose arrival Telegram never confirmed. */
export function contentsWithRun(scope: Scope, runId: number): Owed[] {
  return pageWithRun(scope, runId).contents;
}

export function pageWithRun(scope: Scope, runId: number): { contents: Owed[]; page?: Page } {
  const { batchId } = scope.rows(outbox).first(and(eq(outbox.runId, runId), IS_RING)) ?? {};

  return batchId ? pageOf(scope, batchId, runId) : { contents: withSubjects(scope, eq(outbox.runId, runId)) };
}

function pageOf(scope: Scope, batchId: number, runId: number): { contents: Owed[]; page?: Page } {
  const [list] = statement(scope.core.db, BATCH).get(scope.workspace.id, batchId, runId) as [string];
  const all: number[] = JSON.parse(list);
  const read = (runIds: number[]): Owed[] =>
    runIds.flatMap((id) => withSubjects(scope, and(eq(outbox.runId, id), IS_RING)));
  if (all.length <= MOST_PER_MESSAGE) return { contents: read(all) };

  const start = Math.floor(Math.max(0, all.indexOf(runId)) / MOST_PER_PAGE) * MOST_PER_PAGE;
  const end = start + MOST_PER_PAGE;

  return {
    contents: read(all.slice(start, end)),
    page: { start, total: all.length, previous: all[start - MOST_PER_PAGE], next: all[end] },
  };
}

/** Leaves out what was sent while the person's message waited to be read, as it does when the bot is down. */
export function sentBeforeTyping({ saidAt, now }: Scope): SQL {
  return sql`coalesce(${outbox.sentAt}, 0) not between ${saidAt + 1} and ${now}`;
}

/**
 * The chat's newest message, of one kind or of any, if it went to this topic within the last hour.
 * A late reply counts, since it answers something that was typed earlier.
 */
export function justSent(scope: Scope, kind?: OutboxRow["kind"]): OutboxRow | undefined {
  const isEarlier = or(sentBeforeTyping(scope), eq(outbox.kind, "reply"));
  const arrived = and(isNotNull(outbox.messageId), isEarlier, kind && eq(outbox.kind, kind));
  const newest = scope.rows(outbox).first(arrived, desc(outbox.messageId), outbox.id);
  const isFresh = newest?.topicId === scope.topicId && scope.saidAt - (newest.sentAt ?? 0) < HOUR;

  return isFresh ? newest : undefined;
}

/** The id of a ring from the last hour: the chat's newest message, or with `orEarlier` its newest ring. */
export function ringJustSent(scope: Scope, orEarlier: boolean): number | null {
  const newest = justSent(scope, orEarlier ? "ring" : undefined);

  return newest?.kind === "ring" ? newest.messageId : null;
}
