import { type Button, type ButtonRow, inRows } from "../../base/text/message.ts";
import { t } from "../../base/text/t.ts";

export const PAGE_SIZE = 8;

/** A page button may be older than deletions, so its page is kept within the list. */
export function pageWindow(page: number, total: number): { limit: number; offset: number } {
  const last = Math.max(0, Math.ceil(total / PAGE_SIZE) - 1);

  return { limit: PAGE_SIZE, offset: Math.min(page, last) * PAGE_SIZE };
}

interface Listing<Row> {
  shown: Row[];
  offset: number;
  total: number;
}

export function listingOf<Row>(all: Row[], page: number): Listing<Row> {
  const { offset, limit } = pageWindow(page, all.length);

  return { shown: all.slice(offset, offset + limit), offset, total: all.length };
}

/** A numbered button for each row shown, then the way to the pages around. */
export function listButtons(
  { shown, offset, total }: Listing<{ id: number }>,
  open: (text: string, id: number) => Button,
  turn: (text: string, page: number) => Button,
): ButtonRow[] {
  const page = offset / PAGE_SIZE;
  const numbers = shown.map(({ id }, index) => open(String(offset + index + 1), id));

  return [
    ...inRows(numbers, 4),
    [page > 0 && turn(t("‹ Previous"), page - 1), offset + PAGE_SIZE < total && turn(t("Next ›"), page + 1)],
  ];
}
