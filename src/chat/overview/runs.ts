import { eq } from "drizzle-orm";
import { LIMITS } from "../../base/limits.ts";
import { inRows, type Message, message } from "../../base/text/message.ts";
import { bold, dotted, lines, paragraphs, quote, rich } from "../../base/text/rich.ts";
import { word } from "../../base/text/t.ts";
import { oneLine, plural } from "../../base/text/words.ts";
import { episodes, isTask, notes, type Run } from "../../db/tables.ts";
import * as actions from "../../engine/cards/actions.ts";
import { showEpisode } from "../../engine/cards/episode-actions.ts";
import { listButtons, pageWindow } from "../../engine/cards/paging.ts";
import { nextLabel, pauseLine } from "../../engine/cards/timing.ts";
import { findItem } from "../../engine/changes/items.ts";
import { explainRun } from "../../engine/runs/explain.ts";
import { scheduleHistory } from "../../engine/runs/runs.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import type { Timed } from "../../engine/timers/timed.ts";
import { nameOf } from "../../engine/timers/timed.ts";
import { capturesOf } from "../../features/feeds/stories/announce.ts";
import { briefStanding } from "../../features/podcasts/cards/albums.ts";
import { describeTrigger } from "../../features/rules/describe.ts";
import { formatDue, wantsNotices } from "../../features/tasks/deadlines.ts";
import { formatDuration, formatInstant } from "../../language/format.ts";
import { recentOccurrences } from "./recent-runs.ts";
import { noticeEntries } from "./why-notices.ts";

const CAUSES: Record<Run["cause"], string | null> = {
  timer: null,
  manual: "run by hand",
  forced: "forced",
  event: "after an event",
  snooze: "after a snooze",
  nag: "nag",
};

// Telegram takes 100 buttons.
const MOST_NOTES = 50;
const MOST_EPISODES = 45;

export function historyList(scope: Scope, scheduleId: number, page: number): Message {
  const schedule = findItem(scope, "schedule", scheduleId);
  const all = scheduleHistory(scope, { id: scheduleId, limit: LIMITS.historyRunsPerItem });
  const { offset, limit } = pageWindow(page, all.length);
  const shown = all.slice(offset, offset + limit);

  const entries = shown.map((run, index) => {
    const { mark, text } = explainRun(scope, run);

    return `${offset + index + 1}. ${mark} ${formatInstant(run.scheduledAt, timeContext(scope))}, ${text}`;
  });

  return message(
    lines(
      dotted(bold(schedule.name), "history"),
      all.length === 0 && "It has not run yet. Run now tries it.",
      ...entries,
    ),
    ...listButtons(
      { ids: shown.map(({ id }) => id), offset, total: all.length },
      actions.openRun.button,
      (text, to) => actions.historyPage.button(text, scheduleId, to),
    ),
    [actions.openSchedule.button("‹ Back", scheduleId)],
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
  const counts = Object.entries(run.counts).map(([name, count]) => `${name} ${count}`);

  return message(
    lines(
      dotted(bold(schedule.name), formatInstant(run.scheduledAt, timeContext(scope)), CAUSES[run.cause]),
      `Status: ${run.status}`,
      run.status !== "failed" && `${mark} ${text}`,
      run.startedAt !== null &&
        run.endedAt !== null &&
        `Took ${formatDuration(Math.max(0, run.endedAt - run.startedAt))}, ${plural(run.attempts, "attempt")}`,
      counts.length > 0 && `Counts: ${counts.join(", ")}`,
      ...found.map(
        ({ noteId, headline }, index) =>
          `${index + 1}. ${oneLine(scope.rows(notes).get(noteId ?? 0)?.title ?? headline ?? "", 60)}`,
      ),
      ...made.map((episode) => dotted(`🎧 ${oneLine(episode.title, 40)}`, briefStanding(episode))),
      ...[...new Set(run.errors.map(word))].map(quote),
    ),
    ...inRows(
      found.map(({ noteId }, index) => actions.showNote.button(String(index + 1), noteId ?? 0)),
      5,
    ),
    ...inRows(
      made.map(({ id }, index) =>
        showEpisode.button(made.length === 1 ? "🎧 Episode" : `🎧 ${index + 1}`, id),
      ),
      5,
    ),
    [actions.historyPage.button("‹ History", schedule.id, 0)],
  );
}

export function whyCard(scope: Scope, about: string): Message {
  const { named, unknown, occurrences } = recentOccurrences(scope, { about });
  const context = timeContext(scope);

  const entries = occurrences.map(({ run, item }) => {
    const { mark, text } = explainRun(scope, run);

    return lines(
      rich(`${mark} `, bold(oneLine(nameOf(item), 60))),
      dotted(`Due ${formatInstant(run.scheduledAt, context)}`, CAUSES[run.cause], text),
    );
  });

  const notices = noticeEntries(
    scope,
    named.length > 0 ? named.flatMap((item) => ("title" in item ? item.id : [])) : undefined,
  );

  return message(
    paragraphs(
      pauseLine(scope),
      unknown.length > 0 &&
        `Nothing here is called “${oneLine(unknown.join(" "), 60)}”. /schedules and /reminders list what is set.`,
      named.length > 0 &&
        lines(...named.map((item) => rich(bold(oneLine(nameOf(item), 60)), ` ${standing(scope, item)}`))),
      unknown.length > 0 && entries.length > 0 && "Here is what came due lately:",
      entries.length + notices.length === 0 && "Nothing has come due yet. /week shows what is coming.",
      ...entries,
      ...notices,
    ),
  );
}

/** Explains the occurrences that never were. */
function standing(scope: Scope, item: Timed): string {
  if (item.deletedAt !== null) return `was deleted ${formatInstant(item.deletedAt, timeContext(scope))}.`;
  if (!item.enabled) return "is switched off, so nothing comes due.";

  if ("trigger" in item && item.trigger !== "cron") return `runs when ${describeTrigger(item.trigger)}.`;
  if (isTask(item)) {
    if (item.status === "done") return "is done.";

    return `${item.dueAt === null ? "has no deadline" : `has its deadline ${formatDue(scope, item.dueAt)}`}${wantsNotices(item) ? "" : ", and its reminders are off"}.`;
  }

  const next = nextLabel(scope, item);
  return next ? `is next due ${next}.` : "is not due again.";
}
