import { and, eq, type SQL, sql } from "drizzle-orm";
import { message } from "../../base/text/message.ts";
import { lines } from "../../base/text/rich.ts";
import type { AudioPayload, Upload } from "../../db/shapes/payload.ts";
import { type Episode, episodes, type OutboxRow, outbox } from "../../db/tables.ts";
import { play } from "../../engine/cards/episode-actions.ts";
import { post } from "../../engine/outbox/post.ts";
import type { Scope } from "../../engine/scope.ts";
import { SECOND } from "../../time/units.ts";
import { episodeCaption, heading } from "./cards/episodes.ts";
import { sourceOf } from "./library.ts";
import { closeProgress, sendEpisode } from "./progress.ts";

const MOST_UNANSWERED = 3;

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

export const uploadsOf = (episodeId: number): SQL => sql`${outbox.payload} ->> '$.episodeId' = ${episodeId}`;

/** Later parts make no sense without the one that failed. */
function dropUploads(scope: Scope, episodeId: number, reason: string): void {
  scope
    .rows(outbox)
    .updateAll(and(uploadsOf(episodeId), eq(outbox.status, "owed")), { status: "cancelled", reason });
}

function giveUp(scope: Scope, episode: Episode, topicId: number | null, problem: string): void {
  dropUploads(scope, episode.id, "the upload failed");
  closeProgress(scope, episode);
  post(
    scope,
    "notice",
    message(lines(heading(episode), `⚠️ ${problem}`, "It is kept in /episodes."), [
      play.button("▶️ Play", episode.id),
    ]),
    {
      topicId,
    },
  );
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

    if (uploadOf(scope, payload)) {
      dropUploads(scope, episode.id, "it follows the part before it");
      sendEpisode(scope, episode, topicId, undefined, payload.part);
      return;
    }
  }

  const advice = /too (large|big)/i.test(reason)
    ? " A lower TELEGRAM_UPLOAD_MB makes smaller parts of new episodes."
    : "";
  giveUp(
    scope,
    episode,
    topicId,
    `Telegram refused the audio: ${reason.replace("Bad Request: ", "")}.${advice}`,
  );
}

/** Each unanswered upload may have arrived, and is too large to send for ever. */
export function afterUnansweredUpload(scope: Scope, { episodeId }: AudioPayload, row: OutboxRow): void {
  const episode = scope.rows(episodes).get(episodeId);

  if (episode && row.uncertainSends + 1 >= MOST_UNANSWERED)
    giveUp(scope, episode, row.topicId, `Telegram did not confirm the audio in ${MOST_UNANSWERED} tries.`);
}
