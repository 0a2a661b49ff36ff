import { Readability } from "@mozilla/readability";
import { phrase } from "../../base/text/t.ts";
import { type Article, type Page, WebError } from "../net/web.ts";
import { decodePage } from "./decode.ts";
import { type DomDocument, type DomNode, parseDocument } from "./dom.ts";
import { textOf } from "./html-text.ts";
import { PARSE_LIMITS } from "./limits.ts";
import { baseOf, webLink } from "./links.ts";
import { cleanTitle } from "./plain-text.ts";

export function readArticle(page: Page): Article {
  const html = decodePage(page);
  // Pictures, sound and archives hold this character, and text does not.
  if (html.slice(0, 1024).includes("\0")) throw noText();

  const document = parseDocument(html);
  checkDepth(document);

  // Readability takes the document apart, so this comes first.
  const canonicalUrl = canonicalOf(document, page.url);
  const article = new Readability(document, { serializer: (node: DomNode): DomNode => node }).parse();

  const text = article?.content ? textOf(article.content) : "";
  if (!/[\p{L}\p{N}]/u.test(text)) throw noText();

  return { title: cleanTitle(article?.title), text, canonicalUrl };
}

function noText(): WebError {
  return new WebError(phrase("That page has no readable text, and may need a browser or a sign-in."));
}

/** Readability's work grows much faster than the depth, so this saves waiting for the time limit. */
function checkDepth(document: DomDocument): void {
  let level = [document.body];

  for (let depth = 0; level.length > 0; depth++) {
    if (depth > PARSE_LIMITS.nestingDepth) {
      throw new WebError(phrase("That page is nested too deeply to read; open it in a browser."));
    }

    level = level.flatMap((element) => [...element.children]);
  }
}

function canonicalOf(document: DomDocument, pageUrl: string): string | null {
  const named = document.querySelector('link[rel~="canonical" i]')?.getAttribute("href");
  const link = webLink(named, baseOf(document, pageUrl));
  const own = URL.parse(pageUrl);
  if (!link || !own) return null;

  const canonical = new URL(link);
  // Some templates name the home page on every page, which would make all their stories one.
  const isHome = (url: URL): boolean => url.pathname === "/" && url.search === "";
  const siteOf = (url: URL): string => url.host.replace(/^(www|m|mobile|amp)\./, "");

  return siteOf(canonical) === siteOf(own) && (isHome(own) || !isHome(canonical)) ? link : null;
}
