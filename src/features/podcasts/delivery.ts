import { and, eq, type SQL, sql } from "drizzle-orm";
import { message } from "../../base/text/message.ts";
import { lines } from "../../base/text/rich.ts";
import { phrase, t, type Wording, word } from "../../base/text/t.ts";
import type { AudioPayload, Upload } from "../../db/shapes/payload.ts";
import { type Episode, episodes, type OutboxRow, outbox } from "../../db/tables.ts";
import type { MessageHooks, Owed } from "../../engine/features.ts";
import { post } from "../../engine/outbox/post.ts";
import type { Scope } from "../../engine/scope.ts";
import { SECOND } from "../../time/units.ts";
import { play } from "./actions.ts";
import { episodeCaption, heading } from "./cards/episodes.ts";
import { sourceOf } from "./library.ts";
import { closeProgress, sendEpisode } from "./progress.ts";

const MOST_UNANSWERED = 3;

/** Null when the episode or its audio is gone. */
function uploadOf(scope: Scope, { episodeId, part }: AudioPayload): Upload | null {
  const episode = scope.rows(episodes).get(episodeId);
  const source = episode && sourceOf(scope, episode, part);
  if (!source) return null;

  const { title, album, parts } = episode;
  return {
    source,
    title:
      parts.length > 1
        ? t("{title} ({part} of {parts})", { title, part: part + 1, parts: parts.length })
        : title,
    performer: album,
    seconds: Math.round((parts[part]?.durationMs ?? 0) / SECOND),
    caption: episodeCaption(scope, episode, part),
  };
}

function setFileId(scope: Scope, episode: Episode, part: number, fileId: string | undefined): void {
  scope.rows(episodes).update(episode.id, {
    parts: episode.parts.map((each, index) => (index === part ? { ...each, fileId } : each)),
  });
}

export const uploadsOf = (episodeId: number): SQL => sql`${outbox.payload} ->> '$.episodeId' = ${episodeId}`;

/** Later parts make no sense without the one that failed. */
function dropUploads(scope: Scope, episodeId: number, reason: Wording): void {
  scope
    .rows(outbox)
    .updateAll(and(uploadsOf(episodeId), eq(outbox.status, "owed")), { status: "cancelled", reason });
}

function giveUp(scope: Scope, episode: Episode, topicId: number | null, problem: string): void {
  dropUploads(scope, episode.id, phrase("the upload failed"));
  closeProgress(scope, episode);

  const text = lines(heading(episode), `⚠️ ${problem}`, t("It is kept in /episodes."));
  post(scope, "notice", message(text, [play.button(t("▶️ Play"), episode.id)]), { topicId });
}

/** A file id is good for one bot only, so after a change of token the file itself is tried. */
function afterRefusedUpload(
  scope: Scope,
  episode: Episode,
  payload: AudioPayload,
  topicId: number | null,
  reason: Wording,
): void {
  if (episode.parts[payload.part]?.fileId) {
    setFileId(scope, episode, payload.part, undefined);

    if (uploadOf(scope, payload)) {
      dropUploads(scope, episode.id, phrase("it follows the part before it"));
      sendEpisode(scope, episode, topicId, undefined, payload.part);
      return;
    }
  }

  // The reason is Telegram's own text.
  const why = word(reason).replace("Bad Request: ", "");
  const problem = /too (large|big)/i.test(why)
    ? t(
        "Telegram refused the audio: {why}. A lower TELEGRAM_UPLOAD_MB makes smaller parts of new episodes.",
        { why },
      )
    : t("Telegram refused the audio: {why}.", { why });
  giveUp(scope, episode, topicId, problem);
}

/** Gives up after a few uploads that got no answer, since each is large and may have arrived. */
function afterUnansweredUpload(scope: Scope, episode: Episode, row: OutboxRow): void {
  const tries = MOST_UNANSWERED;

  if (row.uncertainSends + 1 >= tries)
    giveUp(scope, episode, row.topicId, t("Telegram did not confirm the audio in {tries} tries.", { tries }));
}

export const UPLOADS: MessageHooks<Scope> = {
  whyUnwanted: (scope, owed) => (uploadOf(scope, audioOf(owed)) ? null : phrase("the episode is gone")),

  draw: (scope, [first]) => ({
    contents: [first],
    payload: { ...audioOf(first), upload: uploadOf(scope, audioOf(first)) ?? undefined },
  }),

  afterSend(scope, owed, result) {
    const audio = audioOf(owed);
    const episode = scope.rows(episodes).get(audio.episodeId);
    if (!episode) return;

    if (result.status === "sent") {
      setFileId(scope, episode, audio.part, result.fileId);
      if (audio.part === episode.parts.length - 1) closeProgress(scope, episode);
    }
    if (result.status === "rejected")
      afterRefusedUpload(scope, episode, audio, owed.row.topicId, result.reason);
    if (result.status === "retry" && result.uncertain) afterUnansweredUpload(scope, episode, owed.row);
  },
};

function audioOf({ row }: Owed): AudioPayload {
  if (row.payload?.type !== "audio") throw new Error("An audio row has another kind of payload.");

  return row.payload;
}
