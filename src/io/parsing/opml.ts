import { generateOpml } from "feedsmith";
import { decodeEntities } from "./html-text.ts";
import { cleanTitle, withoutControls } from "./plain-text.ts";

export interface Subscription {
  title: string | null;
  url: string;
}

/** A value ends at the quote that the next attribute or the tag's end follows, so a stray quote stays in it. */
const ATTRIBUTE = /\s([\w:.-]+)\s*=\s*(["'])([\s\S]*?)\2(?=\s*[\w:.-]+\s*=\s*["']|\s*\/?>|\s*$)/g;
const FEED_ADDRESS = /[\s"']xmlUrl\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/i;

/**
 * Each address once, as written. Published lists hold bare ampersands, quotes and whole HTML tags in
 * their attributes, which XML parsers refuse or misread, so each outline is scanned by itself.
 */
export function readOpml(text: string): Subscription[] {
  const found = new Map<string, Subscription>();
  const outlines = text.replace(/(?<=>\s{0,200})<!--[\s\S]*?-->/g, "").split(/<outline(?=\s)/i);

  for (const outline of outlines.slice(1)) {
    const written = FEED_ADDRESS.exec(outline)?.slice(1).join("") ?? "";
    const url = withoutControls(decodeEntities(written)).trim();

    if (url !== "" && !found.has(url)) found.set(url, { title: titleOf(outline), url });
  }

  return [...found.values()];
}

function titleOf(outline: string): string | null {
  const attributes = [...outline.matchAll(ATTRIBUTE)];
  const read = (wanted: string): string | null =>
    cleanTitle(decodeEntities(attributes.find(([, name]) => name?.toLowerCase() === wanted)?.[3] ?? ""));

  // Readers keep the user's own name for a feed in `text`.
  return read("text") ?? read("title");
}

export function writeOpml(feeds: (Subscription & { siteUrl: string | null })[]): string {
  const outlines = feeds.map(({ title, url, siteUrl }) => {
    const text = cleanTitle(title) ?? url;

    return { type: "rss", text, title: text, xmlUrl: url, htmlUrl: siteUrl ?? undefined };
  });

  // OPML asks for at least one outline.
  const body = { outlines: outlines.length > 0 ? outlines : [{ text: "No feeds" }] };

  return generateOpml({ head: { title: "Tickler feeds" }, body });
}
