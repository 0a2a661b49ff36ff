// A reminder for someone else is two rows. The sender's never rings, and is there to be found, changed and undone.
// The recipient's copy is an ordinary reminder.
import { and, eq, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { statement } from "../../db/layout.ts";
import { type Run, runs, type Task, tasks } from "../../db/tables.ts";
import { runsOf } from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";
import { chatOf } from "./others.ts";

export interface Twin {
  scope: Scope;
  task: Task;
}

export const LIVE_LINKS = and(isNotNull(tasks.linkKey), eq(tasks.status, "open"), isNull(tasks.deletedAt));

export const linkedWith = (side: "sentTo" | "sentBy", userId: number): SQL =>
  sql`${tasks[side]} ->> '$.id' = ${userId}`;

/** Each row must name the other's chat, so a row from an import can reach nothing but its own twin. */
export function twinOf(scope: Scope, { sentTo, sentBy, linkKey }: Task): Twin | undefined {
  const other = sentTo ?? sentBy;
  const theirs = other && chatOf(scope, other.id);
  if (!theirs || linkKey === null) return undefined;

  const namesThisChat = linkedWith(sentTo ? "sentBy" : "sentTo", scope.workspace.chatId);
  const task = theirs.rows(tasks).first(and(eq(tasks.linkKey, linkKey), namesThisChat));

  return task && { scope: theirs, task };
}

export const timedRunsOf = ({ id }: Task): SQL | undefined =>
  and(runsOf("task", id), eq(runs.cause, "timer"));

const FIRST_SENT = `
  select min(sent_at) from runs cross join outbox indexed by outbox_run on run_id = runs.id
  where runs.workspace_id = ? and subject = 'task' and subject_id = ? and runs.id >= ? and scheduled_at >= ?
    and ahead_of is null and kind = 'ring' and outbox.status = 'sent'`;

/** When the first ring from `since` on arrived. A later one stands in for one that never did. */
export function deliveredAt(scope: Scope, origin: Run, since: number = origin.scheduledAt): number | null {
  const values = [scope.workspace.id, origin.subjectId, origin.id, since];

  return (statement(scope.core.db, FIRST_SENT).get(values) as [number | null])[0];
}
