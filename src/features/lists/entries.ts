// What an edit makes of a list's items. A change keeps only those that it touched, so that it is small, and so that
// it can be undone whatever others have done to the rest of the list since.
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { phrase } from "../../base/text/t.ts";
import { folded } from "../../base/text/words.ts";
import { type Entry, entriesSchema } from "../../db/shapes/entries.ts";
import type { List } from "../../db/tables.ts";
import type { StoredChange } from "../../engine/changes/change.ts";
import { CHANGED_SINCE } from "../../engine/changes/undo.ts";
import { entryFinder, onlyEntry } from "../../language/entries.ts";
import { entryKey, mergedEntry } from "../../language/index.ts";
import type { ListEdit } from "../../language/list-words.ts";

export const LIST_IS_FULL = phrase(
  "A list holds at most {most} items, so nothing is added. Clear some, then try again.",
  { most: LIMITS.listItems },
);

type Pointing = "tick" | "untick" | "remove";

/** An item may also be given by its id. */
export type EntriesEdit = Omit<ListEdit, Pointing> & {
  [Action in Pointing]?: (string | number)[] | undefined;
};

type Contents = Pick<List, "entries" | "lastEntryId">;

export function edited(list: Contents & { name: string }, edit: EntriesEdit): Contents {
  const find = entryFinder(list.entries);
  const idsOf = (action: Pointing): Set<number> => {
    const named = (edit[action] ?? []).map((each) => {
      const found = typeof each === "string" ? find(each) : list.entries.filter(({ id }) => id === each);
      // "Tick milk" is not about the oat milk that is ticked already.
      const waiting = found.filter(({ done }) => action === "remove" || done === (action === "untick"));

      return onlyEntry(waiting.length > 0 ? waiting : found, String(each), list.name);
    });

    return new Set((edit.all === action ? list.entries : named).map(({ id }) => id));
  };
  const [ticked, unticked, removed] = [idsOf("tick"), idsOf("untick"), idsOf("remove")];

  const kept = list.entries
    .map((entry) => ({ ...entry, done: ticked.has(entry.id) || (entry.done && !unticked.has(entry.id)) }))
    .filter(({ id, done }) => !removed.has(id) && !(edit.clear && done));

  return edit.add
    ? withAdded(kept, list.lastEntryId, edit.add)
    : { entries: kept, lastEntryId: list.lastEntryId };
}

/** What is there already is merged, and comes back if it was ticked. */
function withAdded(old: Entry[], lastId: number, texts: string[]): Contents {
  const entries = [...old];
  const places = new Map(entries.map(({ text }, place) => [entryKey(text), place]));
  let lastEntryId = Math.max(lastId, ...entries.map(({ id }) => id));

  for (const text of texts) {
    const key = entryKey(text);
    const place = places.get(key) ?? entries.length;
    const same = entries[place];
    const isAnew = !same || (same.done && folded(same.text) !== folded(text));
    const merged = isAnew ? text : mergedEntry(same.text, text);

    if (!same) lastEntryId += 1;
    entries[place] = { id: same?.id ?? lastEntryId, text: merged, done: false };
    places.set(key, place);
  }

  return { entries: withinLimit(entries), lastEntryId };
}

function withinLimit(entries: Entry[]): Entry[] {
  if (entries.length <= LIMITS.listItems) return entries;

  throw new UserError(LIST_IS_FULL);
}

const byId = (entries: Entry[]): Map<number, Entry> => new Map(entries.map((entry) => [entry.id, entry]));

/** Those of `entries` that `others` lacks, or has in another state. */
export function differing(entries: Entry[], others: Entry[]): Entry[] {
  const known = byId(others);

  return entries.filter(({ id, text, done }) => known.get(id)?.text !== text || known.get(id)?.done !== done);
}

export function touchedBy({ before, after }: StoredChange): { was: Entry[]; now: Entry[] } {
  return { was: entriesSchema.parse(before.entries ?? []), now: entriesSchema.parse(after?.entries ?? []) };
}

/** The items without that change. One that was removed, and has been added anew since, is not doubled. */
export function reverted(entries: Entry[], change: StoredChange): Entry[] {
  const { was, now } = touchedBy(change);
  if (differing(now, entries).length > 0) throw new UserError(CHANGED_SINCE);

  const touched = byId([...was, ...now]);
  const others = entries.filter(({ id }) => !touched.has(id));
  const keys = new Set(others.map(({ text }) => entryKey(text)));
  const back = was.filter(({ text }) => !keys.has(entryKey(text)));

  return withinLimit([...others, ...back].sort((one, other) => one.id - other.id));
}
