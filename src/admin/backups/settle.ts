import { and, eq, inArray, isNotNull, isNull, lte, ne, or, sql } from "drizzle-orm";
import type { Db } from "../../db/open.ts";
import {
  captures,
  episodes,
  feeds,
  instance,
  invitations,
  keys,
  outbox,
  runs,
  timers,
  turns,
  updates,
} from "../../db/tables.ts";
import { newInstanceId } from "../../engine/queue/dispatcher.ts";
import { UNFINISHED } from "../../engine/runs/runs.ts";
import { UNREAD_STATUSES } from "../../features/notes/pages/captures.ts";
import { droppedNotices, droppedScriptNotices, revokedKeyNotices, stoppedEpisodeNotices } from "./notice.ts";

const REASON = "the bot was restored from a backup taken before this was finished";

/**
 * Ends the work that a backup caught under way, as the bot went on to do it. `stillOwed` has the messages that
 * it is known not to have sent. Returns how many were dropped.
 */
export function settleOldWork(db: Db, now: number, stillOwed: number[]): number {
  // What is held for a time still ahead is not old, and dropping it would lose a reminder.
  const isOld = or(isNull(outbox.notBefore), lte(outbox.notBefore, now));
  const mayBeSent = sql`${outbox.id} not in (select value from json_each(${JSON.stringify(stillOwed)}))`;
  const isDropped = and(inArray(outbox.status, ["owed", "sending"]), isOld, mayBeSent);
  const isBeingMade = inArray(episodes.status, ["working", "retrying"]);
  const notices = [
    ...droppedNotices(db, isDropped, now),
    ...droppedScriptNotices(db, isDropped, now),
    ...stoppedEpisodeNotices(db, isBeingMade, isDropped, now),
    ...revokedKeyNotices(db, now),
  ];

  db.update(runs)
    .set({ status: "skipped", reason: REASON, firedOn: null, endedAt: now })
    .where(inArray(runs.status, UNFINISHED))
    .run();
  db.update(episodes).set({ status: "cancelled", progressId: null }).where(isBeingMade).run();
  db.delete(timers)
    .where(inArray(timers.kind, ["retry", "episode"]))
    .run();
  db.update(captures)
    .set({ runId: null, progressId: null })
    .where(inArray(captures.status, UNREAD_STATUSES))
    .run();
  db.delete(feeds).where(isNotNull(feeds.progressId)).run();
  db.update(turns).set({ status: "failed" }).where(eq(turns.status, "waiting")).run();
  db.update(updates).set({ status: "handled", payload: null }).where(ne(updates.status, "handled")).run();

  // A link may have been used since, and a key revoked.
  db.delete(invitations).run();
  db.delete(keys).run();
  // A Redis may hold the jobs of the database that is replaced.
  db.update(instance).set({ id: newInstanceId() }).run();

  const { changes } = db
    .update(outbox)
    .set({
      status: "cancelled",
      reason: REASON,
      uncertainSends: sql`${outbox.uncertainSends} + (${outbox.status} = 'sending')`,
    })
    .where(isDropped)
    .run();
  for (const notice of notices) db.insert(outbox).values(notice).run();

  return changes;
}
