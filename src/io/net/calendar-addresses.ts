// A calendar's address is its password. This finds such addresses in text, to follow them or to hide them.

import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { phrase } from "../../base/text/t.ts";
import { hash, hasImpossibleHost, siteOf, webAddress } from "./links.ts";
import type { Page } from "./web.ts";

const LINKS =
  /\b(?:https?|webcals?):\/\/[^\s<>"“”]+|(?<![\w.@/-])[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}(?::\d+)?\/[^\s<>"“”]+/gi;
const CLOSING = /[.,;:!?'’)\]]{1,8}$/;

/** Google, Outlook, iCloud and Nextcloud. */
const PRIVATE_PATHS =
  /\/calendar\/ical\/[^/]+\/private-|\/owa\/calendar\/|^\/published\/\d\/|\/public-calendars\/|\/apps\/calendar\/p\//i;

/** Other services, such as a school's or a booking site's, name the format and add a key. */
const NAMED_FORMAT = /[/=](?:ics|ical|icalendar|webcal)(?:[/?&]|\.(?:php|do|aspx)\b|$)|\/calendar\/export/i;
const KEY = /(?<![a-z\d])(?=[a-z]*\d)[a-z\d]{20,}|[\da-f]{8}(?:-[\da-f]{4}){3}-/i;

/** How a reader of links or feeds says that it has met a calendar. */
export const IS_A_CALENDAR = phrase("It is a calendar: reply /subscribe to follow it.");

export function holdsCalendar({ bytes }: Pick<Page, "bytes">): boolean {
  return /^\s*BEGIN:VCALENDAR/i.test(new TextDecoder().decode(bytes.subarray(0, 200)));
}

function parsed(typed: string): URL | null {
  const plain = typed.trim().replace(/^<|>$/g, "");
  const address = /^\w+:\/\//.test(plain) ? plain.replace(/^webcals?:/i, "https:") : `https://${plain}`;
  const url = /\s/.test(plain) || plain.length > LIMITS.addressLength ? null : webAddress(address);
  if (!url || !/[.:]/.test(url.host) || hasImpossibleHost(address)) return null;

  // Outlook and Nextcloud also offer a page that shows the calendar, and people copy that.
  const shared = /^(.*?)(?:\/index\.php)?\/apps\/calendar\/p\/(\w+)/.exec(url.pathname);
  if (shared) return new URL(`${shared[1]}/remote.php/dav/public-calendars/${shared[2]}?export`, url);

  url.pathname = url.pathname.replace(/(\/owa\/calendar\/.*)\.html$/, "$1.ics");
  url.hash = "";

  return url;
}

/** The address to fetch. The refusal does not repeat what was typed. */
export function calendarAddress(typed: string): string {
  const url = parsed(typed);
  if (!url)
    throw new UserError(phrase("That is not a calendar's address. It starts with https:// or webcal://."), {
      field: "url",
    });

  return url.href;
}

/** The same however the address is written. */
export function addressKey(typed: string): string {
  const url = parsed(typed);

  return hash(url ? `${url.host}${url.pathname.replaceAll("%40", "@")}${url.search}` : typed);
}

export function linksIn(text: string): string[] {
  return [...new Set((text.match(LINKS) ?? []).map((link) => link.replace(CLOSING, "")))];
}

/** Whether it is surely somebody's own calendar. Other .ics files may be public, as a concert's is. */
export function isPrivateCalendar(link: string): boolean {
  const { pathname = "", search = "" } = parsed(link) ?? {};
  const isKeyed = NAMED_FORMAT.test(pathname + search) && KEY.test(pathname + search);

  return /^webcals?:/i.test(link) || PRIVATE_PATHS.test(pathname) || isKeyed;
}

export function looksLikeCalendar(link: string): boolean {
  return isPrivateCalendar(link) || /\.(ics|ical)$/i.test(parsed(link)?.pathname ?? "");
}

/** For an address that could not be read, and so may be a calendar's. Only the plain words of its path are kept. */
export function withoutKey(typed: string): string {
  const [, scheme = "", address = ""] =
    /^(?:https?:\/\/|(\w+:\/\/))?(?:[^/]*@)?(.*?)\/?$/is.exec(typed) ?? [];
  const plain =
    /^[^/?#]{0,100}(?:\/(?:[a-z._-]{1,15}|@[\w.-]{1,30})(?=[/?#]|$)){0,3}/.exec(address)?.[0] ?? "";

  return `${scheme}${plain}${plain === address ? "" : "/…"}`;
}

/** Cuts each link that `isSecret` picks down to its site. */
export function hideLinks(text: string, isSecret: (link: string) => boolean): string {
  return text.replace(LINKS, (found) => {
    const link = found.replace(CLOSING, "");

    return isSecret(link) ? `${siteOf(parsed(link)?.href ?? "")} […]${found.slice(link.length)}` : found;
  });
}
