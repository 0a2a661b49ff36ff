import { and, count, countDistinct, eq, inArray, min, or, type SQL, sql } from "drizzle-orm";
import { type Phrase, phrase } from "../../base/text/t.ts";
import type { Db } from "../../db/open.ts";
import { episodes, keys, outbox, runs, tasks } from "../../db/tables.ts";

/** What a chat is told after a restore. */
export interface Notice {
  workspaceId: number;
  topicId?: number | null;
  text: Phrase;
}

/** For each chat with a ring that is still queued, or a ring or nudge among the `dropped` rows: it may never have arrived. */
export function droppedNotices(db: Db, dropped: SQL | undefined): Notice[] {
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

    return { workspaceId, topicId, text: unsentText(totalIn(rings), totalIn(nudges)) };
  });
}

function unsentText(reminders: number, notices: number): Phrase {
  const one = phrase("{reminders, plural, one {# reminder} other {# reminders}}", { reminders });
  const other = phrase("{notices, plural, one {# notice} other {# notices}}", { notices });
  const what = notices === 0 ? one : reminders === 0 ? other : phrase("{one} and {other}", { one, other });

  return phrase(
    "⚠️ I was restored from a backup that had {what} waiting to be sent. {total, plural, one {I did not send it again; /today and /why show it.} other {I did not send them again; /today and /why show them.}}",
    { what, total: reminders + notices },
  );
}

/** A script was told that its message would arrive, so the chat hears that it may not have. */
export function droppedScriptNotices(db: Db, dropped: SQL | undefined): Notice[] {
  return countPerChat(db, outbox, and(dropped, eq(outbox.kind, "script"))).map(({ workspaceId, total }) => ({
    workspaceId,
    text: phrase(
      "⚠️ I was restored from a backup that had {total, plural, one {# message from a script waiting to be sent. I did not send it again.} other {# messages from a script waiting to be sent. I did not send them again.}}",
      { total },
    ),
  }));
}

/** For each chat with an episode that was being made or sent, and may never have arrived. */
export function stoppedEpisodeNotices(db: Db, beingMade: SQL, dropped: SQL | undefined): Notice[] {
  const unsent = db
    .select({ id: sql`${outbox.payload} ->> '$.episodeId'` })
    .from(outbox)
    .where(dropped);

  return countPerChat(db, episodes, or(beingMade, inArray(episodes.id, unsent))).map(
    ({ workspaceId, total }) => ({
      workspaceId,
      text: phrase(
        "⚠️ I was restored from a backup that had {total, plural, one {# episode under way. I did not make or send it again} other {# episodes under way. I did not make or send them again}}; /episodes has Resume and Play.",
        { total },
      ),
    }),
  );
}

const REVOKED = {
  api: phrase(
    "🔑 I was restored from a backup, so this chat's API keys no longer work. /apikey makes a new one.",
  ),
  feed: phrase(
    "🎧 I was restored from a backup, so this chat's podcast addresses no longer work. Open each album in /episodes, press Feed address, and put the new one in your podcast app.",
  ),
  ical: phrase(
    "📆 I was restored from a backup, so this chat's addresses for calendar apps no longer work. /ical makes a new one.",
  ),
};

/** For each chat whose scripts or apps would otherwise stop without a word. */
export function revokedKeyNotices(db: Db): Notice[] {
  return (["api", "feed", "ical"] as const).flatMap((kind) =>
    countPerChat(db, keys, eq(keys.kind, kind)).map(({ workspaceId }) => ({
      workspaceId,
      text: REVOKED[kind],
    })),
  );
}

function countPerChat(
  db: Db,
  table: typeof outbox | typeof episodes | typeof keys,
  where: SQL | undefined,
): { workspaceId: number; total: number }[] {
  return db
    .select({ workspaceId: table.workspaceId, total: count() })
    .from(table)
    .where(where)
    .groupBy(table.workspaceId)
    .all();
}
