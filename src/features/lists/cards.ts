import { desc, isNotNull } from "drizzle-orm";
import { LIMITS } from "../../base/limits.ts";
import { type Button, inRows, type Message, message } from "../../base/text/message.ts";
import { bold, dotted, italic, lines, paragraphs, type Rich, rich, struck } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import { capitalised, clip, oneLine } from "../../base/text/words.ts";
import { changes, type List, lists } from "../../db/tables.ts";
import { groupsWith, memberName } from "../../engine/access/members.ts";
import { outcomeLine, undoButton } from "../../engine/cards/outcome.ts";
import { listButtons, listingOf } from "../../engine/cards/paging.ts";
import type { Change, StoredChange } from "../../engine/changes/change.ts";
import { changesOf } from "../../engine/changes/items.ts";
import type { Scope } from "../../engine/scope.ts";
import * as actions from "./actions.ts";
import { listChangeWords, namesOf, standing } from "./describe.ts";
import { LIVE, type ListHit } from "./find.ts";

// A page of the longest items fits one message, with room for the lines around it.
const PER_PAGE = 20;
const MOST_HITS = 8;

const about = ({ id }: List, card: Message): Message => ({ ...card, about: { kind: "list", id } });

const heading = (list: List): Rich => dotted(rich("📋 ", bold(list.name)), standing(list));

/** The list's newest change, unless that is undone. */
function lastChange(scope: Scope, { id }: List): StoredChange | undefined {
  const change = scope.rows(changes).first(changesOf("list", id), desc(changes.id));

  return change?.undoneAt === null ? change : undefined;
}

/** The list itself, which is also the receipt of its last change. A ticked item keeps its place, so no button moves. */
export function listCard(scope: Scope, list: List, wanted = 0): Message {
  const { id, entries } = list;
  const last = Math.max(0, Math.ceil(entries.length / PER_PAGE) - 1);
  const page = Math.max(0, Math.min(wanted, last));
  const shown = entries.slice(page * PER_PAGE, (page + 1) * PER_PAGE);
  const change = lastChange(scope, list);
  const by = scope.workspace.isGroup && change?.userId && memberName(scope, change.userId);
  // Someone who starts "the shopping list" in their own chat may think that the family sees it.
  const { isGroup, chatId } = scope.workspace;
  const mayMislead = change && !change.after && !isGroup && groupsWith(scope.core, chatId).length > 0;

  const text = paragraphs(
    lines(
      dotted(heading(list), last > 0 && t("page {page} of {pages}", { page: page + 1, pages: last + 1 })),
      ...shown.map(({ text, done }) => (done ? rich("☑ ", struck(text)) : `☐ ${text}`)),
    ),
    lines(
      change?.after && italic(dotted(clip(capitalised(listChangeWords(change)), 300), by || null).text),
      mayMislead && italic(t("Only you see this list. To change a group’s list, write in that group.")),
      italic(t("Reply to this message to add items.")),
    ),
  );
  const ticks = shown.map((entry) =>
    actions.tickEntry.button(
      `${entry.done ? "☑" : "☐"} ${oneLine(entry.text, 22)}`,
      id,
      entry.id,
      !entry.done,
    ),
  );
  const turn = (label: string, to: number): Button => actions.turnList.button(label, id, to);

  const card = message(
    text,
    ...inRows(ticks, 2),
    [
      page > 1 && turn("«", 0),
      page > 0 && turn(t("‹ Previous"), page - 1),
      page < last && turn(t("Next ›"), page + 1),
      page < last - 1 && turn("»", last),
    ],
    [
      entries.some(({ done }) => done) && actions.clearTicked.button(t("Clear ticked"), id),
      change && actions.undoOnList.button(t("Undo"), change.id),
    ],
  );

  return { ...about(list, card), isLive: true };
}

/** What a message says once it no longer shows the list. It has no items, so it cannot mislead. */
export function formerCopy(list: List): Message {
  const name = bold(list.name);

  return about(
    list,
    list.deletedAt === null
      ? message(t.rich("📋 {name} has moved to another message.", { name }), [
          actions.openList.button(t("Show it here"), list.id),
        ])
      : message(t.rich("🗑 Deleted: {title}", { title: name }), [
          actions.bringBackList.button(t("Restore"), list.id),
        ]),
  );
}

/** A list that is in the chat already stays where it is, and the receipt is short. */
export function listReceipt(scope: Scope, change: Change<"list">): Message {
  const { item: list, outcome, changeId } = change;
  if (list.deletedAt !== null) return message(outcomeLine(change, bold(list.name)), [undoButton(change)]);
  if (list.messageId === null && outcome !== "unchanged") return listCard(scope, list);

  const stored = changeId === null ? undefined : scope.rows(changes).get(changeId);
  const what = stored
    ? `✅ ${capitalised(listChangeWords(stored))}`
    : outcome === "undone"
      ? t("↩️ Undone")
      : t("✅ The list is like that already.");

  return about(
    list,
    message(lines(what, heading(list)), [
      actions.openList.button(t("Show list"), list.id),
      undoButton(change),
    ]),
  );
}

export const hasDeletedLists = (scope: Scope): boolean =>
  scope.rows(lists).count(isNotNull(lists.deletedAt)) > 0;

/** All the chat's lists, or those in the trash. */
export function listsCard(scope: Scope, inTrash: boolean, page: number): Message {
  const rows = scope.rows(lists);
  const ids = inTrash ? rows.ids(isNotNull(lists.deletedAt)).reverse() : rows.ids(LIVE);
  if (ids.length === 0)
    return message(
      inTrash
        ? t("No list is in the trash.")
        : t("No lists yet. Try “add oats and rice to the shopping list”, or /list packing."),
    );

  const { shown: onPage, offset, total } = listingOf(ids, page);
  const shown = onPage.flatMap((id) => rows.get(id) ?? []);
  const text = paragraphs(
    lines(
      inTrash ? t("🗑 Deleted lists ({total})", { total }) : t("📋 Lists ({total})", { total }),
      ...shown.map((list, index) => dotted(rich(`${offset + index + 1}. `, bold(list.name)), standing(list))),
    ),
    inTrash &&
      italic(
        t("Each goes for good at 03:00, once it has been here for {days} days.", { days: LIMITS.trashDays }),
      ),
  );
  const open = (number: string, id: number): Button =>
    inTrash
      ? actions.bringBackList.button(t("Restore {number}", { number }), id)
      : actions.openList.button(number, id);

  return message(
    text,
    ...listButtons({ shown, offset, total }, open, (label, to) =>
      actions.listsPage.button(label, inTrash, to),
    ),
  );
}

/** Puts what a search found on lists below its other results, if it has any. */
export function withListHits(others: Message | null, hits: ListHit[]): Message {
  const shown = hits.slice(0, MOST_HITS);
  const found = shown.map(({ list, entries }) => {
    const marked = entries.map(({ text, done }) => ({ text: `${done ? "☑" : "☐"} ${text}` }));

    return dotted(rich("📋 ", bold(oneLine(list.name, 30))), clip(namesOf(marked), 80) || standing(list));
  });
  const more = hits.length - shown.length;
  const buttons = shown.map(({ list }) => actions.openList.button(`📋 ${oneLine(list.name, 20)}`, list.id));

  return {
    ...others,
    ...message(
      paragraphs(others, lines(...found, more > 0 && t("And {more} more in /lists.", { more }))),
      ...(others?.buttons ?? []),
      ...inRows(buttons, 2),
    ),
  };
}
