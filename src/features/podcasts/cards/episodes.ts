import { type Message, message } from "../../../base/text/message.ts";
import { bold, dotted, italic, lines, linked, type Part, type Rich, rich } from "../../../base/text/rich.ts";
import { type Phrase, phrase, t, word } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { type Chapter, type Episode, notes, type Stage } from "../../../db/tables.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { timerDue } from "../../../engine/timers/timers.ts";
import { formatDay, formatInstant } from "../../../language/format.ts";
import { SECOND } from "../../../time/units.ts";
import * as actions from "../actions.ts";
import { canPlay, chaptersOf } from "../library.ts";

export const STAGES: Record<Stage, { name: Phrase; doing: Phrase }> = {
  source: { name: phrase("source"), doing: phrase("Reading the source") },
  transcription: { name: phrase("transcription"), doing: phrase("Transcribing") },
  script: { name: phrase("script"), doing: phrase("Writing the script") },
  speech: { name: phrase("speech"), doing: phrase("Speaking") },
  assembly: { name: phrase("assembly"), doing: phrase("Making the MP3") },
};

// A caption holds 1,024 characters.
const MOST_IN_CAPTION = 12;

/** As a player shows it. In a caption, Telegram jumps there on a tap. */
export function clockTime(ms: number): string {
  return new Date(Math.round(ms / SECOND) * SECOND)
    .toISOString()
    .slice(11, 19)
    .replace(/^0(0:0?)?/, "");
}

function standing(scope: Scope, episode: Episode, detail?: string): string {
  const { name: stage, doing } = STAGES[episode.stage];
  const error = episode.error ?? "";

  switch (episode.status) {
    case "working":
      return `⏳ ${word(doing)}…${detail ? ` ${detail}` : ""}`;
    case "retrying": {
      const when = formatInstant(timerDue(scope, "episode", episode.id) ?? scope.now, timeContext(scope));
      return t("⏳ The {stage} stage failed, and is tried again {when}. {error}", { stage, when, error });
    }
    case "failed":
      return t("⚠️ Failed at the {stage} stage. {error}", { stage, error });
    case "cancelled":
      return t("Cancelled at the {stage} stage.", { stage });
    case "ready":
      return t("{length}, on its way…", { length: clockTime(episode.durationMs ?? 0) });
  }
}

export const heading = ({ title }: Episode): Rich => rich("🎧 ", bold(title));

export function progressCard(scope: Scope, episode: Episode, detail?: string): Message {
  const { id, status } = episode;
  if (status === "ready") return message(lines(heading(episode), standing(scope, episode)));

  const isStopped = status === "failed" || status === "cancelled";
  const hasKept = isStopped && episode.stage !== "source" && episode.stage !== "transcription";

  return message(
    lines(
      heading(episode),
      standing(scope, episode, detail),
      hasKept && italic(t("What was finished is kept.")),
    ),
    isStopped
      ? [
          actions.retry.button(status === "failed" ? t("Retry") : t("Resume"), id),
          actions.dropEpisode.button(t("Delete"), id, true),
        ]
      : [actions.cancel.button(t("Cancel"), id)],
  );
}

function chapterLines(scope: Scope, shown: Chapter[], fromMs: number, length: number): Part[] {
  return shown.map(({ title, noteId, startMs, leftOut }) =>
    leftOut === null
      ? rich(
          `${clockTime(Math.max(0, (startMs ?? 0) - fromMs))} `,
          linked(oneLine(title, length), scope.rows(notes).get(noteId ?? 0)?.url ?? null),
        )
      : italic(t("Left out: {title}", { title: oneLine(title, 40) })),
  );
}

export function episodeCaption(scope: Scope, episode: Episode, part: number): Message {
  const all = chaptersOf(scope, episode.id);
  const fromMs = episode.parts.slice(0, part).reduce((sum, { durationMs }) => sum + durationMs, 0);
  const toMs = fromMs + (episode.parts[part]?.durationMs ?? 0);
  const here =
    all.length < 2
      ? []
      : [
          ...all.filter(({ startMs }) => startMs !== null && startMs >= fromMs && startMs < toMs),
          ...all.filter(({ startMs }) => startMs === null && part === 0),
        ];

  return message(
    lines(
      ...chapterLines(scope, here.slice(0, MOST_IN_CAPTION), fromMs, 65),
      here.length > MOST_IN_CAPTION && t("…and {count} more", { count: here.length - MOST_IN_CAPTION }),
    ),
    part === episode.parts.length - 1 && [actions.showEpisode.button(t("Episode"), episode.id)],
  );
}

export function episodeCard(scope: Scope, episode: Episode): Message {
  const { id, status, published, bytes } = episode;
  const back = actions.albumPage.button(t("‹ Album"), id, 0);

  if (status !== "ready") {
    const card = progressCard(scope, episode);
    return { ...card, buttons: [...(card.buttons ?? []), [back]] };
  }

  const all = chaptersOf(scope, id);
  const reasons = all.flatMap(({ title, leftOut }) =>
    leftOut === null
      ? []
      : t("Left out: {title}. {why}", { title: oneLine(title, 40), why: oneLine(word(leftOut), 100) }),
  );
  const facts = dotted(
    oneLine(episode.album, 60),
    formatDay(episode.createdAt, timeContext(scope)),
    clockTime(episode.durationMs ?? 0),
  );
  const inFeed =
    bytes === null
      ? t("Its audio is no longer on the bot's disk, so it is not in the feed.")
      : published
        ? t("In the album's feed")
        : t("Not published");

  return message(
    lines(
      heading(episode),
      facts,
      inFeed,
      ...chapterLines(scope, all.length > 1 ? all.filter(({ leftOut }) => leftOut === null) : [], 0, 60),
      ...reasons.slice(0, 5).map(italic),
    ),
    [
      canPlay(scope, episode) && actions.play.button(t("▶️ Play"), id),
      bytes === null
        ? actions.retry.button(t("Speak it again"), id)
        : actions.publish.button(published ? t("Unpublish") : t("Publish"), id, !published),
    ],
    [actions.dropEpisode.button(t("Delete"), id, false), back],
  );
}
