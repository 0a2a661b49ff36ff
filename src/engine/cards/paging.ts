import { type Button, type ButtonRow, inRows } from "../../base/text/message.ts";
import { t } from "../../base/text/t.ts";

export const PAGE_SIZE = 8;

/** A page button may be older than deletions, so its page is kept within the list. */
export function pageWindow(page: number, total: number): { limit: number; offset: number } {
  const last = Math.max(0, Math.ceil(total / PAGE_SIZE) - 1);

  return { limit: PAGE_SIZE, offset: Math.min(page, last) * PAGE_SIZE };
}

/** A numbered button for each row shown, then the way to the pages around. */
export function listButtons(
  list: { ids: number[]; offset: number; total: number },
  open: (text: string, id: number) => Button,
  turn: (text: string, page: number) => Button,
): ButtonRow[] {
  const { ids, offset, total } = list;
  const page = offset / PAGE_SIZE;

  return [
    ...inRows(
      ids.map((id, index) => open(String(offset + index + 1), id)),
      4,
    ),
    [page > 0 && turn(t("‹ Previous"), page - 1), offset + PAGE_SIZE < total && turn(t("Next ›"), page + 1)],
  ];
}
