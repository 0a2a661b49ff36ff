import { existsSync } from "node:fs";
import { join } from "node:path";
import { episodeFolder, partFile } from "../audio/folders.ts";
import { episodeCaption } from "../cards/episodes.ts";
import { type Episode, episodes } from "../db/tables.ts";
import type { AudioPayload, Upload } from "../outbox/messenger.ts";
import { owe, post, RANKS } from "../outbox/post.ts";
import { message } from "../text/message.ts";
import { SECOND } from "../time/units.ts";
import type { Scope } from "../workspaces/scope.ts";
import { closeProgress } from "./progress.ts";

function sourceOf(scope: Scope, episode: Episode, part: number): Upload["source"] | null {
  const fileId = episode.parts[part]?.fileId;
  const path = join(episodeFolder(scope.core, episode), partFile(part, episode.parts.length));

  return fileId ? { fileId } : existsSync(path) ? { path } : null;
}

export function canPlay(scope: Scope, episode: Episode): boolean {
  return episode.parts.length > 0 && episode.parts.every((_, part) => sourceOf(scope, episode, part));
}

/** Null when the episode or its audio is gone. */
export function uploadOf(scope: Scope, { episodeId, part }: AudioPayload): Upload | null {
  const episode = scope.rows(episodes).get(episodeId);
  const source = episode && sourceOf(scope, episode, part);
  if (!source) return null;

  const { title, album, parts } = episode;
  return {
    source,
    title: parts.length > 1 ? `${title} (${part + 1} of ${parts.length})` : title,
    performer: album,
    seconds: Math.round((parts[part]?.durationMs ?? 0) / SECOND),
    caption: episodeCaption(scope, episode, part),
  };
}

function withFileId(scope: Scope, episode: Episode, part: number, fileId: string | undefined): void {
  scope.rows(episodes).update(episode.id, {
    parts: episode.parts.map((each, index) => (index === part ? { ...each, fileId } : each)),
  });
}

export function afterUpload(
  scope: Scope,
  { episodeId, part }: AudioPayload,
  fileId: string | undefined,
): void {
  const episode = scope.rows(episodes).get(episodeId);
  if (!episode) return;

  withFileId(scope, episode, part, fileId);
  if (part === episode.parts.length - 1) closeProgress(scope, episode);
}

/** A file id is good for one bot only, so after a change of token the file itself is tried. */
export function afterRefusedUpload(
  scope: Scope,
  payload: AudioPayload,
  topicId: number | null,
  reason: string,
): void {
  const episode = scope.rows(episodes).get(payload.episodeId);
  if (!episode) return;

  if (episode.parts[payload.part]?.fileId) {
    withFileId(scope, episode, payload.part, undefined);
    if (uploadOf(scope, payload))
      return void owe(scope, { kind: "audio", rank: RANKS.other, topicId, payload });
  }

  closeProgress(scope, episode);
  post(
    scope,
    "notice",
    message(`⚠️ Telegram did not take “${episode.title}” (${reason}). It is kept in /episodes.`),
    { topicId },
  );
}
