import { and, eq, inArray } from "drizzle-orm";
import { storiesMessage } from "../cards/stories.ts";
import { type Capture, captures, feeds, notes, type Run, runs, schedules, stories } from "../db/tables.ts";
import { recordCheck } from "../feeds/health.ts";
import { checkRoom, LIMITS } from "../limits.ts";
import { tagsFor } from "../notes/content.ts";
import { post } from "../outbox/post.ts";
import { queueCapture } from "../reading/captures.ts";
import { noteChanged } from "../reading/embeddings.ts";
import { isAskedFor } from "../runs/runs.ts";
import { isBackground } from "../schedules/config.ts";
import { message } from "../text/message.ts";
import { bold, lines } from "../text/rich.ts";
import { clip, oneLine } from "../text/words.ts";
import { withTimeOfDay } from "../time/occurrences.ts";
import { type Scope, zoneOf } from "../workspaces/scope.ts";
import { type Find, findStory, type Haul } from "./sift.ts";

/** Stores what a run found. A story becomes seen in the transaction that stores its note and its content job. */
export function admitHaul(scope: Scope, run: Run, haul: Haul, topicId: number | null): void {
  for (const { id, patch } of haul.feeds ?? []) recordCheck(scope, id, patch);
  if (haul.finds.length > 0) checkRoom(scope.rows(notes).count(), LIMITS.notes, "notes");

  for (const find of haul.finds) admit(scope, run, { topicId, ...find });

  scope.rows(runs).update(run.id, {
    status: "reading",
    counts: { fetched: haul.fetched, errors: haul.errors.length },
    errors: [...run.errors, ...haul.errors.map(scope.core.redact)],
  });
  finishIfRead(scope, run.id);
}

function admit(scope: Scope, run: Run, find: Find): void {
  const { url, source, silent, topicId } = find;
  const via = oneLine(find.via ?? "", 60);
  const text = clip(find.text ?? "", LIMITS.pageLength);
  const named = oneLine(find.title, 300);
  const title = [find.titlePrefix, named || url || oneLine(text, 80) || "Untitled"].filter(Boolean).join(" ");
  const listed = { runId: run.id, url, headline: title, via, source, silent, topicId };

  // Checked again here, because another run may have stored it since this one looked.
  const seen = findStory(scope, find.storyKey);
  if (seen) {
    const noteId = seen.noteId && scope.rows(notes).get(seen.noteId)?.id;
    if (find.again)
      scope.rows(captures).insert({ ...listed, noteId, status: "seenBefore", createdAt: scope.now });
    return;
  }

  const note = scope.rows(notes).insert({
    kind: "note",
    text: url ?? (clip(text, 1000) || title),
    url,
    title,
    content: text || null,
    tags: tagsFor("", find.tags ?? []),
    origin: via,
    createdAt: scope.now,
  });
  scope.rows(stories).insert({ key: find.storyKey, noteId: note.id });
  noteChanged(scope);

  if (url && find.hasOwnPage) queueCapture(scope, { ...listed, url, noteId: note.id });
  else scope.rows(captures).insert({ ...listed, noteId: note.id, status: "read", createdAt: scope.now });
}

export function capturesOf(scope: Scope, runId: number): Capture[] {
  return scope.rows(captures).all(eq(captures.runId, runId));
}

/** Ends the run and sends its one message, once the last of its pages has been read. */
export function finishIfRead(scope: Scope, runId: number): void {
  const run = scope.rows(runs).get(runId);
  const unread = scope
    .rows(captures)
    .count(and(eq(captures.runId, runId), inArray(captures.status, ["queued", "running"])));
  if (run?.status !== "reading" || unread > 0) return;

  const found = capturesOf(scope, runId).filter(({ status }) => status !== "duplicate");
  const created = found.filter(({ status }) => status !== "seenBefore").length;
  const failures = found.flatMap(({ url, error }) => (error ? [`${url}: ${error}`] : []));
  const { fetched = 0, errors = 0 } = run.counts;

  const mentioned = found.filter(({ silent }) => !silent);
  const reason =
    found.length > 0
      ? "The new stories wait for the digest."
      : errors > 0 && fetched === 0
        ? "It could not all be checked."
        : "Nothing new.";

  const ended = scope.rows(runs).update(runId, {
    status: errors + failures.length > 0 ? "partial" : "success",
    counts: { fetched, skipped: fetched - created, created, errors: errors + failures.length },
    errors: [...run.errors, ...failures],
    reason: mentioned.length > 0 ? run.reason : reason,
    endedAt: scope.now,
  });

  announce(scope, ended, mentioned);
}

function announce(scope: Scope, run: Run, mentioned: Capture[]): void {
  const schedule = run.subject === "schedule" ? scope.rows(schedules).get(run.subjectId) : undefined;
  const feed = run.subject === "feed" ? scope.rows(feeds).get(run.subjectId) : undefined;
  const name = schedule?.name ?? feed?.name ?? "Feed";
  const isAsked = isAskedFor(run);

  // One time of day is the user's choice. A poll every few hours is the bot's, and waits out the night.
  const obeysQuietHours =
    !isAsked &&
    schedule !== undefined &&
    isBackground(scope.core, schedule) &&
    !withTimeOfDay(schedule.timing, zoneOf(scope, schedule), "12:00");

  for (const topicId of new Set(mentioned.map((capture) => capture.topicId))) {
    const here = mentioned.filter((capture) => capture.topicId === topicId);

    post(scope, "stories", storiesMessage(scope, name, here), { runId: run.id, topicId, obeysQuietHours });
  }

  if (mentioned.length === 0 && isAsked) {
    const problem = run.status === "partial" && `⚠️ ${oneLine(feed?.error ?? run.errors.at(-1) ?? "", 300)}`;

    post(
      scope,
      "notice",
      message(lines(bold(name), feed?.error ? "It could not be checked." : run.reason, problem)),
      {
        runId: run.id,
        topicId: (schedule ?? feed)?.topicId ?? null,
      },
    );
  }
}
