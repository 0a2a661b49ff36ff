import { LIMITS } from "../limits.ts";
import { folded } from "./words.ts";

// "#1" is a number and "page#top" is a link's fragment; neither is a tag.
const HASHTAG = /(?<=^|[\s(,;])#([\p{L}\p{M}\p{N}_-]*\p{L}[\p{L}\p{M}\p{N}_-]*)/gu;
const LINK = /\bhttps?:\/\/[^\s<>]+/i;

export function normalTag(tag: string): string {
  return folded(tag).replace(/^#/, "").replaceAll(" ", "_").slice(0, LIMITS.tagLength).toWellFormed();
}

export function tagsIn(text: string): string[] {
  return [...text.matchAll(HASHTAG)].map(([hashtag]) => normalTag(hashtag));
}

export function tagsFor(text: string, extra: string[]): string[] {
  return [...new Set([...tagsIn(text), ...extra.map(normalTag)])]
    .filter(Boolean)
    .slice(0, LIMITS.tagsPerNote);
}

export function linkIn(text: string): string | null {
  const link = LINK.exec(text)?.[0].replace(/[.,;:!?'"”’]{1,8}$/, "");
  if (!link) return null;

  // A closing bracket belongs to the link only if the link opened it.
  return link.endsWith(")") && !link.includes("(") ? link.slice(0, -1) : link;
}

export function linksIn(text: string): string[] {
  return [...new Set(text.split(/[\s<>]+/).flatMap((part) => linkIn(part) ?? []))];
}

const WITHOUT_SCHEME = /(?<=^|[\s(])(?=www\.\w|(?:[a-z\d-]{1,63}\.){1,8}(?!js\/)[a-z]{2,24}\/\w)/gi;

/** Puts https:// before "example.com/x" and "www.example.com", but not before "Node.js/Deno". */
export const withSchemes = (text: string): string => text.replace(WITHOUT_SCHEME, "https://");

/** A link with nothing but tags beside it. */
export function isBareLink(text: string): boolean {
  return LINK.test(text) && text.replace(LINK, "").replace(HASHTAG, "").trim() === "";
}

/** For a message of nothing but links and tags: the text of a note for each link. */
export function bareLinksIn(text: string): string[] {
  if (isBareLink(text)) return [text];

  const parts = text.split(/\s+/);
  const tags = parts.filter((part) => part.startsWith("#"));
  const links = parts.filter((part) => /^https?:\/\/\S/i.test(part));

  return links.length + tags.length === parts.length ? links.map((link) => [link, ...tags].join(" ")) : [];
}

/** For a short heading and then several links, perhaps bulleted: a note's text for each link, under that heading. */
export function linksUnderHeading(text: string): { heading: string; texts: string[] } | null {
  const plain = text.replace(/^ *(?:[-*•]|\d+[.)]) +(?=https?:)/gim, "");
  const start = Math.max(0, plain.search(LINK));
  const heading = plain.slice(0, start).trim();
  const links = /^.{1,100}$/.test(heading) ? bareLinksIn(plain.slice(start).trim()) : [];

  return links.length > 1 ? { heading, texts: links.map((link) => `${heading}\n${link}`) } : null;
}

/** A note as it reads: its page's title and summary, then what was saved. */
export function wordsOf(note: { title: string | null; summary: string | null; text: string }): string {
  const { title, summary, text } = note;

  return [title !== text && title, summary, text].filter(Boolean).join("\n");
}
