import { type DomNode, parseFragment } from "./dom.ts";
import { PARSE_LIMITS } from "./limits.ts";
import { cleanText, cleanTitle } from "./plain-text.ts";

const ELEMENT_NODE = 1;
const TEXT_NODE = 3;

const UNSEEN = /^(script|style|noscript|template|svg|iframe|object|video|audio|select|title)$/;
const PARAGRAPHS =
  /^(p|h[1-6]|div|section|article|header|footer|aside|blockquote|pre|[uod]l|table|figure|hr)$/;
const LINES = /^(li|dt|dd|tr|caption|figcaption|summary|address)$/;

const MARKUP = /<\/[a-z][a-z\d]*\s*>|<(br|hr)\s*\/?>|<(img|a)\s+[a-z-]+=/i;

/** Markup beyond this much cannot add to a text that is clipped anyway, short of inlined images. */
const MAX_MARKUP = PARSE_LIMITS.textLength * 20;

export function htmlToText(html: string): string {
  return textOf(parseFragment(html.slice(0, MAX_MARKUP)).body);
}

/** Only whole references, so that the `&copy=1` of an address is left alone. */
export function decodeEntities(text: string): string {
  return text.replace(/&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi, (reference) => {
    if (reference === "&amp;") return "&";

    const decoded = parseFragment(reference).body.textContent ?? reference;
    return decoded.length > 2 ? reference : decoded;
  });
}

/** As a reader sees it: a blank line between paragraphs, a line for each list item, code as it is laid out. */
export function textOf(root: DomNode): string {
  const parts: string[] = [];
  let breaks = 0;
  let gap = "";
  let bullet = "";
  let preformatted = 0;

  function write(text: string): void {
    parts.push(breaks > 0 ? "\n".repeat(breaks) : gap, bullet, text);
    [breaks, gap, bullet] = [0, "", ""];
  }

  function writeWords(text: string): void {
    const words = text.replace(/\s+/g, " ");

    if (words.startsWith(" ")) gap = " ";
    if (words.trim() !== "") write(words.trim());
    if (words.endsWith(" ")) gap = " ";
  }

  function passEdge(tag: string, isStart: boolean): void {
    if (PARAGRAPHS.test(tag) && !bullet) breaks = 2;
    if (LINES.test(tag)) breaks = Math.max(breaks, 1);
    if (tag === "br" && isStart) breaks += 1;
    if (tag === "td" || tag === "th") gap = " ";
    if (tag === "li") bullet = isStart ? "• " : "";
    if (tag === "pre") preformatted += isStart ? 1 : -1;
  }

  // A stack rather than recursion, as markup may nest without limit. A string is the end of that tag.
  const pending: (DomNode | string)[] = [root];

  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (typeof node === "string") {
      passEdge(node, false);
    } else if (node.nodeType === TEXT_NODE) {
      (preformatted > 0 ? write : writeWords)(node.textContent ?? "");
    } else if (node.nodeType === ELEMENT_NODE) {
      const tag = node.nodeName.toLowerCase();
      if (UNSEEN.test(tag)) continue;

      passEdge(tag, true);
      pending.push(tag);
      for (const child of [...node.childNodes].reverse()) pending.push(child);
    }
  }

  return cleanText(parts.join(""));
}

/** For a title that does not say whether it is HTML. `Vec<T>` and "the <dialog> element" are not. */
export function looseTitle(text: string | undefined = ""): string | null {
  return cleanTitle(MARKUP.test(text) ? htmlToText(text) : decodeEntities(text));
}

/** Likewise for a description, whose line breaks count if it is plain. */
export function looseText(text: string | undefined = ""): string {
  return MARKUP.test(text) || /<(p|li|div)[\s>]/i.test(text)
    ? htmlToText(text)
    : cleanText(decodeEntities(text));
}
