import { PARSE_LIMITS } from "../limits.ts";

/** As many as are read of a feed, in its own order. Some feeds list the oldest first, so both ends count where dates do not tell. */
export function newestEntries<Item>(items: Item[], dateOf: (item: Item) => number | null): Item[] {
  if (items.length <= PARSE_LIMITS.entries) return items;

  return items
    .map((item, index) => ({
      item,
      index,
      date: dateOf(item) ?? 0,
      depth: Math.min(index, items.length - 1 - index),
    }))
    .sort((one, other) => other.date - one.date || one.depth - other.depth)
    .slice(0, PARSE_LIMITS.entries)
    .sort((one, other) => one.index - other.index)
    .map(({ item }) => item);
}
