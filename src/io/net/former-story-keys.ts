import { hash, webAddress } from "./links.ts";

// Databases and exports from Tickler 0.1 hold these keys. They are looked up but never made, so nothing here may change.

const TRACKING =
  /^(utm_.*|mc_[ce]id|_hs(enc|mi)|hsctatracking|(fb|g|d|ms|y|tw|tt)cl(k)?id|[gw]braid|igsh(id)?|mkt_tok|vero_.*|oly_.*|pk_.*|mtm_.*|at_(medium|campaign)|ref(_src|_url)?|referrer|cmp(id)?|smid|ncid|xtor|guccounter|_ga|_gl|amp)$/i;
const SOMETIMES_TRACKING = /^(source|src|from|via|medium|campaign)$/i;
const CHANNEL = /rss|feed|atom|news|mail|social|share|twitter|reddit|^hn$/i;

function formerAddress(address: string): string {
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
  const route = /^#[!/]./.test(url.hash) ? url.hash : "";

  return `${host}${host === "github.com" ? path.toLowerCase() : path}${query.size > 0 ? `?${query}` : ""}${route}`;
}

function videoId(host: string, url: URL): string | null {
  if (host === "youtu.be") return url.pathname.slice(1) || null;
  if (!/^(music\.)?youtube\.com$/.test(host)) return null;

  return url.searchParams.get("v") ?? /^\/(?:shorts|live|embed)\/([\w-]+)/.exec(url.pathname)?.[1] ?? null;
}

/** Links that are now told apart may share this key. */
export function formerLinkKey(address: string): string {
  return hash(formerAddress(address));
}

/** The keys of an item that had no link, or shared it with others of its listing. */
export function formerItemKeys(url: URL | null, key: string, listing: string): string[] {
  if (!url) return [hash(`${listing} ${key}`)];

  return [key, url.hash].filter(Boolean).map((part) => hash(`${formerAddress(url.href)} ${part}`));
}
