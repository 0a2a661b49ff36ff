import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import { linkIn } from "../../../base/text/tags.ts";
import type { Note } from "../../../db/tables.ts";
import type { Change } from "../../../engine/changes/change.ts";
import { findItem } from "../../../engine/changes/items.ts";
import { byId, defineOperation } from "../../../engine/operation.ts";
import { reply } from "../../../engine/outbox/post.ts";
import type { Scope } from "../../../engine/scope.ts";
import { addToNote } from "../adding.ts";
import { readingCard, savedReceipt, transcribingCard } from "../cards/notes.ts";
import { type NoteInput, saveNote } from "../operations.ts";
import { isBeingRead, queueCapture, whyNotTranscribed } from "./captures.ts";
import { noteWithLink, rememberLink } from "./seen.ts";

/** Saves a note, answers with its card, and reads its link. */
export function saveAndRead(scope: Scope, input: NoteInput): void {
  keepNote(scope, input, (change) =>
    reply(
      scope,
      change.outcome === "created" && change.item.url ? readingCard(change.item) : savedReceipt(change),
    ),
  );
}

/** `answer` may show a card, and returns the row that the page's result is then written over. */
export function keepNote(
  scope: Scope,
  input: NoteInput,
  answer?: (change: Change<"note">) => number,
): Change<"note"> {
  const change = saveOnce(scope, { ...input, readsLink: linkIn(input.text) !== null });
  const progressId = answer?.(change) ?? null;
  if (change.item.url && change.outcome === "created") startReading(scope, change.item, progressId, true);

  return change;
}

/** Saves a note or, if the chat has its link already, adds to the note that has it. */
export function saveOnce(scope: Scope, input: NoteInput): Change<"note"> {
  const url = linkIn(input.text);
  const twin = url ? noteWithLink(scope, url) : undefined;

  return (twin && addToNote(scope, twin, input)) ?? saveNote(scope, input);
}

export function startReading(scope: Scope, note: Note, progressId: number | null, isNew = false): void {
  const mediaUrl = note.mediaUrl && !whyNotTranscribed(scope) ? note.mediaUrl : null;

  if (note.url !== null) rememberLink(scope, note.url, note.id);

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

    if (note.url === null) throw new UserError(phrase("That note has no link."));
    if (isBeingRead(scope, id)) throw new UserError(phrase("I am reading it now."));

    const card = note.mediaUrl ? transcribingCard(note) : readingCard(note);
    startReading(scope, note, reply(scope, card, messageId));
  },
);
