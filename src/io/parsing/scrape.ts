import type { Page, ScrapeRequest } from "../net/web.ts";
import { decodePage } from "./decode.ts";
import { type DomElement, parseDocument } from "./dom.ts";
import { PARSE_LIMITS } from "./limits.ts";
import { cleanText } from "./plain-text.ts";

type Row = Record<string, string | null>;

export function scrape({ page, requests }: { page: Page; requests: ScrapeRequest[] }): Row[][] {
  const document = parseDocument(decodePage(page));

  return requests.map(({ rows, fields }) =>
    [...document.querySelectorAll(rows)]
      .slice(0, PARSE_LIMITS.scrapedRows)
      .map((row) => readRow(row, fields)),
  );
}

function readRow(row: DomElement, fields: ScrapeRequest["fields"]): Row {
  const values = Object.entries(fields).map(([name, { selector, attribute }]) => {
    const element = row.querySelector(selector);
    const value = attribute ? element?.getAttribute(attribute) : element?.textContent?.replace(/\s+/g, " ");

    return [name, typeof value === "string" ? cleanText(value) : null];
  });

  return Object.fromEntries(values);
}
