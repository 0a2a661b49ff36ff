import { and, eq, or } from "drizzle-orm";
import type { Message } from "../../base/text/message.ts";
import { mapText, phrase, type Wording } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { chapters, type Episode, type EpisodePart, episodes, outbox, type Stage } from "../../db/tables.ts";
import { type Hold, owe, quietHold, RANKS, replaceProgress, reply } from "../../engine/outbox/post.ts";
import { RETRY_DELAYS } from "../../engine/runs/retries.ts";
import type { Scope } from "../../engine/scope.ts";
import { setTimer } from "../../engine/timers/timers.ts";
import { progressCard } from "./cards/episodes.ts";
import { spokenChapters } from "./library.ts";

const holdFor = (scope: Scope, { wantedBy }: Episode): Hold | undefined =>
  wantedBy === "nobody" ? quietHold(scope) : undefined;

function oweNotice(scope: Scope, episode: Episode, card: Message): number {
  const payload = { type: "message", message: card } as const;
  const { topicId } = episode;

  return owe(scope, { kind: "notice", rank: RANKS.other, topicId, payload, ...holdFor(scope, episode) });
}

/** Starts the one message that shows the stage, in place of `editing` if given. Quiet hours get none. */
export function openProgress(scope: Scope, episode: Episode, editing?: number): Episode {
  if (holdFor(scope, episode)) return episode;

  const card = { ...progressCard(scope, episode), silent: true };
  const { topicId, wantedBy } = episode;

  // A schedule's episode waits its turn in the outbox, so that its progress comes after the list of stories.
  const progressId =
    wantedBy === "person" && (episode.runId === null || scope.userId !== null)
      ? reply({ ...scope, topicId }, card, editing)
      : oweNotice(scope, episode, card);

  return scope.rows(episodes).update(episode.id, { progressId });
}

export function showProgress(scope: Scope, episode: Episode, detail?: string): void {
  if (episode.progressId !== null)
    replaceProgress(scope, episode.progressId, { ...progressCard(scope, episode, detail), silent: true });
}

export function enterStage(scope: Scope, episode: Episode, stage: Stage): Episode {
  if (episode.stage === stage) return episode;

  const moved = scope.rows(episodes).update(episode.id, { stage });
  showProgress(scope, moved);

  return moved;
}

/** A temporary failure is retried, unless a person is waiting, who gets a Retry button at once. */
export function failEpisode(scope: Scope, episode: Episode, reason: Wording, mayPass: boolean): void {
  const delay = mayPass && episode.wantedBy !== "person" ? RETRY_DELAYS[episode.attempts - 1] : undefined;
  const error = mapText(reason, (text) => scope.core.redact(oneLine(text, 400)));
  const failed = scope.rows(episodes).update(episode.id, { status: delay ? "retrying" : "failed", error });

  if (delay) setTimer(scope, "episode", episode.id, scope.now + delay);
  if (delay || (episode.wantedBy === "person" && episode.progressId !== null)) {
    showProgress(scope, failed);
    return;
  }

  // An edit makes no sound, so this gets a message of its own.
  closeProgress(scope, failed);
  const progressId = oweNotice(scope, episode, progressCard(scope, failed));
  scope.rows(episodes).update(episode.id, { progressId });
}

export function closeProgress(scope: Scope, { id, progressId }: Episode): void {
  if (progressId === null) return;

  const row = scope.rows(outbox).get(progressId);
  const withEdits = or(eq(outbox.id, progressId), eq(outbox.replacesId, progressId));

  // A short episode can be ready before its progress message has been sent.
  if (row?.kind === "notice" && row.status === "owed") {
    scope.rows(outbox).updateAll(and(withEdits, eq(outbox.status, "owed")), {
      status: "cancelled",
      reason: phrase("it was out of date"),
    });
  } else {
    owe(scope, { kind: "notice", rank: RANKS.other, replacesId: progressId, payload: { type: "delete" } });
  }

  scope.rows(episodes).update(id, { progressId: null });
}

export interface Sound {
  durationMs: number;
  bytes: number;
  startsMs: number[];
  parts: EpisodePart[];
}

export function finishEpisode(scope: Scope, episode: Episode, { startsMs, ...sound }: Sound): void {
  for (const [index, { id }] of spokenChapters(scope, episode.id).entries())
    scope.rows(chapters).update(id, { startMs: startsMs[index] ?? 0 });

  const ready = scope
    .rows(episodes)
    .update(episode.id, { ...sound, status: "ready", error: null, readyAt: episode.readyAt ?? scope.now });
  showProgress(scope, ready);
  sendEpisode(scope, ready, ready.topicId, holdFor(scope, ready));
}

export function sendEpisode(
  scope: Scope,
  { id, parts }: Episode,
  topicId: number | null,
  hold?: Hold,
  firstPart = 0,
): void {
  for (let part = firstPart; part < parts.length; part += 1) {
    const payload = { type: "audio", episodeId: id, part } as const;
    owe(scope, { kind: "audio", rank: RANKS.other, topicId, payload, ...hold });
  }
}
