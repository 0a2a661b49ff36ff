import { phrase } from "../../../base/text/t.ts";
import type { TimeContext } from "../../../time/context.ts";
import { savedDate } from "./dates.ts";
import type { Library } from "./library.ts";
import { emptyLibrary } from "./library.ts";
import { LINK_LIST } from "./link-list.ts";
import { addLink, label, tagsInCell } from "./links.ts";
import { findHeader, type Header, headerAbove, type Row, readRows } from "./table.ts";

/** What apps and people call each column, the likeliest first. */
const COLUMNS = {
  url: ["url", "link", "href", "uri", "address", "webaddress", "website", "originalurl", "source"],
  title: ["title", "name", "pagetitle", "headline", "titel", "titre", "título"],
  text: ["note", "notes", "comment", "comments", "description", "excerpt", "summary", "highlights"],
  tags: ["tags", "tag", "labels", "documenttags", "keywords"],
  folder: ["folder", "category", "collection"],
  date: ["created", "createdat", "date", "added", "dateadded", "addedat", "saved", "savedat", "saveddate"],
};

const SURE_COLUMNS = ["url", "link", "website"];
const KNOWN = new Set([...Object.values(COLUMNS).flat(), "id", "cover", "favorite"]);
const ADDRESS = /^(?:https?:\/\/|www\.)\S+$/i;
const BARE_ADDRESS = /^(?:[a-z\d-]+\.)+[a-z]{2,}(?:\/\S*)?$/i;

/** Any table with a column of web addresses. Null if it has none. */
export function readLinkTable(text: string, context: TimeContext): Library | null {
  // A column called "address" or "source" is mostly about something else.
  const names = /https?:\/\/|www\./i.test(text) ? COLUMNS.url : SURE_COLUMNS;
  const header =
    names.map((name) => findHeader(text, [name])).find(Boolean) ??
    headerAbove(text, (cell) => ADDRESS.test(cell));

  // A password manager's export lists addresses too, and its notes may hold secrets.
  if (!header || header.columns.some((column) => /passw/.test(column))) return null;

  const rows = readRows(text, header);
  const urlColumn = addressColumn(rows, header);
  if (!urlColumn) return null;

  const library = emptyLibrary(LINK_LIST);
  const others = header.columns.filter(
    (column) => column !== urlColumn && !KNOWN.has(column) && rows.some(({ cell }) => cell(column) !== ""),
  );
  const titleColumn = COLUMNS.title.find((name) => header.columns.includes(name)) ?? others.shift() ?? "";

  for (const { line, cell } of rows) {
    const cells = (names: string[]): string[] => names.map(cell).filter(Boolean);
    const [url, title] = [cell(urlColumn), cell(titleColumn)];
    const { savedAt, remark } = savedDate(cells(COLUMNS.date)[0] ?? "", context);

    const link = {
      url: BARE_ADDRESS.test(url) ? `https://${url}` : url,
      title,
      // Whatever else the row says is kept as words, so that search finds it.
      text: cells([...COLUMNS.text, ...others]).join("\n"),
      tags: [...cells(COLUMNS.folder).flatMap(foldersIn), ...cells(COLUMNS.tags).flatMap(tagsInCell)],
      savedAt,
    };

    addLink(library, link, phrase("Line {line}", { line }));
    if (remark) library.toCheck.push({ what: label(title || url), why: remark });
  }

  return library;
}

/** A column that is named for addresses needs only one. Any other must be mostly addresses. */
function addressColumn(rows: Row[], { columns }: Header): string | undefined {
  const count = (column: string, form: RegExp): number =>
    rows.filter(({ cell }) => form.test(cell(column))).length;

  return (
    COLUMNS.url.find((name) => count(name, ADDRESS) > 0) ??
    columns.find((column) => count(column, ADDRESS) > rows.length / 2) ??
    SURE_COLUMNS.find((name) => count(name, BARE_ADDRESS) > rows.length / 2)
  );
}

/** Raindrop writes a path, and "Unsorted" for no folder. */
function foldersIn(cell: string): string[] {
  return cell === "Unsorted" ? [] : cell.split("/");
}
