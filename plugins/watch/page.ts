// Fetches the page, and refuses what only stands in for it: an error, a sign-in or a check for bots.

import { holdsCalendar, type Page, type PageView, phrase, type Web, WebError } from "../../src/plugin-api.ts";
import type { WatchConfig } from "./config.ts";

// A page with more text than this is the real one, even if it has a captcha or speaks of an error.
const SHORT = 700;

const SHIELD_MARKUP =
  /_cf_chl_opt|id="challenge-(?:form|running)|captcha-delivery\.com|px-captcha|validateCaptcha|anubis_challenge|awswaf\.com|Incapsula incident|sec-if-cpt/;

// What servers and bot shields send as they are installed, whatever the site's language.
const STOCK_TITLE =
  /^(?:just a moment|one moment|attention required|access denied|pardon our interruption|checking your browser|robot check|are you a (?:human|robot)|verif\w+ (?:that )?you are (?:a )?human|human verification|security check|captcha|(?:error )?[45]\d\d(?:$| ?[-–|:]| (?:error|not found|forbidden|bad|service|internal|gateway|too many))|(?:page )?not found|error\W*$|something went wrong|(?:internal )?server error|service (?:temporarily )?unavailable|temporarily unavailable|bad gateway|too many requests|(?:site |down for |under )maintenance|we['’]ll be (?:right )?back|loading\W*$|(?:please |you need to )?enable javascript)/i;

const CONSENT =
  /cookie|privacy|consent|datenschutz|before you continue|bevor sie|confidentialité|privacidad/i;
const ACCEPT =
  /\b(?:accept|agree|allow all|reject|akzeptier|zustimm|ablehn|einverstanden|acept|accett|rechaz|refuser)/i;
const LONGEST_WALL = 3000;

const SIGN_IN = /\/(?:log-?in|sign-?in|sign_in|consent)(?:[/.]|$)/i;

/** Its address is a secret, and its text is no page. */
export class IsCalendar extends WebError {}

export async function viewPage(web: Web, { url, selector }: WatchConfig): Promise<PageView> {
  const page = await web.get(url, { headers: { "cache-control": "no-cache" } });
  const [asked, reached] = [new URL(url), new URL(page.url)];
  const { host } = asked;

  if (holdsCalendar(page))
    throw new IsCalendar(
      phrase("That is a calendar, which I do not watch as a page. Follow it with /subscribe."),
    );

  const isSentHome = !isHome(asked) && isHome(reached) && asked.host === reached.host;
  if (isSentHome || (SIGN_IN.test(reached.pathname) && !SIGN_IN.test(asked.pathname)))
    throw new WebError(phrase("{host} sends me to its front page or a sign-in instead.", { host }));

  if (page.headers["content-type"]?.includes("application/pdf")) {
    const { title, text } = await web.readPdf(page);

    return { title, language: null, text, main: text, price: "", selected: [], data: [] };
  }

  const view = await web.readView(page, selector);
  if (isStandIn(page, view))
    throw new WebError(phrase("{host} shows an error or a check for bots instead of the page.", { host }));
  if (isCookieWall(view))
    throw new WebError(phrase("{host} asks about cookies instead of showing the page.", { host }));

  return view;
}

const isHome = ({ pathname, search }: URL): boolean => /^\/(?:index\.\w+)?$/.test(pathname) && search === "";

/** A banner on the real page is none: that page has a title and words of its own. */
function isCookieWall({ title, text, selected }: PageView): boolean {
  if (selected.length > 0 || text.length > LONGEST_WALL || !/cookie/i.test(text) || !ACCEPT.test(text))
    return false;

  const own = text.split("\n").filter((line) => !CONSENT.test(line) && !ACCEPT.test(line));
  return CONSENT.test(title ?? "") || own.join("").length < 20;
}

function isStandIn({ headers, bytes }: Page, { title, text }: PageView): boolean {
  if (headers["cf-mitigated"] || headers["x-amzn-waf-action"]) return true;
  // In a health check's plain answer, "error" is the news.
  if (text.length > SHORT || !headers["content-type"]?.includes("html")) return false;

  const markup = new TextDecoder().decode(bytes.subarray(0, 100_000));
  return SHIELD_MARKUP.test(markup) || STOCK_TITLE.test(title ?? "") || STOCK_TITLE.test(text);
}
