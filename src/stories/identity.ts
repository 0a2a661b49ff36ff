import { createHash } from "node:crypto";
import { UserError } from "../errors.ts";
import type { Candidate } from "../extensions/discovery.ts";
import { LIMITS } from "../limits.ts";

const TRACKING =
  /^(utm_.*|mc_[ce]id|_hs(enc|mi)|hsctatracking|(fb|g|d|ms|y|tw|tt)cl(k)?id|[gw]braid|igsh(id)?|mkt_tok|vero_.*|oly_.*|pk_.*|mtm_.*|at_(medium|campaign)|ref(_src|_url)?|referrer|cmp(id)?|smid|ncid|xtor|guccounter|_ga|_gl|amp)$/i;

// These name the content on some sites, so they go only when their value names a channel.
const SOMETIMES_TRACKING = /^(source|src|from|via|medium|campaign)$/i;
const CHANNEL = /rss|feed|atom|news|mail|social|share|twitter|reddit|^hn$/i;

const hash = (text: string): string => createHash("sha256").update(text).digest("base64url").slice(0, 22);

export function webAddress(text: string | null): URL | null {
  const url = text !== null && URL.canParse(text.trim()) ? new URL(text.trim()) : null;

  return url && /^https?:$/.test(url.protocol) ? url : null;
}

/** People leave out "https://", and some apps copy "feed://". */
export function typedAddress(text: string): string {
  const typed = text
    .trim()
    .replace(/^<|>$/g, "")
    .replace(/^feed:(\/\/)?/i, "");
  const url = /^@[\w.-]+$/.test(typed)
    ? `https://www.youtube.com/${typed}`
    : /^[a-z][\w+.-]*:\/\//i.test(typed)
      ? typed
      : `https://${typed}`;
  const address = /\s/.test(typed) || typed.length > LIMITS.addressLength ? null : webAddress(url);

  if (!address || !/[.:]/.test(address.host))
    throw new UserError("That is not a web address. Write it like example.com/feed.");
  return address.href;
}

export function siteOf(address: string): string {
  return webAddress(address)?.hostname.replace(/^www\./, "") ?? address;
}

/** The same for every spelling of an address that leads to the same page. */
export function plainAddress(address: string): string {
  const url = webAddress(address);
  if (!url) return address;

  const host = url.host.replace(/^(www|m|mobile|amp)\.(?=.*\.)/, "");
  const video = videoId(host, url);
  if (video) return `youtube.com/watch?v=${video}`;

  const query = new URLSearchParams(
    [...url.searchParams].filter(
      ([name, value]) => !TRACKING.test(name) && !(SOMETIMES_TRACKING.test(name) && CHANNEL.test(value)),
    ),
  );
  query.sort();

  const path = url.pathname
    .replace(/%[\da-f]{2}/gi, (code) => code.toUpperCase())
    .replace(/\/(index\.(html?|php))?$/, "");
  // Only a fragment that is a route names another page.
  const route = /^#[!/]./.test(url.hash) ? url.hash : "";

  return `${host}${host === "github.com" ? path.toLowerCase() : path}${query.size > 0 ? `?${query}` : ""}${route}`;
}

function videoId(host: string, url: URL): string | null {
  if (host === "youtu.be") return url.pathname.slice(1) || null;
  if (!/^(music\.)?youtube\.com$/.test(host)) return null;

  return url.searchParams.get("v") ?? /^\/(?:shorts|live|embed)\/([\w-]+)/.exec(url.pathname)?.[1] ?? null;
}

export function storyKey(address: string): string {
  return hash(plainAddress(address));
}

export interface Story extends Candidate {
  storyKey: string;
  /** False when the address is one that it shares with others, so that reading it would give another story. */
  hasOwnPage: boolean;
}

/**
 * A story is its address, because ids are reused and change with a headline.
 * Only where one listing gives several items the same address does anything else tell them apart.
 */
export function identify(candidates: Candidate[], listing: string): Story[] {
  const sharing = new Map<string, { anchors: Set<string>; keys: Set<string> }>();

  const placed = candidates.map((given) => {
    const url = webAddress(given.url);
    const address = url ? plainAddress(url.href) : "";
    const shared = sharing.get(address) ?? { anchors: new Set(), keys: new Set() };

    sharing.set(address, shared);
    shared.anchors.add(url?.hash ?? "");
    shared.keys.add(given.key);
    return { given, url, address, shared };
  });

  return placed.map(({ given, url, address, shared }) => {
    const candidate = { ...given, mediaUrl: webAddress(given.mediaUrl ?? null)?.href ?? null };

    // A recording's address is no identity: a new tracker changes that of every episode at once.
    if (!url)
      return {
        ...candidate,
        url: candidate.mediaUrl,
        hasOwnPage: false,
        storyKey: hash(`${listing} ${candidate.key}`),
      };

    const byAnchor = url.hash !== "" && shared.anchors.size > 1;
    // Two may be one story before and after an edit. More, or a home page, is a feed that links everything there.
    const byKey = shared.keys.size > (address.includes("/") ? 2 : 1);

    if (!byAnchor && !byKey)
      return { ...candidate, url: url.href, hasOwnPage: true, storyKey: hash(address) };

    return {
      ...candidate,
      url: url.href,
      hasOwnPage: false,
      storyKey: hash(`${address} ${byAnchor ? url.hash : candidate.key}`),
    };
  });
}
