import { UserError } from "../../../base/errors.ts";
import { UNREAD_STATUSES } from "../../../features/notes/pages/captures.ts";
import type { ExportedChat } from "../format.ts";

/** Speech and transcription cost money, so what was under way waits for Resume. */
export function withEpisodesAtRest(chat: ExportedChat): ExportedChat {
  const { workspace, episodes, chapters, captures, timers } = chat;

  if (new Set(episodes.map(({ guid }) => guid)).size < episodes.length) {
    throw new UserError(`Two episodes of chat ${workspace.chatId} have one guid. Nothing was imported.`);
  }

  const stopped = new Set(
    episodes.filter(({ status }) => status === "working" || status === "retrying").map(({ id }) => id),
  );
  const awaited = new Set(
    chapters.flatMap(({ episodeId, noteId }) => (stopped.has(episodeId) && noteId) || []),
  );

  return {
    ...chat,
    episodes: episodes.map((episode) => ({
      ...episode,
      status: stopped.has(episode.id) ? "cancelled" : episode.status,
      // Until its MP3 is in place.
      bytes: null,
    })),
    timers: timers.filter(({ kind }) => kind !== "episode"),
    captures: captures.filter(
      ({ noteId, runId, mediaUrl, status }) =>
        !(mediaUrl && runId === null && awaited.has(noteId ?? 0) && UNREAD_STATUSES.includes(status)),
    ),
  };
}
