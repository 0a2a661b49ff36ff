import { phrase } from "../../../base/text/t.ts";
import { UNREAD_STATUSES } from "../../../features/notes/pages/captures.ts";
import type { ExportedChat, ExportedRow, TableName } from "../format.ts";

type Settling = { [Name in TableName]?: (row: ExportedRow<Name>) => ExportedRow<Name> | null };

/** What becomes of the rows of work that was under way at the export. Null drops the row. */
export function atRest(chat: ExportedChat): Settling {
  // Speech and transcription cost money, so such an episode waits for Resume.
  const stopped = new Set<number>();
  for (const { id, status } of chat.rows("episodes")) {
    if (status === "working" || status === "retrying") stopped.add(id);
  }

  const awaited = new Set<number | null>();
  for (const { episodeId, noteId } of chat.rows("chapters")) {
    if (noteId && stopped.has(episodeId)) awaited.add(noteId);
  }

  return {
    outbox: messageAtRest,
    // Under another bot, that id is another message.
    lists: (list) => ({ ...list, messageId: null }),
    episodes: (episode) => (stopped.has(episode.id) ? { ...episode, status: "cancelled" } : episode),
    timers: (timer) => (timer.kind === "episode" ? null : timer),

    captures(capture) {
      const { noteId, runId, mediaUrl, status } = capture;

      return mediaUrl && runId === null && awaited.has(noteId) && UNREAD_STATUSES.includes(status)
        ? null
        : capture;
    },
  };
}

function messageAtRest(row: ExportedRow<"outbox">): ExportedRow<"outbox"> {
  if (row.status !== "owed" && row.status !== "sending") return row;

  // Sending one makes a working link, and only the owner may ask for that.
  if (row.kind === "invitation")
    return { ...row, status: "cancelled", reason: phrase("it came from an import") };

  // A send that was in flight at the export has no sender here, and may have arrived.
  return { ...row, status: "owed", uncertainSends: row.uncertainSends + Number(row.status === "sending") };
}
