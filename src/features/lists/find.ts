import { isNull } from "drizzle-orm";
import { LIMITS } from "../../base/limits.ts";
import { folded } from "../../base/text/words.ts";
import { statement } from "../../db/layout.ts";
import type { Entry } from "../../db/shapes/entries.ts";
import { type List, lists } from "../../db/tables.ts";
import { longMap } from "../../engine/patience.ts";
import type { Scope } from "../../engine/scope.ts";
import { entryKey, isUsualList, listKey } from "../../language/index.ts";
import { LIKENESS, spelledLike } from "../../language/names.ts";

export const LIVE = isNull(lists.deletedAt);

type Named = Pick<List, "id" | "name" | "formerNames">;

const NAMES =
  "select id, name, former_names from lists where workspace_id = ? and deleted_at is null order by id";

/** Without their items, which are slow to read. */
export function listNames({ core, workspace }: Scope): Named[] {
  const rows = statement(core.db, NAMES).all(workspace.id) as [number, string, string][];

  return rows.map(([id, name, former]) => ({ id, name, formerNames: JSON.parse(former) }));
}

export function listCalled(all: Named[], name: string): Named | undefined {
  const key = listKey(name);

  return all.find((list) => listKey(list.name) === key);
}

/** The list of that name or else, for what a person types, one that is only spelt or put differently. */
export function listMeant(all: Named[], name: string): Named | undefined {
  const isAlike = (list: Named): boolean =>
    (isUsualList(name) && isUsualList(list.name)) ||
    spelledLike(listKey(name), listKey(list.name)) >= LIKENESS.typo;

  return listCalled(all, name) ?? all.find(isAlike);
}

/** Reads one list at a time, so that a chat with many long ones delays no other. */
export function eachList<Result>(scope: Scope, read: (list: List) => Result[]): Result[] {
  const rows = scope.rows(lists);

  return longMap(scope, rows.ids(LIVE), (id) => {
    const list = rows.get(id, LIVE);
    return list ? read(list) : [];
  }).flat();
}

export interface ListHit {
  list: List;
  /** Empty if only its name fits. */
  entries: Entry[];
}

export function searchLists(scope: Scope, query: string): ListHit[] {
  const words = folded(query).split(" ").slice(0, LIMITS.searchWords);
  const key = entryKey(query);
  const fits = (text: string): boolean => {
    const plain = folded(text);
    return words.every((word) => plain.includes(word)) || entryKey(text) === key;
  };

  return eachList(scope, (list) => {
    const entries = list.entries.filter(({ text }) => fits(text));
    const isNamed = fits(list.name) || listKey(list.name) === listKey(query);

    return isNamed || entries.length > 0 ? [{ list, entries }] : [];
  });
}
