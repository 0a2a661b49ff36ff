import { isDeepStrictEqual } from "node:util";
import { and, eq, type SQL } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { type Phrase, phrase } from "../../base/text/t.ts";
import type { NewRow, Patch } from "../../db/rows.ts";
import { changes, isTask } from "../../db/tables.ts";
import type { Scope } from "../scope.ts";
import { arm } from "../timers/arming.ts";
import { type Change, ITEM_TABLES, type Item, type ItemKind, type Table } from "./change.ts";
import { hooksOf } from "./hooks.ts";

const GONE: Record<ItemKind, Phrase> = {
  schedule: phrase("That schedule no longer exists."),
  task: phrase("That reminder or task no longer exists."),
  note: phrase("That note no longer exists."),
  feed: phrase("That feed no longer exists."),
  calendar: phrase("That calendar is no longer followed."),
  rule: phrase("That rule no longer exists."),
  transaction: phrase("That charge no longer exists."),
  list: phrase("That list no longer exists. /trash may have it."),
  agreement: phrase("That agreement no longer exists."),
  subscription: phrase("That subscription no longer exists."),
};

/** Columns that decide when a reminder or schedule rings. Changing any other leaves a due timer alone. */
const TIMER_COLUMNS = [
  "timing",
  "timezone",
  "enabled",
  "deletedAt",
  "status",
  "firedThrough",
  "breaks",
  "warnings",
];

export function findItem<Kind extends ItemKind>(
  scope: Scope,
  kind: Kind,
  id: number,
  options: { orDeleted?: boolean } = {},
): Item<Kind> {
  const item = scope.rows<Table<Kind>>(ITEM_TABLES[kind]).get(id);

  if (!item || (item.deletedAt !== null && !options.orDeleted)) {
    throw new UserError(GONE[kind], { kind: "missing" });
  }

  return item;
}

export function createItem<Kind extends ItemKind>(
  scope: Scope,
  kind: Kind,
  values: NewRow<Table<Kind>>,
): Change<Kind> {
  const created = scope.rows<Table<Kind>>(ITEM_TABLES[kind]).insert(values);
  armIfTimed(scope, created);
  hooksOf(scope, kind, created).afterWrite?.(scope, created, Object.keys(values));

  return recorded(scope, kind, created.id, { deletedAt: scope.now }, null);
}

/** Writes the columns that differ, and keeps their old values for Undo. Undefined ones stay as they are. */
export function changeItem<Kind extends ItemKind>(
  scope: Scope,
  kind: Kind,
  item: Item<Kind>,
  patch: Patch<Table<Kind>>,
): Change<Kind> {
  const stored: Record<string, unknown> = item;
  const differing = Object.entries(patch).filter(
    ([column, value]) => value !== undefined && !isDeepStrictEqual(stored[column], value),
  );
  if (differing.length === 0) return { kind, item, outcome: "unchanged", changeId: null };

  writeColumns(scope, kind, item.id, Object.fromEntries(differing));

  const before = Object.fromEntries(differing.map(([column]) => [column, stored[column]]));
  return recorded(scope, kind, item.id, before, Object.fromEntries(differing));
}

export function trashItem<Kind extends ItemKind>(scope: Scope, kind: Kind, id: number): Change<Kind> {
  return changeItem(scope, kind, findItem(scope, kind, id), { deletedAt: scope.now } as Patch<Table<Kind>>);
}

export function changesOf(kind: ItemKind, itemId: number): SQL | undefined {
  return and(eq(changes.kind, kind), eq(changes.itemId, itemId));
}

export function writeColumns(
  scope: Scope,
  kind: ItemKind,
  id: number,
  columns: Record<string, unknown>,
): void {
  const item = scope.rows(ITEM_TABLES[kind]).update(id, columns);

  if (isTask(item) || TIMER_COLUMNS.some((column) => column in columns)) armIfTimed(scope, item);
  hooksOf(scope, kind, item).afterWrite?.(scope, item, Object.keys(columns));
}

function armIfTimed(scope: Scope, item: Item<ItemKind>): void {
  if ("timing" in item) arm(scope, item);
}

/** Returns the id of the change. */
export function record(
  scope: Scope,
  kind: ItemKind,
  itemId: number,
  before: Record<string, unknown>,
  after: Record<string, unknown> | null,
): number {
  const { userId, caller, via, chain, now } = scope;
  const change = scope.rows(changes).insert({
    kind,
    itemId,
    before,
    after,
    userId,
    caller,
    via,
    ruleId: chain?.ruleIds.at(-1),
    createdAt: now,
  });
  scope.bulk?.changeIds.push(change.id);

  return change.id;
}

function recorded<Kind extends ItemKind>(
  scope: Scope,
  kind: Kind,
  itemId: number,
  before: Record<string, unknown>,
  after: Record<string, unknown> | null,
): Change<Kind> {
  const changeId = record(scope, kind, itemId, before, after);
  const outcome = after ? "changed" : "created";

  return { kind, item: findItem(scope, kind, itemId, { orDeleted: true }), outcome, changeId };
}
