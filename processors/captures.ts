import { isSamePhrase, phrase } from "../src/base/text/t.ts";
import { type Capture, captures } from "../src/db/tables.ts";
import { MOST_INTERRUPTIONS } from "../src/engine/queue/jobs.ts";
import type { Scope } from "../src/engine/scope.ts";
import { followInstead } from "../src/features/calendars/operations.ts";
import { finishIfRead } from "../src/features/feeds/stories/admit.ts";
import { queueOf, UNREAD_STATUSES } from "../src/features/notes/pages/captures.ts";
import { handOn, type Reading, recordReading } from "../src/features/notes/pages/outcome.ts";
import { makeEpisodes } from "../src/features/podcasts/from-run.ts";
import { wakeEpisodes } from "../src/features/podcasts/jobs.ts";
import { IS_A_CALENDAR } from "../src/io/net/calendar-addresses.ts";

export function claimCapture(scope: Scope, id: number, queue: ReturnType<typeof queueOf>): Capture | null {
  const capture = scope.rows(captures).get(id);
  if (!capture || !UNREAD_STATUSES.includes(capture.status) || queueOf(capture) !== queue) return null;

  if (capture.attempts >= MOST_INTERRUPTIONS) {
    storeReading(scope, capture, { error: phrase("The bot stopped each time it read this.") });
    return null;
  }

  return scope.rows(captures).update(id, { status: "running", attempts: capture.attempts + 1 });
}

/** Stores what was read in its note, and lets the episodes and the run that waited for it go on. */
export function storeReading(scope: Scope, capture: Capture, reading: Reading): void {
  // This comes first, because a note that turns out to be a duplicate is deleted.
  wakeEpisodes(scope, capture.noteId ?? 0);

  // A link that someone has just sent is followed instead, which removes its note.
  const { url, progressId } = capture;
  const isCalendar = "error" in reading && isSamePhrase(reading.error, IS_A_CALENDAR);
  if (isCalendar && url !== null && progressId !== null) followInstead(scope, url, progressId);

  const content = queueOf(capture) === "content" && "content" in reading ? reading.content : undefined;
  if (content?.mediaUrl && handOn(scope, capture, content, content.mediaUrl)) return;

  recordReading(scope, capture, reading);
  if (capture.runId !== null) endRunIfRead(scope, capture.runId);
}

export function endRunIfRead(scope: Scope, runId: number): void {
  const ended = finishIfRead(scope, runId);
  if (ended) makeEpisodes(scope, ended.run, ended.mentioned);
}
