import { desc, eq } from "drizzle-orm";
import { LIMITS } from "../../../base/limits.ts";
import { mapText, type Wording } from "../../../base/text/t.ts";
import { tagsFor } from "../../../base/text/tags.ts";
import { clip, oneLine } from "../../../base/text/words.ts";
import { type Capture, captures, changes, chapters, type Note, notes, stories } from "../../../db/tables.ts";
import { changesOf } from "../../../engine/changes/items.ts";
import { requestJob } from "../../../engine/core.ts";
import { announceNote } from "../../../engine/events/events.ts";
import { replaceProgress } from "../../../engine/outbox/post.ts";
import type { Content } from "../../../engine/plugins/source.ts";
import type { Scope } from "../../../engine/scope.ts";
import { siteOf } from "../../../io/net/links.ts";
import { addToNote } from "../adding.ts";
import { noteCard, noteReceipt, savedReceipt, transcribingCard } from "../cards/notes.ts";
import { noteChanged } from "../embeddings.ts";
import { captureJob } from "./captures.ts";
import { mentionsSeen, storyLandedOn } from "./landing.ts";
import type { Filing } from "./summary.ts";

export type Reading = { content: Content; filing: Filing | undefined } | { error: Wording };

export function releaseCapture(scope: Scope, { id }: Capture): void {
  const attempts = Math.max((scope.rows(captures).get(id)?.attempts ?? 0) - 1, 0);

  scope.rows(captures).set(id, { status: "queued", attempts });
}

/** After a step is finished, so that a long recording that is making progress is not taken for a crash loop. */
export function forgiveAttempts(scope: Scope, { id }: Capture): void {
  scope.rows(captures).set(id, { attempts: 0 });
}

/** Passes a recording to the queue that transcribes. Returns false if its note has changed or gone meanwhile. */
export function handOn(scope: Scope, capture: Capture, content: Content, mediaUrl: string): boolean {
  const note = scope.rows(notes).get(capture.noteId ?? 0);
  if (!note || note.url !== capture.url || !scope.rows(captures).get(capture.id)) return false;

  const titled = scope
    .rows(notes)
    .update(note.id, { mediaUrl, title: titleFor(note, content), ...fallback(note, capture) });
  const queued = scope
    .rows(captures)
    .update(capture.id, { mediaUrl, listedText: null, status: "queued", attempts: 0 });

  if (capture.progressId !== null && note.deletedAt === null && note.mediaUrl === null)
    replaceProgress(scope, capture.progressId, transcribingCard(titled));

  requestJob(scope.core, captureJob(scope.core, queued));
  return true;
}

export function recordReading(scope: Scope, capture: Capture, reading: Reading): void {
  const note = scope.rows(notes).get(capture.noteId ?? 0);
  const twin =
    note?.url === capture.url && "content" in reading && storyLandedOn(scope, capture, reading.content);
  const settle = (patch: Partial<Capture>): void =>
    scope.rows(captures).set(capture.id, { ...patch, listedText: null });

  if (!note || note.url !== capture.url) {
    // The note was given another link meanwhile.
    settle({ status: "read" });
  } else if ("error" in reading) {
    const error = mapText(reading.error, (text) => scope.core.redact(oneLine(text, 300)));

    settle({ status: "failed", error });
    const failed = scope.rows(notes).update(note.id, { readError: error, ...fallback(note, capture) });
    showProgress(scope, capture, failed);
  } else if (twin && (capture.runId !== null || joinTwin(scope, capture, note, twin.noteId))) {
    const isMentioned = mentionsSeen(scope, capture, twin.noteId);

    settle(
      isMentioned ? { status: "seenBefore", noteId: twin.noteId } : { status: "duplicate", noteId: null },
    );
    scope.rows(stories).updateAll(eq(stories.noteId, note.id), { noteId: twin.noteId });
    if (twin.noteId !== null)
      scope.rows(chapters).updateAll(eq(chapters.noteId, note.id), { noteId: twin.noteId });
    scope.rows(notes).delete(eq(notes.id, note.id));
  } else {
    settle({ status: "read" });
    showProgress(scope, capture, fill(scope, note, reading.content, reading.filing));
  }

  const kept = capture.isNew ? scope.rows(notes).get(capture.noteId ?? 0) : undefined;
  if (kept?.deletedAt === null) announceNote(scope, kept, capture.runId);
}

function fallback(note: Note, { listedText }: Capture): Partial<Note> {
  return listedText && note.content === null ? { content: listedText } : {};
}

/** A listing's own headline stands. One that only had the address gets the page's. */
function titleFor({ title, url }: Note, content: Content): string | null {
  const found = content.title && oneLine(content.title, 300);

  return found && url && title?.endsWith(url)
    ? title.slice(0, -url.length) + found
    : (title ?? (found || null));
}

function fill(scope: Scope, note: Note, content: Content, filing: Filing | undefined): Note {
  noteChanged(scope);

  return scope.rows(notes).update(note.id, {
    title: titleFor(note, content),
    mediaUrl: content.mediaUrl ?? null,
    content: clip(content.text, LIMITS.pageLength),
    remark: content.remark ?? null,
    summary: filing?.summary || note.summary,
    category: filing?.category || note.category,
    tags: tagsFor("", [...note.tags, ...(filing ? [filing.category, ...filing.tags] : [])]),
    origin: note.origin ?? siteOf(note.url ?? ""),
    readError: null,
  });
}

/** Merges a link that was just sent into the note that already has its page. Returns whether it did. */
function joinTwin(scope: Scope, { progressId, isNew }: Capture, note: Note, twinId: number | null): boolean {
  const twin = scope.rows(notes).get(twinId ?? 0);
  const change = isNew && twin && addToNote(scope, twin, note);
  if (change && progressId !== null) replaceProgress(scope, progressId, savedReceipt(change));

  return Boolean(change);
}

function showProgress(scope: Scope, { progressId }: Capture, note: Note): void {
  if (progressId === null || note.deletedAt !== null) return;

  const change = scope.rows(changes).first(changesOf("note", note.id), desc(changes.id));
  const isJustSaved =
    change !== undefined && change.undoneAt === null && change.before.deletedAt === note.createdAt;
  const card = isJustSaved
    ? noteReceipt({ kind: "note", item: note, outcome: "created", changeId: change.id })
    : noteCard(scope, note);
  replaceProgress(scope, progressId, card);
}
