import type { Scope } from "../../../engine/scope.ts";
import { findStory } from "../../../features/notes/pages/seen.ts";
import { storyKey } from "../../../io/net/links.ts";
import type { LibraryNote } from "../../../io/parsing/imports/library.ts";

/** A piece of writing is its date, title and whole text, so two about one link are two notes. */
export function writingKey({ unsureDate, savedAt, title }: LibraryNote, text: string): string {
  return storyKey(`note ${unsureDate ?? savedAt} ${title} ${text}`);
}

export function hasHadWriting(scope: Scope, note: LibraryNote, text: string): boolean {
  // The first version took the title "text" from a TextBundle, and garbled the names in a zip from macOS.
  const earlier = [
    { ...note, title: "text" },
    { ...note, title: "text", savedAt: null },
    { ...note, title: note.title && Buffer.from(note.title).toString("latin1") },
  ];

  return findStory(scope, ...[note, ...earlier].map((form) => writingKey(form, text))) !== undefined;
}
