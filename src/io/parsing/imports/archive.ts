import { buffer } from "node:stream/consumers";
import { orRefusal, UserError } from "../../../base/errors.ts";
import { type Phrase, phrase } from "../../../base/text/t.ts";
import type { TimeContext } from "../../../time/context.ts";
import { withZip, type Zipped } from "../../zip.ts";
import { readFile } from "./file.ts";
import type { Library } from "./library.ts";
import { emptyLibrary } from "./library.ts";
import { checkCount, checkInnerZips, checkSize } from "./limits.ts";

const OWN_EXPORT = /(?:^|\/)tickler\.json$/;
const SYSTEM_ENTRY =
  /(?:^|\/)(?:__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)|\/$|\.text(?:bundle|pack)\/info\.json$/i;
const HIDDEN_FOLDER = /^(?:.*?\/)??\.[^./][^/]*(?=\/)/;
const READABLE = /\.(?:md|markdown|csv|tsv|txt|html?|opml|ics|ical)$/i;
const ZIP = /\.(?:zip|textpack)$/i;
const DEEPEST = 3;

/** The files of a zip and of the zips in it, which share one set of limits. */
interface Contents {
  /** By path. Null for a file that was not unpacked. */
  files: Map<string, Uint8Array | null>;
  entryCount: number;
  textBytes: number;
  zipBytes: number;
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3 && bytes[3] === 4;
}

export async function readArchive(
  name: string,
  bytes: Uint8Array,
  context: TimeContext,
): Promise<Library | null> {
  const contents: Contents = { files: new Map(), entryCount: 0, textBytes: 0, zipBytes: 0 };
  // A textpack may hold its note with no folder around it, and then only its own name has the title.
  const top = /\.textpack$/i.test(name) ? `${name}/` : "";

  if (await unpack(bytes, top, 1, contents)) return joined(contents.files, context);

  // Documents and e-books are zips too. A damaged one is passed on as a file that holds nothing to import.
  if (!ZIP.test(name)) return null;

  throw new UserError(
    phrase(
      "This zip is cut short, damaged or locked with a password. Download it again, or unpack it and import the files.",
    ),
  );
}

/** Adds a zip's files to `contents`. False if it is damaged. */
async function unpack(zip: Uint8Array, folder: string, depth: number, contents: Contents): Promise<boolean> {
  try {
    await withZip(zip, async (listed) => {
      const entries: Zipped[] = [];
      for await (const entry of listed) entries.push(entry);

      if (entries.some(({ name }) => OWN_EXPORT.test(name))) contents.files.set(folder, null);
      else for (const entry of entries) await addEntry(entry, folder + entry.name, depth, contents);
    });

    return true;
  } catch (error) {
    if (error instanceof UserError) throw error;

    return false;
  }
}

async function addEntry(entry: Zipped, path: string, depth: number, contents: Contents): Promise<void> {
  if (SYSTEM_ENTRY.test(path)) return;

  contents.entryCount += 1;
  checkCount(contents.entryCount);

  if (HIDDEN_FOLDER.test(path)) {
    contents.files.set(path, null);
  } else if (READABLE.test(path)) {
    contents.textBytes += entry.size;
    checkSize(contents.textBytes);

    contents.files.set(path, await buffer(entry.read()));
  } else if (ZIP.test(path) && depth < DEEPEST) {
    contents.zipBytes += entry.size;
    checkInnerZips(contents.zipBytes);

    const isWhole = await unpack(await buffer(entry.read()), `${path}/`, depth + 1, contents);
    if (!isWhole) contents.files.set(path, null);
  } else {
    contents.files.set(path, null);
  }
}

function joined(files: Contents["files"], context: TimeContext): Library | null {
  const all = emptyLibrary(phrase("an import"));
  const kinds = new Map<string, Phrase>();
  const unread = new Map<string, Phrase>();

  for (const path of [...files.keys()].sort()) {
    const file = files.get(path);
    // One bad file, such as a template, does not hold back the rest: it can be mended and sent later.
    const part = file && orRefusal(() => readFile(path, file, context));

    if (part instanceof UserError) {
      all.leftOut.push({ what: path, why: part.wording });
      continue;
    }
    if (!part) {
      unread.set(HIDDEN_FOLDER.exec(path)?.[0] ?? path, whyUnread(path));
      continue;
    }

    kinds.set(part.kind.code, part.kind);
    for (const feed of part.feeds) all.feeds.push(feed);
    for (const note of part.notes) all.notes.push(note);
    for (const plan of part.plans) all.plans.push(plan);
    for (const item of part.leftOut) all.leftOut.push(item);
    for (const item of part.toCheck) all.toCheck.push(item);
    checkCount(all.feeds.length + all.notes.length + all.plans.length);
  }

  const [failure] = all.leftOut;
  if (kinds.size === 0 && failure)
    throw new UserError(phrase("{file}: {problem}", { file: failure.what, problem: failure.why }));
  if (kinds.size === 0) return null;

  for (const [what, why] of unread) all.leftOut.push({ what, why });

  return {
    ...all,
    kind: [...kinds.values()].reduce((one, other) => phrase("{one} and {other}", { one, other })),
  };
}

function whyUnread(path: string): Phrase {
  if (HIDDEN_FOLDER.test(path)) return phrase("It is a hidden folder, where apps keep settings and trash.");
  if (/(?:^|\/)annotations\/[^/]*\.json$/.test(path)) return phrase("Pocket's highlights are not imported.");
  if (ZIP.test(path))
    return phrase("This zip is damaged, locked, or inside too many others. Send it by itself.");
  if (path.endsWith("/")) return phrase("It is an export of my own, which “tickler import” loads.");

  return phrase("It is not a Markdown note, a calendar or a list of links or tasks.");
}
