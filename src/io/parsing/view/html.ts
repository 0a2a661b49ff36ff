import { phrase } from "../../../base/text/t.ts";
import { type PageView, WebError } from "../../net/web.ts";
import { type DomDocument, type DomElement, parseDocument } from "../dom.ts";
import { textOf } from "../html-text.ts";
import { PARSE_LIMITS } from "../limits.ts";
import { cleanText, cleanTitle } from "../plain-text.ts";
import { structuredData } from "./structured.ts";

const MAIN = "main, [role=main]";
const HIDDEN = '[hidden], [style*="display:none"], [style*="display: none"], dialog:not([open])';
const STRUCK = 'del, s, strike, [data-a-strike], [style*="line-through"], .line-through';
const FRAME =
  "nav, aside, [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=dialog]";

// The classes and ids that sites give to what surrounds their content.
const FRAME_NAME =
  /(?:^|\s)(?:ads?|advert\w*|sponsored|sidebar|related|recommend\w*|upsells?|cross-sells?|cookie[-_]?(?:banner|notice|bar|consent)|consent|onetrust|usercentrics|cybotcookiebot\w*|newsletter|breadcrumbs?|navbar|(?:site-)?footer)(?:[-_\s]|$)/i;

const PRICE_NAME = /price|preis|prix|precio|prezzo|prijs/i;
const OTHER_PRICE_NAME =
  /(?:^|[-_\s])(?:old|was|compare|original|rrp|msrp|uvp|strike\w*|unit|shipping|savings?)(?:[-_\s]|price|$)/i;

const MOST_PRICES = 50;

const CENTS = "sup, [class*=cents], [class*=fraction], [class*=decimal]";

export function viewOfHtml(html: string, selector: string | undefined): PageView {
  const document = parseDocument(html);
  const data = structuredData(document);
  const title = cleanTitle(document.head.querySelector("title")?.textContent ?? firstHeading(document));

  spellOut(document);
  const matches = selector === undefined ? [] : matching(document, selector);

  // What is hidden or struck out may be asked for by name, but is no part of what holds it.
  for (const element of document.querySelectorAll(`${HIDDEN}, ${STRUCK}`)) element.remove();
  const selected = textsOf(matches);

  removeFrame(document);
  const text = textOf(document.body);

  // "3 hours ago" changes by itself, and the instant that it stands for does not.
  for (const time of document.querySelectorAll("time[datetime], relative-time[datetime]"))
    time.textContent = time.getAttribute("datetime");

  const [article, otherArticle] = document.querySelectorAll("article");
  const isOneArticle = !otherArticle && article && textOf(article).length > text.length / 2;
  const main = textOf(document.querySelector(MAIN) ?? (isOneArticle ? article : document.body));

  // The parser drops the tag that names the language.
  const language = /<html\s[^<>]{0,2000}?\blang=["']?([a-z]{2,3}(?:-[a-z]{2}\b)?)/i.exec(html)?.[1] ?? null;

  return { title, language, text, main, price: markedPrice(document), selected, data };
}

const namesOf = (element: DomElement): string =>
  `${element.getAttribute("id") ?? ""} ${element.getAttribute("class") ?? ""}`;

/** Prices under a later heading are those of other products. */
function markedPrice(document: DomDocument): string {
  const all = [...(document.querySelector(MAIN) ?? document.body).querySelectorAll("*")];
  const start = all.findIndex(({ localName }) => localName === "h1");
  const below = start < 0 ? [] : all.slice(start + 1);
  const isPrice = (element: DomElement): boolean => PRICE_NAME.test(namesOf(element));
  const end = below.findIndex((element) => /^h[23]$/.test(element.localName) && !isPrice(element));
  const marked = (end < 0 ? below : below.slice(0, end)).filter(isPrice).slice(0, MOST_PRICES);

  const others = marked.filter((element) => OTHER_PRICE_NAME.test(namesOf(element)));
  for (const element of others) element.textContent = "";

  // A list of products has several of one class, and then no price of its own.
  const first = marked.find((element) => element.closest("body") && /\d/.test(element.textContent ?? ""));
  return textsOf(marked.filter((element) => first && namesOf(element) === namesOf(first))).join("\n");
}

function firstHeading(document: DomDocument): string | null | undefined {
  return document.querySelector("h1")?.textContent;
}

function matching(document: DomDocument, selector: string): DomElement[] {
  try {
    return [...document.querySelectorAll(selector)].slice(0, PARSE_LIMITS.scrapedRows);
  } catch {
    throw new WebError(
      phrase("That is a web page, and “{selector}” is not a CSS selector. Write it like .price or #stock.", {
        selector,
      }),
    );
  }
}

/** Matches may lie inside each other, so their texts together are capped. */
function textsOf(matches: DomElement[]): string[] {
  const texts: string[] = [];
  let length = 0;

  for (const element of matches) {
    const text = textOf(element) || cleanText(element.getAttribute("content") ?? "");

    if (text) texts.push(text);
    length += text.length;
    if (length > PARSE_LIMITS.textLength) break;
  }

  return texts;
}

/** Puts into the text what a reader sees in the layout: a button's label, and the point before raised cents. */
function spellOut(document: DomDocument): void {
  for (const input of document.querySelectorAll("input[type=submit], input[type=button]"))
    input.textContent = input.getAttribute("value");

  for (const button of document.querySelectorAll("button, input")) button.append(" ");

  for (const cents of document.querySelectorAll(CENTS)) {
    const digits = cents.textContent?.trim() ?? "";
    const followsNumber = /\d$/.test(cents.previousSibling?.textContent?.trim() ?? "");

    if (followsNumber && /^\d\d$/.test(digits)) cents.textContent = `.${digits}`;
  }
}

function removeFrame(document: DomDocument): void {
  const isPageEdge = (element: DomElement): boolean => !element.closest(`${MAIN}, article, section`);
  const isNamedFrame = (element: DomElement): boolean => FRAME_NAME.test(namesOf(element));

  const frame = [
    ...document.querySelectorAll(FRAME),
    ...[...document.querySelectorAll("header, footer")].filter(isPageEdge),
    ...[...document.querySelectorAll("[class], [id]")].filter(isNamedFrame),
  ];
  const hasMain = document.querySelector(MAIN) !== null;

  // A wrapper such as "sidebar-layout" holds the content itself.
  for (const element of frame) {
    if (!element.matches(MAIN) && !element.querySelector(hasMain ? MAIN : "h1")) element.remove();
  }
}
