import { and, eq, gt, isNull } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { changes } from "../../db/tables.ts";
import { afterMoneyUndo } from "../../features/money/subscriptions.ts";
import { noteChanged } from "../../features/notes/embeddings.ts";
import { fireTask } from "../../features/reminders/firing.ts";
import { byId, defineOperation } from "../operation.ts";
import { timerDue } from "../timers/timers.ts";
import { type AnyChange, findItem, writeColumns } from "./items.ts";

export const undoChange = defineOperation("change.undo", byId, (scope, { id }): AnyChange => {
  const change = scope.rows(changes).get(id);
  if (!change) throw new UserError("That is too old to undo.");
  if (change.undoneAt !== null) throw new UserError("That is already undone.");

  const { kind, itemId, before } = change;
  findItem(scope, kind, itemId, { orDeleted: true });

  // What a rule added is in the way only if it is about the same thing.
  const isInTheWay = scope
    .rows(changes)
    .all(
      and(eq(changes.kind, kind), eq(changes.itemId, itemId), gt(changes.id, id), isNull(changes.undoneAt)),
    )
    .some((later) => later.ruleId === null || Object.keys(later.before).some((column) => column in before));
  if (isInTheWay) throw new UserError("It has been changed since, so I left it as it is.");

  writeColumns(scope, kind, itemId, before);
  scope.rows(changes).update(id, { undoneAt: scope.now });

  if (kind === "note") noteChanged(scope);
  if (kind === "transaction" || kind === "subscription") afterMoneyUndo(scope, kind, itemId);

  const dueAt = kind === "task" ? timerDue(scope, "task", itemId) : null;
  if (dueAt !== null && dueAt < scope.now) fireTask(scope, itemId, dueAt, "you restored it after its time");

  const item = findItem(scope, kind, itemId, { orDeleted: true });
  return { kind, item, outcome: "undone", changeId: null } as AnyChange;
});
