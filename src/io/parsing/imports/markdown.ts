import { UserError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import type { TimeContext } from "../../../time/context.ts";
import { dateInName, savedDate } from "./dates.ts";
import { type Page, splitFrontMatter } from "./front-matter.ts";
import type { Library } from "./library.ts";
import { emptyLibrary } from "./library.ts";
import { checkCount } from "./limits.ts";
import { isWebAddress, tagList, whyNoLink } from "./links.ts";

const DATE_FIELDS = ["date", "created", "created_at", "date created"];
// A very large export of ours puts all the notes of a chat into one notes.md.
const NEXT_EXPORTED_NOTE = /\n(?=---\nid: \d+\nkind: (?:note|memory)\ncreated: )/;

// A TextBundle is a folder, named for its note, around a file that is always called "text".
const BUNDLED_TEXT = /\.text(?:bundle|pack)\/text\.(?:md|markdown|txt)$/i;

export function isMarkdownName(name: string): boolean {
  return /\.(?:md|markdown)$/i.test(name) || BUNDLED_TEXT.test(name);
}

export function readMarkdown(path: string, text: string, context: TimeContext): Library {
  if (text.includes("\0"))
    throw new UserError(phrase("This file is not text. Save it as UTF-8, then try again."));

  const library = emptyLibrary(phrase("Markdown notes"));
  const parts = fileName(path) === "notes.md" ? text.split(NEXT_EXPORTED_NOTE) : [text];
  checkCount(parts.length);

  for (const part of parts) addPage(library, path, splitFrontMatter(part), context);

  return library;
}

function addPage(library: Library, path: string, page: Page, context: TimeContext): void {
  const field = (name: string): string => page.fields.get(name)?.[0] ?? "";
  const isSet = (name: string): boolean => !/^(?:false|no|off|0|)$/i.test(field(name));

  const url = ["url", "link", "source"].map(field).find(isWebAddress) ?? null;
  const title = field("title") || null;
  // Spaces before the first word may indent code.
  const text = page.body.trimEnd().replace(/^\s*\n/, "");

  if (!url && field("url"))
    library.leftOut.push({ what: phrase("The url of {path}", { path }), why: whyNoLink(field("url")) });
  if (field("attachment")) {
    library.leftOut.push({
      what: phrase("The attachment of {path}", { path }),
      why: phrase("Markdown holds only the text."),
    });
  }

  if (!text && !url && !title) {
    library.leftOut.push({ what: path, why: phrase("It is empty.") });
    return;
  }

  const { remark, ...date } = savedDate(dateOf(page, path), context);
  if (remark) library.toCheck.push({ what: title ?? fileName(path), why: remark });

  library.notes.push({
    url,
    title: title ?? (page.fields.has("id") ? null : titleInName(path)),
    isWriting: true,
    text: text || (url ? "" : field("title")),
    tags: tagsOf(page),
    ...date,
    read: isSet("read"),
    archived: isSet("archived"),
    memory: field("kind") === "memory",
  });
}

/** Most note apps keep the title in the file's name alone. A date or a number is none. */
function titleInName(path: string): string | null {
  const name = fileName(path)
    .replace(/\.\w+$/, "")
    .replace(/^\d{4}[\d\s._T-]*/, "");

  return /\p{L}{2}/u.test(name) && !/^(notes?|untitled|index|readme)$/i.test(name) ? name : null;
}

function tagsOf({ fields }: Page): string[] {
  const values = fields.get("tags") ?? fields.get("tag") ?? [];

  return tagList(values.flatMap((value) => value.split(/,|(?:^|\s)#/)));
}

function dateOf({ fields }: Page, path: string): string {
  const field = DATE_FIELDS.map((name) => fields.get(name)).find(Boolean);

  return field?.join(", ") ?? dateInName(fileName(path)) ?? "";
}

function fileName(path: string): string {
  return path.replace(BUNDLED_TEXT, ".md").split(/[/\\]/).at(-1) ?? path;
}
