import { randomUUID } from "node:crypto";
import { UserError } from "../../base/errors.ts";
import { checkRoom, LIMITS } from "../../base/limits.ts";
import { folded, oneLine } from "../../base/text/words.ts";
import { chapters, type Episode, episodes, type Note } from "../../db/tables.ts";
import type { Scope } from "../../engine/scope.ts";
import { formatWallDate } from "../../language/format.ts";
import type { TimeContext } from "../../time/context.ts";
import { toWall } from "../../time/wall.ts";
import { requestWork } from "./jobs.ts";
import { listAlbums } from "./library.ts";
import { openProgress } from "./progress.ts";

export type Wish = Pick<Episode, "album" | "title" | "wantedBy"> &
  Partial<Pick<Episode, "runId" | "published" | "voice" | "lengthMinutes" | "topicId">>;

export interface Item {
  title: string;
  noteId?: number;
  source?: string;
}

export const itemOf = (note: Note): Item => ({
  noteId: note.id,
  title: oneLine(note.title ?? note.text.trim().replace(/\n.*/s, ""), 120),
});

export function datedTitle(name: string, at: number, context: TimeContext): string {
  return `${name}, ${formatWallDate(toWall(at, context.zone), context)}`;
}

export function requireSpeech(scope: Scope): void {
  const lack = scope.core.audio.whyNoSpeech();
  if (lack) throw new UserError(lack);
}

export function createEpisode(scope: Scope, wish: Wish, items: Item[]): Episode {
  checkRoom(scope.rows(episodes).count(), LIMITS.episodes, "episodes");

  const episode = scope.rows(episodes).insert({
    published: true,
    topicId: scope.topicId,
    ...wish,
    album:
      listAlbums(scope, {}).find(({ album }) => folded(album) === folded(wish.album))?.album ?? wish.album,
    title: oneLine(wish.title, 200),
    guid: randomUUID(),
    status: "working",
    stage: "source",
    createdAt: scope.now,
  });
  for (const item of items) scope.rows(chapters).insert({ ...item, episodeId: episode.id });

  requestWork(scope, episode);
  return openProgress(scope, episode);
}
