import { UserError, wordingOf } from "../../../base/errors.ts";
import { type Phrase, phrase, type Wording } from "../../../base/text/t.ts";
import { folded } from "../../../base/text/words.ts";
import { addAnchor, noteOpenLists, ownText, tagsOf } from "./anchors.ts";
import { readDate } from "./dates.ts";
import type { Library } from "./library.ts";
import { emptyLibrary } from "./library.ts";
import { onLine } from "./lines.ts";
import { addLink, tagsInCell } from "./links.ts";
import { findHeader, type Header, readRows } from "./table.ts";

const POCKET = phrase("Pocket export");
const INSTAPAPER = phrase("Instapaper export");

export interface ReadLaterTable {
  kind: Phrase;
  header: Header;
}

export function readLaterTableIn(head: string): ReadLaterTable | null {
  const pocket = findHeader(head, ["url", "timeadded"]);
  if (pocket) return { kind: POCKET, header: pocket };

  const instapaper = findHeader(head, ["url", "selection", "folder"]);
  return instapaper && { kind: INSTAPAPER, header: instapaper };
}

/** The kind of export that a page is, if it is one. */
export function readLaterPageIn(head: string): Phrase | null {
  if (/<title>\s*instapaper:?\s+export\s*</i.test(head)) return INSTAPAPER;

  return /<title>\s*(?:pocket|read it later) export\s*<|<a\s[^<>]*\stime_added\s*=/i.test(head)
    ? POCKET
    : null;
}

export function readLaterTable(text: string, { kind, header }: ReadLaterTable, zone: string): Library {
  const library = emptyLibrary(kind);

  const undated: { line: number; why: Wording }[] = [];

  const dateOn = (line: number, text: string): number | null => {
    try {
      return readDate(text, zone);
    } catch (error) {
      undated.push({ line, why: onLine(line, wordingOf(error)) });
      return null;
    }
  };

  for (const { line, cell } of readRows(text, header)) {
    const shelf = kind === POCKET ? { ...shelfOf(cell("status")), tags: [] } : shelfOf(cell("folder"));
    const date = cell("url") && (cell("timeadded") || cell("timestamp"));

    const link = {
      ...shelf,
      url: cell("url"),
      title: cell("title"),
      text: cell("selection"),
      tags: [...shelf.tags, ...tagsInCell(cell("tags"))],
      savedAt: dateOn(line, date),
    };

    addLink(library, link, phrase("Line {line}", { line }));
  }

  // A stray cell costs only its date. When most are unreadable, a spreadsheet has rewritten the column.
  if (undated.length > library.notes.length / 2) throw new UserError(undated[0]?.why);
  for (const { line, why } of undated)
    library.leftOut.push({ what: phrase("The date on line {line}", { line }), why });

  return library;
}

export function readLaterPage(html: string, kind: Phrase, zone: string): Library {
  const library = emptyLibrary(kind);
  let heading = "";

  for (const tag of tagsOf(html, "h1, a")) {
    if (tag.nodeName === "H1") heading = ownText(tag);
    else addAnchor(library, tag, zone, shelfOf(heading));
  }

  noteOpenLists(library, html);
  return library;
}

/** In both apps, archiving is how a link is marked as read. Any other folder is the user's. */
function shelfOf(name: string): { read: boolean; archived: boolean; tags: string[] } {
  const archived = /^(?:archived?|read archive)$/.test(folded(name));

  return { read: archived, archived, tags: archived || folded(name) === "unread" ? [] : [name] };
}
