import { phrase } from "../../../base/text/t.ts";
import { addAnchor, attribute, noteOpenLists, ownText, type Tag, tagsOf } from "./anchors.ts";
import { type Folder, folderOf, TOP } from "./browser-folders.ts";
import type { Library } from "./library.ts";
import { emptyLibrary } from "./links.ts";

export function isBookmarks(head: string): boolean {
  return /<!doctype\s+netscape-bookmark|<dt>\s*<(?:a|h3)\s[^<>]*\badd_date\s*=/i.test(head);
}

export function readBookmarks(html: string, zone: string): Library {
  const library = emptyLibrary(phrase("Browser bookmarks"));
  const tags = tagsOf(html, "a, h3, dl, dd");
  const folders = new Map<Tag | null | undefined, Folder>();
  const around = (tag: Tag): Folder => folders.get(tag.parentElement?.closest("dl")) ?? TOP;

  // A heading names the list that follows it.
  let heading: Tag | null = null;

  for (const [index, tag] of tags.entries()) {
    if (tag.nodeName === "H3") heading = tag;

    if (tag.nodeName === "DL") {
      folders.set(tag, heading ? folderOf(heading, around(tag)) : around(tag));
      heading = null;
    }

    if (tag.nodeName === "A") {
      const folder = around(tag);
      const next = tags[index + 1];

      addAnchor(library, tag, zone, {
        text: next?.nodeName === "DD" ? ownText(next) : "",
        tags: folder.tags,
        read: !folder.isReadingList && attribute(tag, "toread") !== "1",
      });
    }
  }

  noteOpenLists(library, html);
  return library;
}
