import { eq } from "drizzle-orm";
import { message } from "../../base/text/message.ts";
import { phrase, t } from "../../base/text/t.ts";
import { changes, type FeedRow, feeds, type Run, runs } from "../../db/tables.ts";
import { post, replaceProgress } from "../../engine/outbox/post.ts";
import type { Scope } from "../../engine/scope.ts";
import { withoutKey } from "../../io/net/calendar-addresses.ts";
import { alreadySubscribedCard, feedNotice, subscribedCard } from "./cards/feeds.ts";
import type { Check } from "./check.ts";
import { feedAt } from "./library.ts";
import { ensurePollSchedule } from "./operations.ts";

// Healthy feeds fail now and then, YouTube's above all. With the back-off, this many is over a day.
const FAILURES_BEFORE_NOTICE = 7;

export function recordCheck(scope: Scope, id: number, patch: Partial<FeedRow>): void {
  if (!scope.rows(feeds).get(id)) return;

  const feed = scope.rows(feeds).update(id, patch);

  if (patch.enabled === false || patch.failuresInARow === FAILURES_BEFORE_NOTICE) {
    post(scope, "notice", feedNotice(feed), { topicId: feed.topicId, obeysQuietHours: true });
  }
}

/** Ends a /subscribe: the feed stays only if it could be read and is not there already. */
export function finishSubscribing(scope: Scope, run: Run, feedId: number, { patch, entries }: Check): void {
  const feed = scope.rows(feeds).get(feedId);
  if (!feed?.progressId) return;

  // The chat is told the result, so the run is not kept in the history.
  scope.rows(runs).delete(eq(runs.id, run.id));

  const twin = patch.url ? feedAt(scope, patch.url, feed.id) : undefined;

  if (patch.error || twin) {
    scope.rows(feeds).delete(eq(feeds.id, feed.id));
    // More than the site is named, since several feeds of one site may have been sent together.
    const address = withoutKey(feed.url);
    const refusal = t("⚠️ Not subscribed to {address}. {error}", { address, error: patch.error ?? "" });

    replaceProgress(scope, feed.progressId, twin ? alreadySubscribedCard(scope, twin) : message(refusal));
    return;
  }

  ensurePollSchedule(scope);
  // On record as a change, so that "only posts about Rust" knows which feed is meant.
  scope
    .rows(changes)
    .insert({ kind: "feed", itemId: feed.id, before: { deletedAt: scope.now }, createdAt: scope.now });

  const subscribed = scope.rows(feeds).update(feed.id, { ...patch, progressId: null });
  replaceProgress(scope, feed.progressId, subscribedCard(scope, subscribed, entries));
}

export function failSubscribing(scope: Scope, run: Run): void {
  const patch = { error: run.errors.at(-1) ?? phrase("It failed.") };

  finishSubscribing(scope, run, run.subjectId, { patch, entries: [], finds: [] });
}

/** For a /subscribe whose address is followed in another way. */
export function dropSubscription(scope: Scope, run: Run): void {
  scope.rows(feeds).delete(eq(feeds.id, run.subjectId));
  scope.rows(runs).delete(eq(runs.id, run.id));
}
