import { eq } from "drizzle-orm";
import { z } from "zod";
import { noteReceipt, readingCard } from "../cards/notes.ts";
import { transcribingCard } from "../cards/recordings.ts";
import type { Change } from "../changes/items.ts";
import { findItem } from "../changes/items.ts";
import { type Note, notes, stories } from "../db/tables.ts";
import { UserError } from "../errors.ts";
import { isBareLink, linkIn, tagsFor } from "../notes/content.ts";
import { editNote, type NoteInput, saveNote } from "../notes/operations.ts";
import { byId, defineOperation } from "../operation.ts";
import { reply } from "../outbox/post.ts";
import { storyKey } from "../stories/identity.ts";
import { findStory } from "../stories/sift.ts";
import type { Scope } from "../workspaces/scope.ts";
import { isBeingRead, queueCapture, whyNotTranscribed } from "./captures.ts";

/** Saves a note, answers with its card, and reads its link. The same link alone is not saved twice. */
export function saveAndRead(scope: Scope, input: NoteInput): void {
  keepNote(scope, input, (change) =>
    reply(
      scope,
      change.outcome === "created" && change.item.url ? readingCard(change.item) : noteReceipt(change),
    ),
  );
}

/** `answer` may show a card, and returns the row that the page's result is then written over. */
export function keepNote(
  scope: Scope,
  input: NoteInput,
  answer?: (change: Change<"note">) => number,
): Change<"note"> {
  const url = linkIn(input.text);
  const twin = url && isBareLink(input.text) ? noteFor(scope, url) : undefined;
  const change = twin
    ? editNote(scope, { id: twin.id, tags: [...twin.tags, ...tagsFor(input.text, input.tags ?? [])] })
    : saveNote(scope, { ...input, readsLink: url !== null });

  const progressId = answer?.(change) ?? null;
  if (url && !twin) startReading(scope, change.item, progressId, true);

  return change;
}

function noteFor(scope: Scope, url: string): Note | undefined {
  const note = scope.rows(notes).get(findStory(scope, storyKey(url))?.noteId ?? 0);

  return note?.deletedAt === null && note.url !== null ? note : undefined;
}

/** From then on, no feed brings this story again. */
function markSeen(scope: Scope, note: Note): void {
  if (note.url === null || noteFor(scope, note.url)) return;

  const key = storyKey(note.url);
  scope.rows(stories).delete(eq(stories.key, key));
  scope.rows(stories).insert({ key, noteId: note.id });
}

export function startReading(scope: Scope, note: Note, progressId: number | null, isNew = false): void {
  const mediaUrl = note.mediaUrl && !whyNotTranscribed(scope) ? note.mediaUrl : null;

  markSeen(scope, note);
  queueCapture(scope, {
    noteId: note.id,
    url: note.url,
    mediaUrl,
    topicId: scope.topicId,
    progressId,
    isNew,
  });
}

/** Retry, or the first reading of a link that was imported or forwarded. The progress replaces `messageId`. */
export const readNote = defineOperation(
  "note.read",
  byId.extend({ messageId: z.number().int().optional() }),
  (scope, { id, messageId }): void => {
    const note = findItem(scope, "note", id);

    if (note.url === null) throw new UserError("That note has no link.");
    if (isBeingRead(scope, id)) throw new UserError("I am reading it now.");

    const card = note.mediaUrl ? transcribingCard(note) : readingCard(note);
    startReading(scope, note, reply(scope, card, messageId));
  },
);
