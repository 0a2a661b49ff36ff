import { parseHTML } from "linkedom";
import { wordingOf } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import type { DomElement, DomNode } from "../dom.ts";
import { readDate } from "./dates.ts";
import type { Library } from "./library.ts";
import { checkCount } from "./limits.ts";
import { lineAt, refusalAt } from "./lines.ts";
import { addLink, isWebAddress, type Link, label } from "./links.ts";

const STARTS_NEXT_ITEM = new Set(["DT", "DD", "DL", "LI", "H3", "HR"]);

/** In the order of the file. */
export function tagsOf(html: string, selector: string): DomElement[] {
  checkCount(html.match(/<a\s/gi)?.length ?? 0);

  const cut = html.lastIndexOf("<");
  if (/^<a\s/i.test(html.slice(cut))) {
    throw refusalAt(lineAt(html, cut), phrase("The file ends in the middle of a link. Export it again."));
  }

  return [...parseHTML(html).document.querySelectorAll(selector)];
}

export function attribute(tag: DomElement, name: string): string {
  return [...tag.attributes].find((found) => found.name.toLowerCase() === name)?.value ?? "";
}

/** These files leave tags open, so a tag may seem to hold the items that follow it. */
export function ownText(tag: DomNode): string {
  let text = "";

  for (const child of tag.childNodes) {
    if (STARTS_NEXT_ITEM.has(child.nodeName)) break;

    if (child.nodeName === "#text") text += child.textContent;
    else text += /^(?:BR|P)$/.test(child.nodeName) ? `\n${ownText(child)}` : ownText(child);
  }

  return text;
}

/** Nobody writes these dates by hand, so an odd one is reported and does not cost the whole file. */
export function addAnchor(library: Library, anchor: DomElement, zone: string, more: Partial<Link>): void {
  const url = attribute(anchor, "href").trim();
  const title = ownText(anchor);
  const tags = [...(more.tags ?? []), ...attribute(anchor, "tags").split(/[,|]/)];
  let savedAt: number | null = null;

  try {
    savedAt = readDate(attribute(anchor, "add_date") || attribute(anchor, "time_added"), zone);
  } catch (error) {
    if (isWebAddress(url)) {
      library.leftOut.push({
        what: phrase("The date of {link}", { link: label(title) || label(url) }),
        why: wordingOf(error),
      });
    }
  }

  addLink(library, { ...more, url, title, tags, savedAt });
}

/** Some apps never close their lists, so this is no proof of damage. */
export function noteOpenLists(library: Library, html: string): void {
  const opened = html.match(/<[dou]l[\s>]/gi)?.length ?? 0;
  const closed = html.match(/<\/[dou]l[\s>]/gi)?.length ?? 0;

  if (opened > closed) {
    library.leftOut.push({
      what: phrase("Anything after the last link"),
      why: phrase("The file seems to be cut short. If links are missing, export it again."),
    });
  }
}
