import { z } from "zod";
import { type Phrase, phrase, type Wording } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { withoutControls } from "../plain-text.ts";
import type { Library, LibraryNote } from "./library.ts";
import { checkCount } from "./limits.ts";

const LABEL_LENGTH = 80;

export interface Link extends Partial<Omit<LibraryNote, "url" | "title" | "memory">> {
  url: string;
  title: string;
}

export function isWebAddress(url: string): boolean {
  return /^https?:\/\/\S/i.test(url);
}

export function label(text: string): string {
  return oneLine(text, LABEL_LENGTH);
}

export function tagList(tags: string[]): string[] {
  return [...new Set(tags.map((tag) => tag.replace(/\s+/g, " ").trim()))].filter(Boolean);
}

/** Instapaper writes a JSON list, and Pocket puts bars between them. */
export function tagsInCell(cell: string): string[] {
  if (!cell.startsWith("[")) return cell.split(/[|,]/);

  try {
    return z.array(z.coerce.string()).parse(JSON.parse(cell));
  } catch {
    return cell.replace(/^\[|\]$/g, "").split(/[|,]/);
  }
}

/** `place` names a link that has neither title nor address. */
export function addLink(library: Library, link: Link, place: Wording = phrase("A link with no title")): void {
  const url = link.url.trim();
  const title = withoutControls(link.title).replace(/\s+/g, " ").trim();

  checkCount(library.notes.length + library.leftOut.length + 1);

  if (!isWebAddress(url)) {
    library.leftOut.push({ what: label(title || url) || place, why: whyNoLink(url) });
    return;
  }

  library.notes.push({
    url,
    // Exports repeat the address where they know no title.
    title: title === "" || title === url ? null : title,
    text: link.text?.trim() ?? "",
    tags: tagList(link.tags ?? []),
    savedAt: link.savedAt ?? null,
    read: link.read ?? false,
    archived: link.archived ?? false,
    memory: false,
  });
}

export function whyNoLink(url: string): Phrase {
  if (url === "") return phrase("It has no address.");
  if (/^place:/i.test(url)) return phrase("It is one of Firefox's own lists, not a web page.");
  if (/^javascript:/i.test(url)) return phrase("It is a script, not a web page.");

  return phrase("Its address does not start with http:// or https://.");
}
