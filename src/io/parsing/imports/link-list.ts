import { phrase } from "../../../base/text/t.ts";
import { linkIn } from "../../../base/text/tags.ts";
import type { Library } from "./library.ts";
import { emptyLibrary } from "./library.ts";
import { addLink, label } from "./links.ts";

export const LINK_LIST = phrase("List of links");

// More words than this beside an address are prose, not a title.
const LONGEST_TITLE = 300;
const BULLET = /^\s*(?:[-*•]|\d+[.)])\s+/;
const BARE_ADDRESS = /^www\.\S+$/i;
const SEPARATORS = /^[\s|:,;<>"[\]()–—-]+|(?:[\s|:,;<>"[\]–—-]|\(\s*\))+$/g;

/** At least half of its lines hold an address, with at most a title beside it. */
export function isLinkList(head: string): boolean {
  const lines = head.split("\n").filter((line) => line.trim() !== "" && !line.startsWith("#"));
  const listed = lines.filter((line) => linksOn(line).length > 0);

  return listed.length > 0 && listed.length >= lines.length / 2;
}

export function readLinkList(text: string): Library {
  const library = emptyLibrary(LINK_LIST);

  for (const line of text.split("\n").filter((line) => line.trim() !== "")) {
    const links = linksOn(line);

    for (const link of links) addLink(library, link);
    if (links.length === 0) library.leftOut.push({ what: label(line), why: phrase("It is not a link.") });
  }

  return library;
}

function linksOn(line: string): { url: string; title: string }[] {
  const entry = line.replace(BULLET, "").trim();
  if (BARE_ADDRESS.test(entry)) return [{ url: `https://${entry}`, title: "" }];

  const urls: string[] = [];
  const words = entry.replace(/https?:\/\/[^\s<>"]+?(?=$|[\s<>"]|[,;]https?:)/gi, (written) => {
    const url = linkIn(written) ?? written;

    urls.push(url);
    return written.slice(url.length);
  });
  if (words.length > LONGEST_TITLE) return [];

  return urls.map((url) => ({ url, title: words.replace(SEPARATORS, "") }));
}
