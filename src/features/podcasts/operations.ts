import { and, desc, eq, gt, inArray, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { phrase, word } from "../../base/text/t.ts";
import { changes, chapters, type Episode, episodes, outbox, rules, schedules } from "../../db/tables.ts";
import { changesOf, findItem } from "../../engine/changes/items.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { getRun } from "../../engine/runs/runs.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { setTimer } from "../../engine/timers/timers.ts";
import { createEpisode, datedTitle, itemOf, requireSpeech } from "./create.ts";
import { uploadsOf } from "./delivery.ts";
import { requestWork } from "./jobs.ts";
import { canPlay, findEpisode } from "./library.ts";
import { closeProgress, openProgress, sendEpisode, showProgress } from "./progress.ts";
import { isWordless, readAgainIfFailed, reopenSources } from "./sources.ts";

const NOTES_ALBUM = phrase("Listen later");
const BEING_MADE = phrase("I am making that episode now.");

/** `messageId` is the message whose button was pressed, which then shows the progress. */
const inPlace = byId.extend({ messageId: z.number().int().optional() });

const isUnderWay = ({ status }: Episode): boolean => status === "working" || status === "retrying";

/** A second press of Listen plays or resumes the episode that the first began, so nothing is paid for twice. */
function again(scope: Scope, episode: Episode): Episode {
  if (isUnderWay(episode)) throw new UserError(BEING_MADE, { kind: "conflict" });

  return episode.status === "ready" && canPlay(scope, episode)
    ? playEpisode(scope, episode)
    : retryEpisode(scope, { id: episode.id });
}

export const listenToNote = defineOperation("episode.fromNote", byId, (scope, { id }): Episode => {
  const note = findItem(scope, "note", id);
  if (isWordless(scope, note)) throw new UserError(phrase("That note has no words to read out."));

  const earlier = scope
    .rows(chapters)
    .all(eq(chapters.noteId, id), { orderBy: [desc(chapters.id)] })
    .find(({ episodeId }) => scope.rows(chapters).count(eq(chapters.episodeId, episodeId)) === 1);

  const episode = earlier && findEpisode(scope, earlier.episodeId);
  const rewritten = and(
    changesOf("note", id),
    gt(changes.createdAt, (episode?.createdAt ?? 0) - 1),
    sql`${changes.before} ->> '$.text' is not null`,
  );
  if (episode && scope.rows(changes).count(rewritten) === 0) return again(scope, episode);

  requireSpeech(scope);
  readAgainIfFailed(scope, note);
  const item = itemOf(note);
  return createEpisode(scope, { album: word(NOTES_ALBUM), title: item.title, wantedBy: "person" }, [item]);
});

/** Reads out the message that a run sent, such as a digest. */
export const listenToRun = defineOperation("episode.fromRun", byId, (scope, { id }): Episode => {
  const run = getRun(scope, { id });
  const earlier = scope.rows(episodes).first(eq(episodes.runId, id));
  if (earlier) return again(scope, earlier);

  const source = scope
    .rows(outbox)
    .all(and(eq(outbox.runId, id), eq(outbox.kind, "output")))
    .flatMap(({ payload }) => (payload?.type === "message" ? payload.message.text : []))
    .join("\n");
  if (source === "") throw new UserError(phrase("That message is too old to read out."));

  requireSpeech(scope);
  const album =
    scope.rows(run.subject === "rule" ? rules : schedules).get(run.subjectId)?.name ?? word(NOTES_ALBUM);
  const title = datedTitle(album, run.scheduledAt, timeContext(scope));

  return createEpisode(scope, { album, title, runId: id, wantedBy: "person" }, [{ title: album, source }]);
});

/** Also makes the audio of a finished episode again, from its scripts, after the disk cap or a restore took it. */
export const retryEpisode = defineOperation("episode.retry", inPlace, (scope, { id, messageId }): Episode => {
  const episode = findEpisode(scope, id);
  if (episode.status === "working") throw new UserError(BEING_MADE, { kind: "conflict" });
  if (episode.status === "ready" && episode.bytes !== null)
    throw new UserError(phrase("That episode is finished."), { kind: "conflict" });

  requireSpeech(scope);
  setTimer(scope, "episode", id, null);
  if (episode.stage === "source" || episode.stage === "transcription") reopenSources(scope, episode);
  if (scope.rows(outbox).get(episode.progressId ?? 0)?.messageId !== messageId) closeProgress(scope, episode);

  const patch = {
    status: "working",
    stage: episode.status === "ready" ? "speech" : episode.stage,
    wantedBy: "person",
    attempts: 0,
    error: null,
    topicId: scope.topicId,
  } as const;
  const resumed = scope.rows(episodes).update(id, patch);
  requestWork(scope, resumed);

  return openProgress(scope, resumed, messageId);
});

/** What is finished is kept, for Resume. */
export const cancelEpisode = defineOperation("episode.cancel", byId, (scope, { id }): Episode => {
  if (!isUnderWay(findEpisode(scope, id)))
    throw new UserError(phrase("That episode is no longer being made."));

  const cancelled = scope.rows(episodes).update(id, { status: "cancelled" });
  setTimer(scope, "episode", id, null);
  showProgress(scope, cancelled);
  scope.core.afterCommit(() => scope.core.signals.emit("audio"));

  return cancelled;
});

export const playEpisode = defineOperation("episode.play", byId, (scope, { id }): Episode => {
  const episode = findEpisode(scope, id);
  if (episode.status !== "ready" || !canPlay(scope, episode))
    throw new UserError(phrase("That episode has no audio now. Open it in /episodes to make it."));

  const coming = and(inArray(outbox.status, ["owed", "sending"]), isNull(outbox.notBefore), uploadsOf(id));
  if (scope.rows(outbox).count(coming) === 0) sendEpisode(scope, episode, scope.topicId);

  return episode;
});

export const deleteEpisode = defineOperation(
  "episode.delete",
  inPlace,
  (scope, { id, messageId }): Episode => {
    const episode = findEpisode(scope, id);

    if (scope.rows(outbox).get(episode.progressId ?? 0)?.messageId !== messageId)
      closeProgress(scope, episode);
    setTimer(scope, "episode", id, null);
    scope.rows(episodes).delete(eq(episodes.id, id));
    scope.core.afterCommit(() => scope.core.signals.emit("audio"));

    return episode;
  },
);

export function fireEpisode(scope: Scope, id: number): void {
  if (scope.rows(episodes).get(id)?.status !== "retrying") return;

  const resumed = scope.rows(episodes).update(id, { status: "working" });
  showProgress(scope, resumed);
  requestWork(scope, resumed);
}
