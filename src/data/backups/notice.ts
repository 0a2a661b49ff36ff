import { and, countDistinct, eq, inArray, min, or, type SQL } from "drizzle-orm";
import type { Db } from "../../db/open.ts";
import { outbox, runs, tasks } from "../../db/tables.ts";
import { RANKS } from "../../outbox/post.ts";
import { message } from "../../text/message.ts";
import { plural } from "../../text/words.ts";

type Notice = typeof outbox.$inferInsert;

/** One for each chat with a ring that is still queued or among the `dropped` rows, as it may never have arrived. */
export function droppedRingNotices(db: Db, dropped: SQL | undefined, now: number): Notice[] {
  const unsent = db.select({ runId: outbox.runId }).from(outbox).where(dropped);

  return db
    .select({
      workspaceId: tasks.workspaceId,
      topicId: min(tasks.topicId),
      reminders: countDistinct(tasks.id),
    })
    .from(runs)
    .innerJoin(tasks, and(eq(runs.subject, "task"), eq(tasks.id, runs.subjectId)))
    .where(or(eq(runs.status, "queued"), inArray(runs.id, unsent)))
    .groupBy(tasks.workspaceId)
    .all()
    .map(({ reminders, ...chat }) => ({
      ...chat,
      kind: "notice",
      rank: RANKS.other,
      createdAt: now,
      payload: { type: "message", message: message(noticeText(reminders)) },
    }));
}

function noticeText(reminders: number): string {
  const them = reminders === 1 ? "it" : "them";

  return `⚠️ I was restored from a backup that had ${plural(reminders, "reminder")} waiting to be sent. I did not send ${them} again; /today and /why show ${them}.`;
}
