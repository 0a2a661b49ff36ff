import { phrase } from "../../../base/text/t.ts";
import { folded } from "../../../base/text/words.ts";
import type { DomElement } from "../dom.ts";
import { addAnchor, attribute, noteOpenLists, ownText, tagsOf } from "./anchors.ts";
import type { Library } from "./library.ts";
import { emptyLibrary } from "./library.ts";

// Safari marks none of its own folders, and the others mark only some, so these go by name.
const ROOTS = new Set(
  [
    "bookmarks, bookmarks bar, bookmarks menu, bookmarks toolbar, other bookmarks, mobile bookmarks",
    "unsorted bookmarks, favorites, favourites, favorites bar, favourites bar, other favorites",
    "other favourites, mobile favorites, tab group favorites, tab group favourites",
    "favoris, menu signets, barre de signets, autres favoris, favoris sur mobile, autres marque-pages",
    "favoriten, lesezeichenmenü, lesezeichen-menü, lesezeichenleiste, weitere lesezeichen, mobile lesezeichen",
    "favoritos, menú marcadores, menú de marcadores, otros marcadores, marcadores del móvil, outros favoritos",
    "preferiti, menu segnalibri, altri preferiti, favorieten, bladwijzermenu",
    "избранное, меню закладок, другие закладки, お気に入り, ブックマークメニュー, 个人收藏, 书签菜单",
  ].flatMap((names) => names.split(", ")),
);

const READING_LIST =
  /^(?:reading ?list|read(?: it)? later|liste de lecture|leseliste|lista de (?:lectura|leitura)|elenco lettura|leeslijst|список для чтения|リーディングリスト|阅读列表)$/;

interface Folder {
  tags: string[];
  isReadingList: boolean;
  isTop: boolean;
}

const TOP: Folder = { tags: [], isReadingList: false, isTop: true };

export function isBookmarks(head: string): boolean {
  return /<!doctype\s+netscape-bookmark|<dt>\s*<(?:a|h3)\s[^<>]*\badd_date\s*=/i.test(head);
}

export function readBookmarks(html: string, zone: string): Library {
  const library = emptyLibrary(phrase("Browser bookmarks"));
  const tags = tagsOf(html, "a, h3, dl, dd");
  const folders = new Map<DomElement | null | undefined, Folder>();
  const around = (tag: DomElement): Folder => folders.get(tag.parentElement?.closest("dl")) ?? TOP;

  // A heading names the list that follows it.
  let heading: DomElement | null = null;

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

function folderOf(heading: DomElement, parent: Folder): Folder {
  const name = ownText(heading);

  if (attribute(heading, "id") === "com.apple.ReadingList" || READING_LIST.test(folded(name))) {
    return { tags: parent.tags, isReadingList: true, isTop: false };
  }

  const isRoot =
    attribute(heading, "personal_toolbar_folder") === "true" ||
    attribute(heading, "unfiled_bookmarks_folder") === "true" ||
    (parent.isTop && ROOTS.has(folded(name)));

  return { ...parent, tags: isRoot ? parent.tags : [...parent.tags, name], isTop: false };
}
