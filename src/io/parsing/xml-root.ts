/** Whitespace, a declaration, a comment, or a doctype with its internal subset. */
const PROLOG_PART = /\s+|<\?[^>]*>|<!--[\s\S]*?-->|<!doctype[^[>]*(?:\[[\s\S]*?\]\s*)?>/iy;
const STRAY_OUTPUT_LENGTH = 4096;

export interface XmlRoot {
  /** Without its namespace prefix, in lower case. */
  name: string;
  prefix: string;
  /** Where its start tag begins. */
  index: number;
}

/** The first element, which tells what a document is when its name and content type do not. */
export function findRoot(text: string): XmlRoot | null {
  let index = startOf(text);

  for (PROLOG_PART.lastIndex = index; PROLOG_PART.test(text); ) index = PROLOG_PART.lastIndex;

  const [, prefix = "", name] = /^<([\w.-]+:)?([\w.-]+)/.exec(text.slice(index, index + 200)) ?? [];
  return name ? { name: name.toLowerCase(), prefix, index } : null;
}

/** A server's own warnings may be printed ahead of the declaration. */
function startOf(text: string): number {
  const opening = text.slice(0, STRAY_OUTPUT_LENGTH);
  const declaration = opening.indexOf("<?xml ");
  const before = opening.slice(0, Math.max(declaration, 0));

  return /<(!doctype|html|rss|feed|rdf:|opml)|```|^\s*[{[]/i.test(before) ? 0 : before.length;
}
