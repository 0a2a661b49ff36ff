import { htmlToText, looseText, looseTitle } from "../html-text.ts";
import { webLink } from "../links.ts";
import { cleanText, cleanTitle } from "../plain-text.ts";

/** An element as xml2js, the parser inside rss-parser, gives it. */
export interface XmlElement {
  "#name"?: string;
  /** Attributes. */
  $?: Record<string, string | undefined>;
  /** Its own text. */
  _?: string;
  /** Elements and runs of text, in order. */
  $$?: XmlElement[];
}

const TEXT_RUN = "__text__";

/** In the order of the names, so the first is the one preferred. */
export function childrenOf(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return names.flatMap((name) => parent?.$$?.filter((child) => child["#name"] === name) ?? []);
}

/** The first of those children that gives a value. */
export function firstOf<Value>(
  parent: XmlElement,
  names: string[],
  read: (child: XmlElement) => Value | null,
): Value | null {
  for (const child of childrenOf(parent, ...names)) {
    const value = read(child);
    if (value !== null && value !== "") return value;
  }

  return null;
}

export function baseWithin(element: XmlElement, outer: string | null): string | null {
  return webLink(element.$?.["xml:base"], outer) ?? outer;
}

export function titleIn(element: XmlElement): string | null {
  const isDeclared = element.$?.type !== undefined || hasElements(element);

  return isDeclared ? cleanTitle(textIn(element)) : looseTitle(element._);
}

export function textIn(element: XmlElement): string {
  const { type = "", mode } = element.$ ?? {};
  const own = mode === "base64" ? Buffer.from(element._ ?? "", "base64").toString() : (element._ ?? "");

  if (hasElements(element)) return htmlToText(markupOf(element));
  if (/html/i.test(type)) return htmlToText(own);
  if (/^(text|plain)/i.test(type)) return cleanText(own);

  // Any other media type is Base64 data.
  return type.includes("/") ? "" : looseText(own);
}

function hasElements(element: XmlElement): boolean {
  return element.$$?.some((child) => child["#name"] !== TEXT_RUN) ?? false;
}

function markupOf(element: XmlElement): string {
  const parts = element.$$?.map((child) => {
    const tag = child["#name"]?.replace(/^.*:/, "");
    if (tag === TEXT_RUN) return child._?.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

    return tag === "br" ? "<br>" : `<${tag}>${markupOf(child)}</${tag}>`;
  });

  return parts?.join("") ?? "";
}
