import { and, eq, isNull, lte, or } from "drizzle-orm";
import { phrase } from "../../base/text/t.ts";
import { type FeedRow, feeds } from "../../db/tables.ts";
import type { Haul } from "../../engine/plugins/haul.ts";
import type { Scope } from "../../engine/scope.ts";
import type { Web } from "../../io/net/web.ts";
import { type Check, checkFeed, feedName } from "./check.ts";

const AT_ONCE = 8;

/** Checks every feed that is due, the longest unchecked first, and leaves the rest when time is short. */
export async function pollFeeds(scope: Scope, web: Web, isTimeShort: () => boolean): Promise<Haul> {
  // Ids only, as each row holds the keys of up to thousands of entries.
  const due = scope.core.db
    .select({ id: feeds.id })
    .from(feeds)
    .where(
      and(
        eq(feeds.workspaceId, scope.workspace.id),
        eq(feeds.enabled, true),
        isNull(feeds.deletedAt),
        isNull(feeds.progressId),
        or(isNull(feeds.retryAt), lte(feeds.retryAt, scope.now)),
      ),
    )
    .orderBy(feeds.checkedAt, feeds.id)
    .all();

  const hauls = new Map<number, Haul>();
  const waiting = due.values();

  async function work(): Promise<void> {
    for (const { id } of waiting) {
      await scope.core.giveWay();

      const feed = isTimeShort() ? undefined : scope.rows(feeds).get(id);
      if (feed) hauls.set(id, haulOf(feed, await checkFeed(scope, web, feed)));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work));

  const all = [...hauls].sort(([one], [other]) => one - other).map(([, haul]) => haul);
  const left = due.length - all.length;
  const leftOver = phrase(
    "Time ran out, so {left, plural, one {# feed goes} other {{left} feeds go}} first in the next poll.",
    { left },
  );

  return {
    finds: all.flatMap(({ finds }) => finds),
    fetched: all.reduce((sum, { fetched }) => sum + fetched, 0),
    errors: [...all.flatMap(({ errors }) => errors), ...(left > 0 ? [leftOver] : [])],
    feeds: all.flatMap((haul) => haul.feeds ?? []),
  };
}

export function haulOf(feed: FeedRow, { patch, entries, finds }: Check): Haul {
  return {
    finds,
    fetched: entries.length,
    errors: patch.error ? [phrase("{name}: {error}", { name: feedName(feed), error: patch.error })] : [],
    feeds: [{ id: feed.id, patch }],
  };
}
