import { and, count, countDistinct, eq, inArray, min, or, type SQL, sql } from "drizzle-orm";
import { message } from "../../base/text/message.ts";
import { plural } from "../../base/text/words.ts";
import type { Db } from "../../db/open.ts";
import { episodes, keys, outbox, runs, tasks } from "../../db/tables.ts";
import { RANKS } from "../../engine/outbox/post.ts";

type Notice = typeof outbox.$inferInsert;

/** One for each chat with a ring that is still queued, or a ring or nudge among the `dropped` rows, as it may never have arrived. */
export function droppedNotices(db: Db, dropped: SQL | undefined, now: number): Notice[] {
  const unsent = db.select({ runId: outbox.runId }).from(outbox).where(dropped);

  const rings = db
    .select({ workspaceId: tasks.workspaceId, topicId: min(tasks.topicId), total: countDistinct(tasks.id) })
    .from(runs)
    .innerJoin(tasks, and(eq(runs.subject, "task"), eq(tasks.id, runs.subjectId)))
    .where(or(eq(runs.status, "queued"), inArray(runs.id, unsent)))
    .groupBy(tasks.workspaceId)
    .all();
  const nudges = db
    .select({ workspaceId: outbox.workspaceId, topicId: min(outbox.topicId), total: count() })
    .from(outbox)
    .where(and(dropped, eq(outbox.kind, "nudge")))
    .groupBy(outbox.workspaceId)
    .all();

  const topics = new Map([...nudges, ...rings].map(({ workspaceId, topicId }) => [workspaceId, topicId]));

  return [...topics].map(([workspaceId, topicId]) => {
    const totalIn = (rows: typeof rings): number =>
      rows.find((row) => row.workspaceId === workspaceId)?.total ?? 0;

    return notice(workspaceId, topicId, noticeText(totalIn(rings), totalIn(nudges)), now);
  });
}

/** The script was told that its message would arrive. */
export function droppedScriptNotices(db: Db, dropped: SQL | undefined, now: number): Notice[] {
  return db
    .select({ workspaceId: outbox.workspaceId, total: count() })
    .from(outbox)
    .where(and(dropped, eq(outbox.kind, "script")))
    .groupBy(outbox.workspaceId)
    .all()
    .map(({ workspaceId, total }) => {
      const text = `⚠️ I was restored from a backup that had ${plural(total, "message")} from a script waiting to be sent. I did not send ${total === 1 ? "it" : "them"} again.`;

      return notice(workspaceId, null, text, now);
    });
}

/** One for each chat with an episode that was being made or sent, and may never have arrived. */
export function stoppedEpisodeNotices(
  db: Db,
  beingMade: SQL,
  dropped: SQL | undefined,
  now: number,
): Notice[] {
  const unsent = db
    .select({ id: sql`${outbox.payload} ->> '$.episodeId'` })
    .from(outbox)
    .where(dropped);

  return db
    .select({ workspaceId: episodes.workspaceId, total: count() })
    .from(episodes)
    .where(or(beingMade, inArray(episodes.id, unsent)))
    .groupBy(episodes.workspaceId)
    .all()
    .map(({ workspaceId, total }) => {
      const text = `⚠️ I was restored from a backup that had ${plural(total, "episode")} under way. I did not make or send ${total === 1 ? "it" : "them"} again; /episodes has Resume and Play.`;

      return notice(workspaceId, null, text, now);
    });
}

const REVOKED = [
  [
    "api",
    "🔑 I was restored from a backup, so this chat's API keys no longer work. /apikey makes a new one.",
  ],
  [
    "feed",
    "🎧 I was restored from a backup, so this chat's podcast addresses no longer work. Open each album in /episodes, press Feed address, and put the new one in your podcast app.",
  ],
] as const;

/** One for each chat whose scripts or podcast apps would otherwise stop without a word. */
export function revokedKeyNotices(db: Db, now: number): Notice[] {
  return REVOKED.flatMap(([kind, text]) =>
    db
      .selectDistinct({ workspaceId: keys.workspaceId })
      .from(keys)
      .where(eq(keys.kind, kind))
      .all()
      .map(({ workspaceId }) => notice(workspaceId, null, text, now)),
  );
}

function notice(workspaceId: number, topicId: number | null, text: string, now: number): Notice {
  const payload = { type: "message", message: message(text) } as const;

  return { workspaceId, topicId, kind: "notice", rank: RANKS.other, createdAt: now, payload };
}

function noticeText(reminders: number, notices: number): string {
  const what = [reminders > 0 && plural(reminders, "reminder"), notices > 0 && plural(notices, "notice")]
    .filter(Boolean)
    .join(" and ");
  const them = reminders + notices === 1 ? "it" : "them";

  return `⚠️ I was restored from a backup that had ${what} waiting to be sent. I did not send ${them} again; /today and /why show ${them}.`;
}
