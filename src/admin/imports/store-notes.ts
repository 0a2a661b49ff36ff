import { LIMITS } from "../../base/limits.ts";
import { type Phrase, phrase, translatable } from "../../base/text/t.ts";
import { tagsFor } from "../../base/text/tags.ts";
import { clip, oneLine } from "../../base/text/words.ts";
import { type Note, notes, stories } from "../../db/tables.ts";
import type { Scope } from "../../engine/scope.ts";
import { findStory, hasHadLink, noteWithLink, rememberLink } from "../../features/notes/pages/seen.ts";
import { storyKey } from "../../io/net/links.ts";
import type { LibraryNote } from "../../io/parsing/imports/library.ts";
import type { ImportReport } from "./report.ts";

/** Returns a step for each note, so that the caller can spread them over many commits. */
export function noteSteps(
  first: Scope,
  list: LibraryNote[],
  report: ImportReport,
): ((scope: Scope) => void)[] {
  const room = LIMITS.notes - first.rows(notes).count();
  // Stored, and compared at the next import, so it is the same in every language.
  const origin = report.kind.values ? translatable("an import") : report.kind.code;
  const added = new Set<number>();

  return list.map((note) => (scope: Scope): void => {
    const link = note.isWriting ? null : note.url;
    const text = textOf(note);
    const leaveOut = (why: Phrase): number =>
      report.leftOut.push({ what: oneLine(note.title ?? text, 80), why });

    if (link ? hasHadLink(scope, link) : hasHadWriting(scope, note, text)) {
      const here = link ? noteWithLink(scope, link) : undefined;
      const isFromThisFile = here !== undefined && added.has(here.id);

      // A link that this app's file brought before is left alone, so that a tag removed here stays removed.
      if (here && (isFromThisFile || here.origin !== origin)) addToLink(scope, here, note, origin);
      if (!isFromThisFile) report.alreadyHere += 1;
    } else if (text === "") leaveOut(phrase("it is empty"));
    else if (text.length > LIMITS.pageLength)
      leaveOut(phrase("it is over {most} characters long", { most: LIMITS.pageLength }));
    else if (report.notes >= room)
      leaveOut(phrase("a chat holds at most {most} notes", { most: LIMITS.notes }));
    else {
      const { id } = insert(scope, note, text, origin);

      if (link) rememberLink(scope, link, id);
      else scope.rows(stories).insert({ key: writingKey(note, text), noteId: id });

      added.add(id);
      report.notes += 1;
    }
  });
}

function textOf({ text, url }: LibraryNote): string {
  const words = text.trim();

  return url && !words.includes(url) ? `${words}\n${url}`.trim() : words;
}

function insert(scope: Scope, note: LibraryNote, text: string, origin: string): Note {
  const createdAt = Math.min(note.savedAt ?? scope.now, scope.now);

  return scope.rows(notes).insert({
    kind: note.memory ? "memory" : "note",
    text: clip(text, LIMITS.noteLength),
    // What is too long for a note's own text is kept whole, and searched, as a page is.
    content: text.length > LIMITS.noteLength ? text : null,
    title: note.title && oneLine(note.title, 300),
    url: note.url,
    tags: tagsFor(note.text, note.tags),
    origin,
    readAt: note.read ? createdAt : null,
    archivedAt: note.archived ? createdAt : null,
    createdAt,
  });
}

/** A link may be in two folders, or in two apps, with other tags and words in each. */
function addToLink(scope: Scope, here: Note, { text, tags }: LibraryNote, origin: string): void {
  const hasWords = here.text.includes(text);

  scope.rows(notes).update(here.id, {
    tags: tagsFor("", [...here.tags, ...tagsFor(text, tags)]),
    text: hasWords ? here.text : clip(`${here.text}\n${text}`, LIMITS.noteLength),
    // The model must take a file's words as data, even in a note that the user wrote.
    origin: hasWords ? here.origin : (here.origin ?? origin),
  });
}

/** A piece of writing is its date, title and whole text, so two about one link are two notes. */
function writingKey({ unsureDate, savedAt, title }: LibraryNote, text: string): string {
  return storyKey(`note ${unsureDate ?? savedAt} ${title} ${text}`);
}

function hasHadWriting(scope: Scope, note: LibraryNote, text: string): boolean {
  // The first version took the title "text" from a TextBundle, and garbled the names in a zip from macOS.
  const earlier = [
    { ...note, title: "text" },
    { ...note, title: "text", savedAt: null },
    { ...note, title: note.title && Buffer.from(note.title).toString("latin1") },
  ];

  return findStory(scope, ...[note, ...earlier].map((form) => writingKey(form, text))) !== undefined;
}
