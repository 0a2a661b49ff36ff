import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import type { Patch } from "../../db/rows.ts";
import type { Break } from "../../db/shapes/breaks.ts";
import type { Change, Item, Table } from "../changes/change.ts";
import { changeItem } from "../changes/items.ts";
import { answerSkipped } from "../runs/silenced.ts";
import type { Scope } from "../scope.ts";
import { breakColumns, breaksOf, reaches } from "./breaks.ts";

const MOST_BREAKS = 50;

/** Rewrites an item's breaks, and drops those that lie wholly before its last ring or its deadline. */
export function changeBreaks<Kind extends "task" | "schedule">(
  scope: Scope,
  kind: Kind,
  item: Item<Kind>,
  change: (breaks: Break[]) => Break[],
  patch: Patch<Table<Kind>> = {},
): Change<Kind> {
  const since = Math.min(scope.now, item.firedThrough ?? ("dueAt" in item ? (item.dueAt ?? 0) : 0));
  const breaks = change(breaksOf(item).filter((each) => reaches(each, since)));

  if (breaks.length > MOST_BREAKS)
    throw new UserError(
      phrase("It has {count} skips and moves already. Pause it, or change its repeat.", {
        count: MOST_BREAKS,
      }),
    );

  const changed = changeItem(scope, kind, item, { ...breakColumns(item, breaks), ...patch });
  if (kind === "task") answerSkipped(scope, item as Item<"task">, changed as Change<"task">);

  return changed;
}
