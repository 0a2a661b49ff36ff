import { and, desc, eq, isNotNull, type SQL } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { phrase } from "../../base/text/t.ts";
import { type Episode, episodes, type Key, keys } from "../../db/tables.ts";
import { defineOperation } from "../../engine/operation.ts";
import type { Scope } from "../../engine/scope.ts";

// Podcast apps read the whole feed at each refresh.
const MOST_LISTED = 300;

export const addressesOf = (album: string): SQL | undefined =>
  and(eq(keys.kind, "feed"), eq(keys.name, album));

const inFeed = (album: string): SQL | undefined =>
  and(
    eq(episodes.album, album),
    eq(episodes.published, true),
    eq(episodes.status, "ready"),
    isNotNull(episodes.bytes),
  );

export function feedEpisodes(scope: Scope, album: string): Episode[] {
  return scope
    .rows(episodes)
    .all(inFeed(album), { orderBy: [desc(episodes.readyAt), desc(episodes.id)], limit: MOST_LISTED });
}

export function feedEpisode(scope: Scope, album: string, guid: string): Episode | undefined {
  return scope.rows(episodes).first(and(inFeed(album), eq(episodes.guid, guid)));
}

/** Only a hash is stored, so an address cannot be shown again. A second device gets one of its own. */
export const addFeedAddress = defineOperation(
  "album.address",
  z.object({ album: z.string(), replace: z.boolean() }),
  (scope, { album, replace }): Key => {
    if (replace) scope.rows(keys).delete(addressesOf(album));
    if (scope.rows(keys).count(addressesOf(album)) >= LIMITS.apiKeys) {
      throw new UserError(
        phrase("This album has {most} addresses. Replace them with one.", { most: LIMITS.apiKeys }),
      );
    }

    return scope
      .rows(keys)
      .insert({ kind: "feed", name: album, userId: scope.userId ?? 0, createdAt: scope.now });
  },
);
