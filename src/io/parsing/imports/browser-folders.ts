import { folded } from "../../../base/text/words.ts";
import { attribute, ownText, type Tag } from "./anchors.ts";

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

export interface Folder {
  tags: string[];
  isReadingList: boolean;
  isTop: boolean;
}

export const TOP: Folder = { tags: [], isReadingList: false, isTop: true };

export function folderOf(heading: Tag, parent: Folder): Folder {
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
