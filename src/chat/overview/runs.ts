import { eq } from "drizzle-orm";
import { LIMITS } from "../../base/limits.ts";
import { inRows, type Message, message } from "../../base/text/message.ts";
import { bold, dotted, lines, quote } from "../../base/text/rich.ts";
import { t, translate, word } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { episodes, notes, type Run } from "../../db/tables.ts";
import { listButtons, listingOf } from "../../engine/cards/paging.ts";
import { findItem } from "../../engine/changes/items.ts";
import { causeOf, explainRun } from "../../engine/runs/explain.ts";
import { scheduleHistory } from "../../engine/runs/runs.ts";
import { trailLines } from "../../engine/runs/trail.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { capturesOf } from "../../features/feeds/stories/announce.ts";
import { showNote } from "../../features/notes/actions.ts";
import { showEpisode } from "../../features/podcasts/actions.ts";
import { briefStanding } from "../../features/podcasts/cards/albums.ts";
import * as actions from "../../features/schedules/actions.ts";
import { formatDuration, formatInstant } from "../../language/format.ts";

// Telegram takes 100 buttons.
const MOST_NOTES = 50;
const MOST_EPISODES = 45;

export function historyList(scope: Scope, scheduleId: number, page: number): Message {
  const schedule = findItem(scope, "schedule", scheduleId);
  const all = scheduleHistory(scope, { id: scheduleId, limit: LIMITS.historyRunsPerItem });
  const listing = listingOf(all, page);

  const entries = listing.shown.map((run, index) => {
    const { mark, text } = explainRun(scope, run);
    const time = formatInstant(run.scheduledAt, timeContext(scope));

    return `${listing.offset + index + 1}. ${mark} ${time}, ${text}`;
  });

  return message(
    lines(
      dotted(bold(schedule.name), t("history")),
      all.length === 0 && t("It has not run yet. Run now tries it."),
      ...entries,
    ),
    ...listButtons(listing, actions.openRun.button, (text, to) =>
      actions.historyPage.button(text, scheduleId, to),
    ),
    [actions.openSchedule.button(t("‹ Back"), scheduleId)],
  );
}

export function runCard(scope: Scope, run: Run): Message {
  const schedule = findItem(scope, "schedule", run.subject === "schedule" ? run.subjectId : 0);
  // The errors follow in full, so the line about the delivery leaves them out.
  const { mark, text } = explainRun(scope, run.status === "partial" ? { ...run, status: "success" } : run);
  const found = capturesOf(scope, run.id)
    .filter(({ noteId }) => noteId !== null)
    .slice(0, MOST_NOTES);
  const made = scope.rows(episodes).all(eq(episodes.runId, run.id), { limit: MOST_EPISODES });
  const counts = Object.entries(run.counts).map(([name, count]) => `${translate(name)} ${count}`);
  const noteButtons = found.map(({ noteId }, index) => showNote.button(String(index + 1), noteId ?? 0));
  const episodeButtons = made.map(({ id }, index) =>
    showEpisode.button(made.length === 1 ? t("🎧 Episode") : `🎧 ${index + 1}`, id),
  );

  return message(
    lines(
      dotted(bold(schedule.name), formatInstant(run.scheduledAt, timeContext(scope)), causeOf(run)),
      t(
        "Status: {status, select, queued {queued} running {running} retrying {retrying} reading {reading} success {success} partial {partial} failed {failed} other {skipped}}",
        { status: run.status },
      ),
      run.status !== "failed" && `${mark} ${text}`,
      run.startedAt !== null &&
        run.endedAt !== null &&
        t("Took {duration}, {count, plural, one {# attempt} other {# attempts}}", {
          duration: formatDuration(Math.max(0, run.endedAt - run.startedAt)),
          count: run.attempts,
        }),
      counts.length > 0 && t("Counts: {counts}", { counts: counts.join(", ") }),
      ...trailLines(run),
      ...found.map(
        ({ noteId, headline }, index) =>
          `${index + 1}. ${oneLine(scope.rows(notes).get(noteId ?? 0)?.title ?? headline ?? "", 60)}`,
      ),
      ...made.map((episode) => dotted(`🎧 ${oneLine(episode.title, 40)}`, briefStanding(episode))),
      ...[...new Set(run.errors.map(word))].map(quote),
    ),
    ...inRows(noteButtons, 5),
    ...inRows(episodeButtons, 5),
    [actions.historyPage.button(t("‹ History"), schedule.id, 0)],
  );
}
