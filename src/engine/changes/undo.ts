import { and, eq, gt, isNull } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { changes, runs } from "../../db/tables.ts";
import { byId, defineOperation } from "../operation.ts";
import { takeBackAnswers } from "../runs/answering.ts";
import type { AnyChange } from "./change.ts";
import { hooksOf } from "./hooks.ts";
import { changesOf, findItem, writeColumns } from "./items.ts";

export const CHANGED_SINCE = phrase("It has been changed since, so I left it as it is.");

export const undoChange = defineOperation("change.undo", byId, (scope, { id }): AnyChange => {
  const change = scope.rows(changes).get(id);
  if (!change) throw new UserError(phrase("That is too old to undo."));
  if (change.undoneAt !== null) throw new UserError(phrase("That is already undone."));

  const { kind, itemId, before } = change;
  const hooks = hooksOf(scope, kind, findItem(scope, kind, itemId, { orDeleted: true }));

  const own = hooks.revert?.(scope, change);

  // A later change blocks Undo, unless a rule made it and it touched other columns.
  const isInTheWay = scope
    .rows(changes)
    .all(and(changesOf(kind, itemId), gt(changes.id, id), isNull(changes.undoneAt)))
    .some((later) => later.ruleId === null || Object.keys(later.before).some((column) => column in before));
  if (isInTheWay && !own) throw new UserError(CHANGED_SINCE);

  writeColumns(scope, kind, itemId, own ?? before);
  scope.rows(changes).update(id, { undoneAt: scope.now });
  if (kind === "task") takeBackAnswers(scope, itemId, eq(runs.changeId, id));
  hooks.afterUndo?.(scope, itemId);

  const item = findItem(scope, kind, itemId, { orDeleted: true });
  return { kind, item, outcome: "undone", changeId: null } as AnyChange;
});
