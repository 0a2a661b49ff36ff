import { existsSync } from "node:fs";
import { join } from "node:path";
import { count, desc, eq, max, sql } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import type { Upload } from "../../db/shapes/payload.ts";
import { type Chapter, chapters, type Episode, episodes } from "../../db/tables.ts";
import { episodeFolder } from "../../engine/audio-folders.ts";
import { byId, defineOperation, paged } from "../../engine/operation.ts";
import type { Scope } from "../../engine/scope.ts";
import { partFile } from "../../io/audio/upload-parts.ts";

export function findEpisode(scope: Scope, id: number): Episode {
  const episode = scope.rows(episodes).get(id);
  if (!episode) throw new UserError(phrase("That episode no longer exists."), { kind: "missing" });

  return episode;
}

export function chaptersOf(scope: Scope, episodeId: number): Chapter[] {
  return scope.rows(chapters).all(eq(chapters.episodeId, episodeId));
}

export function spokenChapters(scope: Scope, episodeId: number): Chapter[] {
  return chaptersOf(scope, episodeId).filter(({ leftOut }) => leftOut === null);
}

export interface Album {
  album: string;
  total: number;
  /** Its newest episode, which stands for it in a button. */
  id: number;
}

/** An album is the name that episodes share. The one added to last comes first. */
export const listAlbums = defineOperation("album.list", z.object({}), (scope): Album[] =>
  scope.core.db
    .select({ album: episodes.album, total: count(), id: sql<number>`max(${episodes.id})` })
    .from(episodes)
    .where(eq(episodes.workspaceId, scope.workspace.id))
    .groupBy(episodes.album)
    .orderBy(desc(max(episodes.id)))
    .all(),
);

export const listEpisodes = defineOperation(
  "episode.list",
  paged.extend({ album: z.string() }),
  (scope, { album, ...page }): Episode[] =>
    scope.rows(episodes).all(eq(episodes.album, album), { ...page, orderBy: [desc(episodes.id)] }),
);

export const publishEpisode = defineOperation(
  "episode.publish",
  byId.extend({ published: z.boolean() }),
  (scope, { id, published }): Episode =>
    scope.rows(episodes).update(findEpisode(scope, id).id, { published }),
);

export function sourceOf(scope: Scope, episode: Episode, part: number): Upload["source"] | null {
  const fileId = episode.parts[part]?.fileId;
  const path = join(episodeFolder(scope.core, episode), partFile(part, episode.parts.length));

  return fileId ? { fileId } : existsSync(path) ? { path } : null;
}

export function canPlay(scope: Scope, episode: Episode): boolean {
  return episode.parts.length > 0 && episode.parts.every((_, part) => sourceOf(scope, episode, part));
}
