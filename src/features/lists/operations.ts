import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { checkRoom, LIMITS } from "../../base/limits.ts";
import { phrase, t, word } from "../../base/text/t.ts";
import { capitalised } from "../../base/text/words.ts";
import { idSchema, textSchema } from "../../db/shapes/fields.ts";
import { type List, lists } from "../../db/tables.ts";
import type { Change, StoredChange } from "../../engine/changes/change.ts";
import { changeItem, createItem, findItem, record, trashItem } from "../../engine/changes/items.ts";
import { CHANGED_SINCE } from "../../engine/changes/undo.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import type { Scope } from "../../engine/scope.ts";
import { listName } from "../../language/index.ts";
import { differing, type EntriesEdit, edited, LIST_IS_FULL, reverted } from "./entries.ts";
import { listCalled, listNames } from "./find.ts";
import { redrawList } from "./live.ts";

const MOST_FORMER_NAMES = 10;

const isLong = (): string =>
  t("An item is longer than {most} characters, so nothing is changed. Shorten it and send it again.", {
    most: LIMITS.listItemLength,
  });

const inOneLine = (text: string): string => text.replace(/\s+/g, " ").toWellFormed();

const itemText = z
  .string()
  .trim()
  .min(1, { error: () => t("An item is empty.") })
  .max(LIMITS.listItemLength, { error: isLong })
  .overwrite(inOneLine);
const pointed = z
  .array(z.union([idSchema, itemText]))
  .max(LIMITS.listItems)
  .optional();

const listInput = z.object({
  id: idSchema.optional(),
  name: textSchema("name", LIMITS.nameLength).overwrite(inOneLine).optional(),
  add: z
    .array(itemText)
    .max(LIMITS.listItems, { error: () => word(LIST_IS_FULL) })
    .optional(),
  tick: pointed,
  untick: pointed,
  remove: pointed,
  all: z.enum(["tick", "untick", "remove"]).optional(),
  clear: z.boolean().optional(),
});

/** Changes the list with that id, which a name renames. With no id, it is the list of that name, or a new one. */
export const saveList = defineOperation("list.save", listInput, (scope, { id, ...edit }): Change<"list"> => {
  const name = edit.name && capitalised(listName(edit.name)).slice(0, LIMITS.nameLength);
  if (id !== undefined) return changeList(scope, findItem(scope, "list", id), edit, name);
  if (!name) throw new UserError(phrase("A list needs a name."), { field: "name" });

  const stored = listCalled(listNames(scope), name);
  if (stored) return changeList(scope, findItem(scope, "list", stored.id), edit);

  checkPlace(scope, name);
  const contents = edited({ name, entries: [], lastEntryId: 0 }, edit);

  return createItem(scope, "list", { name, ...contents, createdAt: scope.now });
});

function changeList(scope: Scope, list: List, edit: EntriesEdit, name: string = list.name): Change<"list"> {
  const contents = edited(list, edit);
  const [was, now] = [differing(list.entries, contents.entries), differing(contents.entries, list.entries)];
  const isRenamed = name !== list.name;
  const isEdited = was.length + now.length > 0;
  if (!isRenamed && !isEdited) return { kind: "list", item: list, outcome: "unchanged", changeId: null };

  const item = scope
    .rows(lists)
    .update(list.id, { ...contents, ...(isRenamed && renamed(scope, list, name)) });
  const before = { ...(isRenamed && { name: list.name }), ...(isEdited && { entries: was }) };
  const after = { ...(isRenamed && { name }), ...(isEdited && { entries: now }) };
  const changeId = record(scope, "list", list.id, before, after);

  redrawList(scope, item);
  return { kind: "list", item, outcome: "changed", changeId };
}

function renamed(scope: Scope, list: List, name: string): Pick<List, "name" | "formerNames"> {
  checkPlace(scope, name, list.id);

  return { name, formerNames: [...new Set([list.name, ...list.formerNames])].slice(0, MOST_FORMER_NAMES) };
}

/** Whether the chat has room for a list of that name, beside those other than `id`. */
function checkPlace(scope: Scope, name: string, id?: number): void {
  const others = listNames(scope).filter((list) => list.id !== id);
  checkRoom(others.length, LIMITS.lists, "lists");

  if (listCalled(others, name)) {
    throw new UserError(phrase("There is another list called “{name}”. Rename that one first.", { name }), {
      kind: "conflict",
      field: "name",
    });
  }
}

export const deleteList = defineOperation("list.delete", byId, (scope, { id }): Change<"list"> => {
  const change = trashItem(scope, "list", id);

  redrawList(scope, change.item);
  return change;
});

export const restoreList = defineOperation("list.restore", byId, (scope, { id }): Change<"list"> => {
  const list = findItem(scope, "list", id, { orDeleted: true });
  checkPlace(scope, list.name, id);

  redrawList(scope, list);
  return changeItem(scope, "list", list, { deletedAt: null });
});

/** Several people change a list, so only a change to the same items, or to its name, is in the way of Undo. */
export function columnsToRevert(scope: Scope, change: StoredChange): Partial<List> | undefined {
  const { before, after } = change;
  const list = findItem(scope, "list", change.itemId, { orDeleted: true });

  if (before.deletedAt === null) checkPlace(scope, list.name, list.id);
  if ("deletedAt" in before) return undefined;
  if (list.deletedAt !== null || (after?.name ?? list.name) !== list.name) throw new UserError(CHANGED_SINCE);

  return {
    entries: reverted(list.entries, change),
    ...(typeof before.name === "string" && renamed(scope, list, before.name)),
  };
}
