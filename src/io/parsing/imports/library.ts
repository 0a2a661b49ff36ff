import type { Phrase, Wording } from "../../../base/text/t.ts";
import type { Plan } from "./plan.ts";

/** What a file from another app holds, before any of it is stored. */
export interface Library {
  /** For people: "Pocket export", "OPML list". Only that of a zip with several kinds has values. */
  kind: Phrase;
  feeds: { title: string | null; url: string }[];
  notes: LibraryNote[];
  plans: Plan[];
  leftOut: Remark[];
  /** What was read, but perhaps not as it was meant. */
  toCheck: Remark[];
}

export interface Remark {
  what: Wording;
  why: Wording;
}

export interface LibraryNote {
  url: string | null;
  title: string | null;
  /** The user's own words. May be empty when there is a url. */
  text: string;
  /** As the file spells them. */
  tags: string[];
  /** Epoch milliseconds. */
  savedAt: number | null;
  /** Set where the date could be read in two ways, so that `savedAt` depends on the chat's settings. */
  unsureDate?: string | undefined;
  read: boolean;
  archived: boolean;
  memory: boolean;
  /** A piece of writing, which may mention a link, and not a saved link. */
  isWriting?: boolean;
}

export function emptyLibrary(kind: Phrase): Library {
  return { kind, feeds: [], notes: [], plans: [], leftOut: [], toCheck: [] };
}
