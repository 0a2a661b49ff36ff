import type { DomDocument, DomElement } from "../dom.ts";
import { PARSE_LIMITS } from "../limits.ts";

type Thing = Record<string, unknown>;

const LONGEST = 5 * PARSE_LIMITS.textLength;
const LONGEST_VALUE = 200;

/** JSON-LD as it stands, microdata in the same shape, and last one object of the `<meta property>` tags. */
export function structuredData(document: DomDocument): unknown[] {
  let length = 0;

  return [...jsonLd(document), ...microdata(document), properties(document)].filter((thing) => {
    const own = JSON.stringify(thing).length;
    if (length + own > LONGEST) return false;

    length += own;
    return true;
  });
}

function jsonLd(document: DomDocument): unknown[] {
  return [...document.querySelectorAll('script[type*="ld+json" i]')].flatMap(({ textContent }) => {
    // Templates leave line breaks inside strings, and wrap the whole in a comment or CDATA.
    const source = (textContent ?? "").replace(/\s+/g, " ").replace(/^ ?(?:\/\/|\/\*)? ?<!\[CDATA\[/, "");
    const start = source.search(/[[{]/);
    const whole = source.replace(/(?:\/\/|\/\*)? ?\]\]>.{0,4}$/, "");

    try {
      return [JSON.parse(whole.slice(start, Math.max(whole.lastIndexOf("}"), whole.lastIndexOf("]")) + 1))];
    } catch {
      return [];
    }
  });
}

function microdata(document: DomDocument): Thing[] {
  const things = new Map<DomElement | null, Thing>();
  const tops: Thing[] = [];

  function thingOf(scope: DomElement | null): Thing {
    const known = things.get(scope);
    if (known) return known;

    const thing = { "@type": scope?.getAttribute("itemtype") };
    things.set(scope, thing);
    if (!scope?.getAttribute("itemprop") || !scope.parentElement?.closest("[itemscope]")) tops.push(thing);

    return thing;
  }

  for (const element of [...document.querySelectorAll("[itemprop]")].slice(0, PARSE_LIMITS.scrapedRows)) {
    const owner = thingOf(element.parentElement?.closest("[itemscope]") ?? null);
    const value = element.matches("[itemscope]") ? thingOf(element) : statedIn(element);

    for (const name of element.getAttribute("itemprop")?.match(/\w+/g)?.slice(0, 1) ?? [])
      owner[name] = Object.hasOwn(owner, name) ? [owner[name], value].flat() : value;
  }

  return tops;
}

function statedIn(element: DomElement): string {
  const stated = ["content", "href", "value"].map((name) => element.getAttribute(name)).find(Boolean);

  return (stated ?? element.textContent ?? "").trim().slice(0, LONGEST_VALUE).toWellFormed();
}

function properties(document: DomDocument): Thing {
  const tags = [...document.querySelectorAll('meta[property], meta[name*=":"]')];

  // Of two with one name, the first counts.
  return Object.fromEntries(
    tags.reverse().map((tag) => [tag.getAttribute("property") ?? tag.getAttribute("name"), statedIn(tag)]),
  );
}
