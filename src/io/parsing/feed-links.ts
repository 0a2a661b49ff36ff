import type { Page } from "../net/web.ts";
import { decodePage } from "./decode.ts";
import { type DomElement, parseDocument } from "./dom.ts";
import { PARSE_LIMITS } from "./limits.ts";
import { baseOf, webLink } from "./links.ts";

const FEED_TYPE = /^application\/((rss|atom|rdf)\+xml|feed\+json)/i;
/** WordPress announces its API and its oEmbed data with these types too. */
const VAGUE_TYPE = /^(application|text)\/(xml|json)\s*(;|$)/i;
const FEED_PATH =
  /(\/(feed|rss2?|atom)(\.(xml|json|php))?\/?|\.(rss|atom|rdf)|\/(index|[\w-]*(feed|rss|atom)[\w-]*)\.xml|\/feeds\/posts\/default)$/i;
const FEED_QUERY = /[?&](feed|format|alt)=(rss2?|atom)\b/i;
const FEED_WORDS = /\b(rss|atom feed|json feed)\b|^\s*(atom|feed)\s*$/i;
const COMMENTS = /\bcomments\b|\bcomment feed|kommentar|commentaires|comentarios/i;

interface Candidate {
  url: string;
  rank: number;
}

export function readFeedLinks(page: Page): string[] {
  const document = parseDocument(decodePage(page));
  const base = baseOf(document, page.url);
  const candidates: Candidate[] = [];

  for (const element of document.querySelectorAll("link[href], a[href]")) {
    const href = element.getAttribute("href")?.trim() ?? "";
    const url = href.startsWith("#") ? null : webLink(withoutFeedScheme(href), base);
    const rank = url ? rankOf(element, new URL(url), page.url) : null;

    if (url && rank !== null) candidates.push({ url, rank });
  }

  const urls = candidates.sort((a, b) => a.rank - b.rank).map(({ url }) => url);
  return [...new Set(urls)].slice(0, PARSE_LIMITS.feedLinks);
}

/** Lower is better, and null is no feed. */
function rankOf(element: DomElement, url: URL, pageUrl: string): number | null {
  const attribute = (name: string): string => element.getAttribute(name)?.trim() ?? "";
  const label = `${attribute("title")} ${attribute("aria-label")} ${element.textContent?.slice(0, 200)}`;

  const isTyped = FEED_TYPE.test(attribute("type"));
  const hasFeedAddress =
    FEED_PATH.test(url.pathname) || FEED_QUERY.test(url.search) || /^feeds\./.test(url.host);
  const hasFeedLabel = label.trim().length < 40 && FEED_WORDS.test(label);
  const isForComments = COMMENTS.test(`${label} ${url.pathname}${url.search}`);

  if (element.localName === "link") {
    const isFeed = isTyped || (VAGUE_TYPE.test(attribute("type")) && (hasFeedAddress || hasFeedLabel));
    if (!isFeed || !/\b(alternate|feed)\b/i.test(attribute("rel"))) return null;

    return isForComments ? 1 : 0;
  }

  if (!isTyped && !hasFeedAddress && !hasFeedLabel) return null;
  if (isForComments) return 5;
  // A link to another site may be from a blogroll.
  if (url.host !== URL.parse(pageUrl)?.host) return 4;

  return isTyped || hasFeedAddress ? 2 : 3;
}

function withoutFeedScheme(href: string): string {
  return href.replace(/^feed:(?=https?:|\/\/)/i, "");
}
