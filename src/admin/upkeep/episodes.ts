import { rmSync } from "node:fs";
import { and, eq, gte, inArray, lt } from "drizzle-orm";
import { episodes, outbox } from "../../db/tables.ts";
import { episodeFolder } from "../../engine/audio-folders.ts";
import type { Scope } from "../../engine/scope.ts";
import type { Steps } from "./steps.ts";

/** Gives up on episodes that have lain failed or cancelled since `cutoff`. */
export function* pruneEpisodes(scope: Scope, cutoff: number): Steps {
  const { core } = scope;
  const stopped = and(inArray(episodes.status, ["failed", "cancelled"]), lt(episodes.createdAt, cutoff));

  for (const { id } of scope.rows(episodes).all(stopped)) {
    yield;
    const episode = scope.rows(episodes).first(and(eq(episodes.id, id), stopped));
    if (!episode) continue;

    // Retry and Resume start a new progress message, which dates the last try.
    const triedSince = and(eq(outbox.id, episode.progressId ?? 0), gte(outbox.createdAt, cutoff));
    if (scope.rows(outbox).count(triedSince) > 0) continue;

    if (episode.readyAt === null) {
      scope.rows(episodes).delete(eq(episodes.id, episode.id));
    } else {
      // It was being spoken again, and keeps its script and Telegram's copy.
      scope
        .rows(episodes)
        .update(episode.id, { status: "ready", error: null, bytes: null, progressId: null });
      core.afterCommit(() => rmSync(episodeFolder(core, episode), { recursive: true, force: true }));
    }
  }
}
