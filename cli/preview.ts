import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";
import { type PlanPreview, planLine, previewPlan } from "../src/admin/imports/preview.ts";
import { UserError, WordedError } from "../src/base/errors.ts";
import { word } from "../src/base/text/t.ts";
import { clip, oneLine } from "../src/base/text/words.ts";
import type { Content } from "../src/engine/plugins/source.ts";
import { MAX_PAGE_BYTES } from "../src/io/net/client.ts";
import { hasMediaExtension } from "../src/io/net/media.ts";
import { type Page, type Web, WebError } from "../src/io/net/web.ts";
import { isCalendar } from "../src/io/parsing/calendar/file.ts";
import { decode } from "../src/io/parsing/decode.ts";
import type { Remark } from "../src/io/parsing/imports/library.ts";
import { withoutControls } from "../src/io/parsing/plain-text.ts";
import { parseOffThread } from "../src/io/parsing/pool.ts";
import { findRoot } from "../src/io/parsing/xml-root.ts";
import { DEFAULT_DAY_PARTS, type TimeContext } from "../src/time/context.ts";
import { hostZone } from "../src/time/zones.ts";
import { type EventsPreview, previewEvents, type SpanOptions } from "./preview-events.ts";

const SHOWN_ITEMS = 20;
const SHOWN_TEXT = 2000;
const RECORDING = "This is audio or video. Send its link to the bot, and its transcript is saved as a note.";

const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".htm": "text/html",
  ".xhtml": "text/html",
  ".pdf": "application/pdf",
  ".txt": "text/plain",
  ".md": "text/plain",
};

interface Item {
  title: string | null;
  url: string | null;
}

interface Items {
  items: (Item | PlanPreview)[];
  leftOut?: Remark[];
  toCheck?: Remark[];
}

type Preview = Items | EventsPreview | Pick<Content, "title" | "text" | "mediaUrl">;

export interface PreviewParts {
  web: Web;
  /** For the dates in a calendar or a list of tasks. The default is this machine's time and zone. */
  time?: Pick<TimeContext, "now" | "zone">;
  /** Reads anything that is not a feed or OPML, with the source plugin that the bot would choose. */
  readUrl(url: string, page?: Page): Promise<Content>;
}

/** What the bot reads at an address or in a file, as the text to print. Stores nothing. */
export async function runPreview(
  target: string,
  options: { json?: boolean } & SpanOptions,
  parts: PreviewParts,
): Promise<string> {
  const preview = await read(target, options, parts).catch((error: unknown) => {
    throw error instanceof WebError ? new UserError(error.message, { cause: error }) : error;
  });

  return options.json
    ? JSON.stringify(preview, null, 2)
    : withoutControls(describe(preview)).replaceAll("\r", "");
}

async function read(target: string, span: SpanOptions, parts: PreviewParts): Promise<Preview> {
  const isAddress = /^[a-z][a-z\d+.-]+:\/\//i.test(target);
  const page = isAddress
    ? await parts.web.get(target.replace(/^webcals?:/i, "https:"))
    : await readFilePage(target);
  const context = { now: Date.now(), zone: hostZone(), dayParts: DEFAULT_DAY_PARTS, ...parts.time };

  if (isAddress && isCalendar(decode(page.bytes.subarray(0, 1000))))
    return previewEvents(page, span, context);
  if (span.from !== undefined || span.days !== undefined) {
    const events = await previewEvents(page, span, context);

    return { ...(await readImport(target, page, context).catch(notImported)), ...events };
  }

  const items = page.isRecording ? null : await readItems(page, parts.web);
  if (items) return { items: items.map(({ title, url }) => ({ title, url })) };

  const imported = isAddress || page.isRecording ? null : await readImport(target, page, context);
  if (imported) return imported;

  const { title, text, mediaUrl } = await parts.readUrl(isAddress ? target : page.url, page);
  return { title, text, mediaUrl };
}

async function readItems(page: Page, web: Web): Promise<Item[] | null> {
  const feed = await web.readFeed(page);
  if (feed) return feed.entries;

  const text = await web.readText(page);
  return findRoot(text)?.name === "opml" ? parseOffThread("opml", text) : null;
}

async function readImport(name: string, { bytes }: Page, context: TimeContext): Promise<Preview | null> {
  const library = await parseOffThread("library", { name, bytes, context });
  const [only, another] = library?.notes ?? [];

  if (only?.isWriting && !another) return { title: only.title, text: only.text };
  if (!library) return null;

  const links = [...library.feeds, ...library.notes].map(({ title, url }) => ({ title, url }));
  const items = [...links, ...library.plans.map((plan) => previewPlan(plan, context))];

  const worded = ({ what, why }: Remark): Remark => ({ what: word(what), why: word(why) });
  const [leftOut, toCheck] = [library.leftOut.map(worded), library.toCheck.map(worded)];

  return { items, ...(leftOut.length > 0 && { leftOut }), ...(toCheck.length > 0 && { toCheck }) };
}

/** A calendar that can be followed may still be one that an import refuses. */
function notImported(error: unknown): Items {
  if (!(error instanceof WordedError)) throw error;

  return { items: [], leftOut: [{ what: "Everything, if it is imported", why: error.message }] };
}

async function readFilePage(path: string): Promise<Page> {
  const name = oneLine(withoutControls(path), 200);
  const refuse = (error: NodeJS.ErrnoException): never => {
    throw new UserError(
      error.code === "EACCES"
        ? `${name} could not be opened; check its permissions.`
        : `There is no file ${name}; check the path, or give an address that starts with https://.`,
    );
  };

  const file = await stat(path).catch(refuse);
  if (!file.isFile()) throw new UserError(`${name} is not a file; name one file or one address.`);
  if (file.size === 0) throw new UserError(`${name} is empty; save or download it again.`);

  const url = pathToFileURL(path).href;
  const found = { url, permanentUrl: url, status: 200, headers: {} };
  if (hasMediaExtension(url)) return { ...found, bytes: new Uint8Array(), isRecording: true };

  if (file.size > MAX_PAGE_BYTES) {
    throw new UserError(
      `${name} is over ${MAX_PAGE_BYTES / 2 ** 20} MB, which is the limit; try a smaller file.`,
    );
  }

  const bytes = await readFile(path).catch(refuse);
  const type = CONTENT_TYPES[extname(path).toLowerCase()];

  return { ...found, headers: type ? { "content-type": type } : {}, bytes };
}

function describe(preview: Preview): string {
  if ("events" in preview) {
    const { events, unread = [] } = preview;

    return [
      events.length === 1 ? "1 event" : `${events.length} events`,
      ...events.map(({ title, start }) => `${start.padEnd(26)}${oneLine(title, 200) || "(no title)"}`),
      ...unread.map(({ what, why }) => `To check: ${what}: ${why}`),
    ].join("\n");
  }

  if ("text" in preview) {
    const { title, text, mediaUrl } = preview;

    return [title ?? "(no title)", mediaUrl && RECORDING, clip(text, SHOWN_TEXT)]
      .filter(Boolean)
      .join("\n\n");
  }

  const { items, leftOut = [], toCheck = [] } = preview;
  const lines = items
    .slice(0, SHOWN_ITEMS)
    .map(
      (item, index) =>
        `${index + 1}. ${item.title ?? "(no title)"}\n   ${"kind" in item ? planLine(item) : (item.url ?? "(no link)")}`,
    );

  if (items.length > SHOWN_ITEMS)
    lines.push(`…and ${items.length - SHOWN_ITEMS} more; --json lists them all.`);

  for (const { what, why } of toCheck.slice(0, SHOWN_ITEMS)) lines.push(`To check: ${what}: ${why}`);
  for (const { what, why } of leftOut.slice(0, SHOWN_ITEMS)) lines.push(`Left out: ${what}: ${why}`);

  return [items.length === 1 ? "1 item" : `${items.length} items`, ...lines].join("\n");
}
