import { and, eq, inArray, isNotNull, isNull, lte, ne, or, sql } from "drizzle-orm";
import { message } from "../../base/text/message.ts";
import { phrase, word } from "../../base/text/t.ts";
import {
  captures,
  episodes,
  feeds,
  instance,
  invitations,
  keys,
  lists,
  outbox,
  runs,
  timers,
  turns,
  updates,
} from "../../db/tables.ts";
import type { Core } from "../../engine/core.ts";
import { post } from "../../engine/outbox/post.ts";
import { newInstanceId } from "../../engine/queue/dispatcher.ts";
import { UNFINISHED } from "../../engine/runs/runs.ts";
import { inWorkspace } from "../../engine/scope.ts";
import { UNREAD_STATUSES } from "../../features/notes/pages/captures.ts";
import { UNSEEN_IDS } from "../archive/sequences.ts";
import { droppedNotices, droppedScriptNotices, revokedKeyNotices, stoppedEpisodeNotices } from "./notice.ts";

const REASON = phrase("the bot was restored from a backup taken before this was finished");

/**
 * Ends the work that was under way when the backup was taken, since the bot has probably done it since. `stillOwed`
 * has the messages that it is known not to have sent, which are kept. Returns how many messages were dropped.
 */
export function settleOldWork(core: Core, stillOwed: number[]): number {
  const { db } = core;
  const now = core.clock.now();

  // What is held for a time still ahead is not old, and dropping it would lose a reminder.
  const isOld = or(isNull(outbox.notBefore), lte(outbox.notBefore, now));
  const mayBeSent = sql`${outbox.id} not in (select value from json_each(${JSON.stringify(stillOwed)}))`;
  const isDropped = and(inArray(outbox.status, ["owed", "sending"]), isOld, mayBeSent);
  const isBeingMade = inArray(episodes.status, ["working", "retrying"]);
  const notices = [
    ...droppedNotices(db, isDropped),
    ...droppedScriptNotices(db, isDropped),
    ...stoppedEpisodeNotices(db, isBeingMade, isDropped),
    ...revokedKeyNotices(db),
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

  // A list's message may have moved since, and its buttons name items that the backup has not seen.
  db.update(lists)
    .set({ messageId: null, lastEntryId: sql`${lists.lastEntryId} + ${UNSEEN_IDS}` })
    .run();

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
  for (const { workspaceId, topicId = null, text } of notices)
    inWorkspace(core, workspaceId, (scope) => post(scope, "notice", message(word(text)), { topicId }));

  return changes;
}
