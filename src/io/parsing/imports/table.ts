import { CsvError, parse } from "csv-parse/sync";
import { phrase } from "../../../base/text/t.ts";
import { checkCount } from "./limits.ts";
import { refusalAt } from "./lines.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const HEAD_LINES = 20;
const HEAD_LENGTH = 10_000;

export interface Header {
  line: number;
  delimiter: string;
  /** Lower case, letters only: "Time Added" and "time_added" are both "timeadded". */
  columns: string[];
}

export interface Row {
  line: number;
  cell: (column: string) => string;
}

/** Looks past a title or a "sep=" line above it. */
export function findHeader(text: string, required: string[]): Header | null {
  for (const [index, line] of text.slice(0, HEAD_LENGTH).split("\n", HEAD_LINES).entries()) {
    for (const delimiter of DELIMITERS) {
      // A line that starts with a bar is a table inside Markdown.
      if (line.startsWith("|")) continue;

      const columns = line.split(delimiter).map(columnName);
      const isSplit = columns.length > 1 || !/[,;\t|]/.test(line);

      if (isSplit && required.every((name) => columns.includes(name))) {
        return { line: index + 1, delimiter, columns: withNames(columns) };
      }
    }
  }

  return null;
}

/** For a table whose column names are unknown: the line above the first that has a telling cell, if any is. */
export function headerAbove(text: string, isTelling: (cell: string) => boolean): Header | null {
  const lines = text.slice(0, HEAD_LENGTH).split("\n", HEAD_LINES);

  for (const [index, line] of lines.entries()) {
    const split = DELIMITERS.map((delimiter) => ({ delimiter, cells: cellsOf(line, delimiter) }))
      .filter(({ cells }) => cells.some(isTelling))
      .sort((one, other) => other.cells.length - one.cells.length)[0];
    if (!split) continue;

    const { delimiter, cells } = split;
    const above = lines.slice(0, index).map((other) => cellsOf(other, delimiter));
    const named = above.findIndex((names) => names.filter(Boolean).length >= Math.max(2, cells.length - 1));
    const columns = above[named]?.map(columnName) ?? cells.map(() => "");

    return { line: named < 0 ? index : named + 1, delimiter, columns: withNames(columns) };
  }

  return null;
}

function cellsOf(line: string, delimiter: string): string[] {
  return line
    .replace(/"([^"]*)"/g, (_, quoted: string) => quoted.replaceAll(delimiter, "_"))
    .split(delimiter)
    .map((cell) => cell.trim());
}

/** A column with no name goes by its place. */
function withNames(columns: string[]): string[] {
  return columns.map((name, index) => name || `#${index + 1}`);
}

export function readRows(text: string, header: Header): Row[] {
  const rows: Row[] = [];
  const body = text.split("\n").slice(header.line).join("\n");
  let line = header.line + 1;

  const take = (cells: string[], { lines }: { lines: number }): null => {
    if (holdsData(cells, header)) rows.push(rowOf(cells, line, header));
    checkCount(rows.length);

    line = header.line + lines + 1;
    return null;
  };

  try {
    parse(body, {
      delimiter: header.delimiter,
      record_delimiter: "\n",
      ltrim: true,
      relax_quotes: true,
      relax_column_count: true,
      on_record: take,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;

    throw refusalAt(
      line,
      phrase("A quotation mark opens here and does not close. Close it, or export the file again."),
    );
  }

  return rows;
}

function columnName(cell: string): string {
  return cell.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** Parts that were joined into one file repeat the header. */
function holdsData(cells: string[], { columns }: Header): boolean {
  return (
    cells.some((cell) => cell.trim() !== "") && columnName(cells[columns.indexOf("url")] ?? "") !== "url"
  );
}

function rowOf(cells: string[], line: number, { columns }: Header): Row {
  if (cells.slice(columns.length).some((cell) => cell.trim() !== "")) {
    throw refusalAt(
      line,
      phrase(
        "This row has more cells than the header. Put quotation marks around any cell that holds the separator.",
      ),
    );
  }

  return { line, cell: (column) => cells[columns.indexOf(column)]?.trim() ?? "" };
}
