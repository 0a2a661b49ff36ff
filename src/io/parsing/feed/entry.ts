import { type Enclosure, recordingAmong } from "../../net/media.ts";
import type { FeedEntry } from "../../net/web.ts";
import { entryLink, webLink } from "../links.ts";
import { cleanTitle } from "../plain-text.ts";
import { readDate } from "./dates.ts";
import { baseWithin, childrenOf, firstOf, textIn, titleIn, type XmlElement } from "./elements.ts";

// RSS, RDF and Atom borrow each other's elements, so one list serves all three. The best comes first.
const TITLES = ["title", "dc:title", "atom:title", "itunes:title", "media:title"];
const TEXTS = ["content:encoded", "content", "description", "summary", "dc:description", "itunes:summary"];
const DATES = ["pubDate", "pubdate", "published", "issued", "dc:date", "updated", "modified", "atom:updated"];
const LINKS = ["link", "atom:link"];

export function readEntry(entry: XmlElement, outerBase: string | null): FeedEntry {
  const base = baseWithin(entry, outerBase);
  const about = entry.$?.["rdf:about"];
  // YouTube keeps a video's description in this group.
  const media = childrenOf(entry, "media:group")[0] ?? entry;

  return {
    id: firstOf(entry, ["guid", "id"], (id) => cleanTitle(id._)) ?? cleanTitle(about),
    url: alternateOf(entry, base) ?? firstOf(entry, ["guid", "id"], permalinkIn) ?? webLink(about),
    title: firstOf(entry, TITLES, titleIn),
    text: firstOf(entry, TEXTS, textIn) ?? firstOf(media, ["media:description"], textIn) ?? "",
    publishedAt: dateOf(entry),
    enclosureUrl:
      firstOf(entry, ["enclosure"], (enclosure) => webLink(enclosure.$?.url, base)) ??
      webLink(linkOf(entry, "enclosure", base)),
    mediaUrl: recordingAmong(enclosuresOf(entry, base)),
  };
}

export function dateOf(entry: XmlElement): number | null {
  return firstOf(entry, DATES, (date) => readDate(date._));
}

function enclosuresOf(entry: XmlElement, base: string | null): Enclosure[] {
  const links = childrenOf(entry, ...LINKS).filter((link) => link.$?.rel?.toLowerCase() === "enclosure");

  return [...childrenOf(entry, "enclosure"), ...links].map((element) => ({
    url: webLink(element.$?.url ?? element.$?.href, baseWithin(element, base)),
    type: element.$?.type,
  }));
}

/** The page for people, before a copy in another format. */
export function alternateOf(parent: XmlElement, base: string | null): string | null {
  return linkOf(parent, "alternate", base, /^$|html/i) ?? linkOf(parent, "alternate", base);
}

export function linkOf(
  parent: XmlElement,
  relation: string,
  base: string | null,
  types = /^/,
): string | null {
  return firstOf(parent, LINKS, (link) => {
    const { rel, type = "", href = link._ } = link.$ ?? {};
    const isWanted = (rel?.toLowerCase() || "alternate") === relation && types.test(type);

    return isWanted ? entryLink(href, baseWithin(link, base)) : null;
  });
}

function permalinkIn(guid: XmlElement): string | null {
  return guid.$?.isPermaLink?.toLowerCase() === "false" ? null : webLink(guid._);
}
