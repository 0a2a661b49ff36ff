import { type Message, message } from "../../../base/text/message.ts";
import { bold, dotted, italic, lines, linked, type Part, type Rich, rich } from "../../../base/text/rich.ts";
import { word } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { type Chapter, type Episode, notes, type Stage } from "../../../db/tables.ts";
import * as actions from "../../../engine/cards/episode-actions.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { timerDue } from "../../../engine/timers/timers.ts";
import { formatDay, formatInstant } from "../../../language/format.ts";
import { SECOND } from "../../../time/units.ts";
import { canPlay, chaptersOf } from "../library.ts";

const DOING: Record<Stage, string> = {
  source: "Reading the source",
  transcription: "Transcribing",
  script: "Writing the script",
  speech: "Speaking",
  assembly: "Making the MP3",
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

export function standing(scope: Scope, episode: Episode, detail?: string): string {
  const { id, status, stage, error, durationMs } = episode;

  switch (status) {
    case "working":
      return `⏳ ${DOING[stage]}…${detail ? ` ${detail}` : ""}`;
    case "retrying":
      return `⏳ The ${stage} stage failed, and is tried again ${formatInstant(timerDue(scope, "episode", id) ?? scope.now, timeContext(scope))}. ${error}`;
    case "failed":
      return `⚠️ Failed at the ${stage} stage. ${error}`;
    case "cancelled":
      return `Cancelled at the ${stage} stage.`;
    case "ready":
      return clockTime(durationMs ?? 0);
  }
}

export const heading = ({ title }: Episode): Rich => rich("🎧 ", bold(title));

export function progressCard(scope: Scope, episode: Episode, detail?: string): Message {
  const { id, status } = episode;
  if (status === "ready") return message(lines(heading(episode), `${standing(scope, episode)}, on its way…`));

  const isStopped = status === "failed" || status === "cancelled";
  const hasKept = isStopped && episode.stage !== "source" && episode.stage !== "transcription";

  return message(
    lines(
      heading(episode),
      standing(scope, episode, detail),
      hasKept && italic("What was finished is kept."),
    ),
    isStopped
      ? [
          actions.retry.button(status === "failed" ? "Retry" : "Resume", id),
          actions.dropEpisode.button("Delete", id, true),
        ]
      : [actions.cancel.button("Cancel", id)],
  );
}

function chapterLines(scope: Scope, shown: Chapter[], fromMs: number, length: number): Part[] {
  return shown.map(({ title, noteId, startMs, leftOut }) =>
    leftOut === null
      ? rich(
          `${clockTime(Math.max(0, (startMs ?? 0) - fromMs))} `,
          linked(oneLine(title, length), scope.rows(notes).get(noteId ?? 0)?.url ?? null),
        )
      : italic(`Left out: ${oneLine(title, 40)}`),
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
      here.length > MOST_IN_CAPTION && `…and ${here.length - MOST_IN_CAPTION} more`,
    ),
    part === episode.parts.length - 1 && [actions.showEpisode.button("Episode", episode.id)],
  );
}

export function episodeCard(scope: Scope, episode: Episode): Message {
  const { id, status, published, bytes } = episode;
  const back = actions.albumPage.button("‹ Album", id, 0);

  if (status !== "ready") {
    const card = progressCard(scope, episode);

    return { ...card, buttons: [...(card.buttons ?? []), [back]] };
  }

  const all = chaptersOf(scope, id);
  const facts = dotted(
    oneLine(episode.album, 60),
    formatDay(episode.createdAt, timeContext(scope)),
    standing(scope, episode),
  );
  const inFeed =
    bytes === null
      ? "Its audio is no longer on the bot's disk, so it is not in the feed."
      : published
        ? "In the album's feed"
        : "Not published";

  return message(
    lines(
      heading(episode),
      facts,
      inFeed,
      ...chapterLines(scope, all.length > 1 ? all.filter(({ leftOut }) => leftOut === null) : [], 0, 60),
      ...all
        .filter(({ leftOut }) => leftOut !== null)
        .slice(0, 5)
        .map(({ title, leftOut }) =>
          italic(`Left out: ${oneLine(title, 40)}. ${oneLine(word(leftOut ?? ""), 100)}`),
        ),
    ),
    [
      canPlay(scope, episode) && actions.play.button("▶️ Play", id),
      bytes === null
        ? actions.retry.button("Speak it again", id)
        : actions.publish.button(published ? "Unpublish" : "Publish", id, !published),
    ],
    [actions.dropEpisode.button("Delete", id, false), back],
  );
}
