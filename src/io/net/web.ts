import { WordedError } from "../../base/errors.ts";

export interface Download {
  path: string;
  maxBytes: number;
}

export interface WebRequest {
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  signal?: AbortSignal | undefined;
  /** Follows only a redirect that repeats the request on the same site. Any other is the answer. */
  staysOnSite?: boolean;
  /** Writes a 2xx body to a file instead of `bytes`, with the time and redirects that a recording needs. */
  download?: Download;
}

/** A whole answer, of any status. */
export interface Page {
  /** Where the redirects ended. */
  url: string;
  /** Where the leading permanent redirects ended, which is the address to store. */
  permanentUrl: string;
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string>;
  bytes: Uint8Array;
  /** Set for audio and video, whose body is left unread. */
  isRecording?: boolean;
}

/** The one way to users' addresses. It rejects with a `WebError`. */
export type HttpClient = (url: string, request?: WebRequest) => Promise<Page>;

/** A page could not be fetched or read. Its wording is one sentence for the chat. */
export class WebError extends WordedError {
  override name = "WebError";
}

export interface FeedEntry {
  id: string | null;
  /** Absolute, unless the document gives nothing to resolve it against. */
  url: string | null;
  title: string | null;
  /** The entry's own content or summary, as plain text. */
  text: string;
  publishedAt: number | null;
  enclosureUrl: string | null;
  /** The enclosure that is audio, or else video. */
  mediaUrl: string | null;
}

export interface Feed {
  title: string | null;
  siteUrl: string | null;
  /** In document order. */
  entries: FeedEntry[];
}

export interface Article {
  title: string | null;
  text: string;
  /** The page's own canonical address, if it names one on the same site. */
  canonicalUrl: string | null;
}

export interface SearchResult {
  url: string;
  title: string;
  text: string;
}

export interface ScrapeRequest {
  /** A CSS selector. Each match gives one row. */
  rows: string;
  /** For each field, a selector within the row, and the attribute to read instead of its text. */
  fields: Record<string, { selector: string; attribute?: string }>;
}

/** A page as a visitor sees it, be it HTML, JSON or plain text. */
export interface PageView {
  title: string | null;
  language: string | null;
  /** Without menus, sidebars, footers and what is hidden or struck out. */
  text: string;
  /** The part of that which the page marks as its content. */
  main: string;
  /** The text of what the markup calls a price, between the page's heading and the next one. */
  price: string;
  /** What the selector matches. A number in JSON stays one. */
  selected: (string | number)[];
  /** JSON-LD, then microdata in the same shape, and last an object of the Open Graph tags. */
  data: unknown[];
}

/** Fetching, and parsing off the main thread under caps. Every method rejects with a `WebError`. */
export interface Web {
  request: HttpClient;
  /** Rejects unless the status is 2xx. */
  get: HttpClient;
  readText(page: Page): Promise<string>;
  /** Null when the page is no feed at all. */
  readFeed(page: Page): Promise<Feed | null>;
  /** The feeds that an HTML page announces or links to, best first. */
  readFeedLinks(page: Page): Promise<string[]>;
  readArticle(page: Page): Promise<Article>;
  readPdf(page: Page): Promise<Article>;
  /** `selector` is a CSS selector, or for JSON a path such as `$.items[0].price`. */
  readView(page: Page, selector?: string): Promise<PageView>;
  /** One list of rows for each request. A field that matches nothing is null. */
  scrape(page: Page, requests: ScrapeRequest[]): Promise<Record<string, string | null>[][]>;
}
