import { UserError } from "../../errors.ts";
import type { TimeContext } from "../../time/context.ts";
import { readFile } from "./file.ts";
import type { Library } from "./library.ts";
import { checkCount } from "./limits.ts";
import { at } from "./lines.ts";
import { emptyLibrary } from "./links.ts";
import { isMarkdownName, MARKDOWN } from "./markdown.ts";
import { damagedZip, listZip, unpack } from "./zip.ts";

const OWN_EXPORT = /(?:^|[/\\])tickler\.json$/;
const SYSTEM_ENTRY = /(?:^|[/\\])(?:__MACOSX[/\\]|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)|[/\\]$/i;
const HIDDEN_FOLDER = /^(?:.*?[/\\])??\.[^./\\][^/\\]*(?=[/\\])/;
const READABLE = /\.(?:md|markdown|csv|tsv|html?|opml|ics)$/i;

export function readArchive(name: string, bytes: Uint8Array, context: TimeContext): Library | null {
  const listed = listZip(bytes);
  // Documents and e-books are zips too, and a broken one is not ours to explain.
  if (!listed && /\.zip$/i.test(name)) throw damagedZip();
  if (!listed || listed.some((entry) => OWN_EXPORT.test(entry.name))) return null;

  const entries = listed.filter((entry) => !SYSTEM_ENTRY.test(entry.name));
  const readable = entries.filter((entry) => READABLE.test(entry.name) && !HIDDEN_FOLDER.test(entry.name));
  const files = unpack(bytes, readable);

  const all = emptyLibrary("");
  const kinds = new Set<string>();
  const unread = new Map<string, string>();

  for (const path of entries.map((entry) => entry.name).sort()) {
    const file = files[path];
    const part = file && readEntry(path, file, context);

    if (!part) {
      unread.set(HIDDEN_FOLDER.exec(path)?.[0] ?? path, whyUnread(path));
      continue;
    }

    kinds.add(part.kind);
    for (const feed of part.feeds) all.feeds.push(feed);
    for (const note of part.notes) all.notes.push(note);
    for (const plan of part.plans) all.plans.push(plan);
    for (const item of part.leftOut) all.leftOut.push(item);
    checkCount(all.feeds.length + all.notes.length + all.plans.length);
  }

  if (kinds.size === 0) return null;

  for (const [what, why] of unread) all.leftOut.push({ what, why });
  return { ...all, kind: [...kinds].join(" and ") };
}

/** One bad note, such as a template, does not hold back the rest: it can be mended and sent later. */
function readEntry(path: string, bytes: Uint8Array, context: TimeContext): Library | null {
  if (!isMarkdownName(path)) return at(path, () => readFile(path, bytes, context));

  try {
    return readFile(path, bytes, context);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;

    return { ...emptyLibrary(MARKDOWN), leftOut: [{ what: path, why: error.message }] };
  }
}

function whyUnread(path: string): string {
  if (HIDDEN_FOLDER.test(path)) return "It is a hidden folder, where apps keep settings and trash.";
  if (/(?:^|\/)annotations\/[^/]*\.json$/.test(path)) return "Pocket's highlights are not imported.";

  return "It is not a Markdown note, a calendar or a list of links or tasks.";
}
