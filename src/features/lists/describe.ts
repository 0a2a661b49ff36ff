import { t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import type { Entry } from "../../db/shapes/entries.ts";
import type { List } from "../../db/tables.ts";
import type { StoredChange } from "../../engine/changes/change.ts";
import { touchedBy } from "./entries.ts";

const MOST_NAMED = 6;

export function namesOf(entries: Pick<Entry, "text">[]): string {
  const items = entries.slice(0, MOST_NAMED).map(({ text }) => oneLine(text, 30));
  const more = entries.length - items.length;

  return more > 0 ? t("{items} and {more} more", { items: items.join(", "), more }) : items.join(", ");
}

export function standing({ entries }: Pick<List, "entries">): string {
  const total = entries.length;
  const left = entries.filter(({ done }) => !done).length;

  if (total === 0) return t("empty");
  if (left === 0) return t("all ticked");

  return left === total
    ? t("{total, plural, one {# item} other {# items}}", { total })
    : t("{left} of {total} left", { left, total });
}

/** "added oats, rice · unticked milk". */
export function listChangeWords(change: StoredChange): string {
  const { before, after } = change;
  if (!after) return t("new list");
  if ("deletedAt" in after) return after.deletedAt ? t("deleted") : t("restored");

  const { was, now } = touchedBy(change);
  const old = new Map(was.map((entry) => [entry.id, entry]));
  const kept = new Set(now.map(({ id }) => id));
  const deeds = {
    added: now.filter(({ id }) => !old.has(id)),
    ticked: now.filter(({ id, done }) => done && old.has(id)),
    back: now.filter(({ id, done }) => !done && old.get(id)?.done),
    cleared: was.filter(({ id, done }) => done && !kept.has(id)),
    removed: was.filter(({ id, done }) => !done && !kept.has(id)),
  };
  const amounts = now.flatMap(({ id, text, done }) => {
    const from = old.get(id);
    return from && !from.done && !done ? { text: `${from.text} → ${text}` } : [];
  });

  const done = Object.entries(deeds).map(
    ([deed, entries]) =>
      entries.length > 0 &&
      t(
        "{deed, select, added {added {items}} ticked {ticked {items}} back {put back {items}} cleared {cleared {items}} other {removed {items}}}",
        { deed, items: namesOf(entries) },
      ),
  );
  const renamed = typeof before.name === "string" && t("renamed from {name}", { name: before.name });

  return [renamed, ...done, amounts.length > 0 && t("changed {items}", { items: namesOf(amounts) })]
    .filter(Boolean)
    .join(" · ");
}
