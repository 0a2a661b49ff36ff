// In a group, two people may each want "take my pills" at 18:00. Those are two items.

import { and, isNull } from "drizzle-orm";
import { folded } from "../../base/text/words.ts";
import { changes, type Task } from "../../db/tables.ts";
import { memberName } from "../../engine/access/members.ts";
import { changesOf } from "../../engine/changes/items.ts";
import type { Scope } from "../../engine/scope.ts";
import { forWhom } from "../people/cards.ts";

// Telegram gives groups negative ids.
const isGroup = ({ workspace }: Scope): boolean => workspace.chatId < 0;

/** Null for what a rule or an import made, and once the record of its making has been purged. */
function makerOf(scope: Scope, { id }: Task): number | null {
  const making = and(changesOf("task", id), isNull(changes.after));

  return scope.rows(changes).first(making)?.userId ?? null;
}

/** Whether asking for the same again means this item. A rule speaks for the whole chat. */
export function isOwn(scope: Scope, task: Task): boolean {
  return !isGroup(scope) || scope.chain !== undefined || makerOf(scope, task) === scope.userId;
}

/** Whom it is for at the time `at`. Failing that, who made it, when another item in the message has the same title. */
export function whose(scope: Scope, task: Task, shown: Task[], at?: number | null): string | null {
  if (task.assignment) return forWhom(scope, task, at);

  const isAmbiguous =
    isGroup(scope) && shown.some(({ id, title }) => id !== task.id && folded(title) === folded(task.title));
  const maker = isAmbiguous ? makerOf(scope, task) : null;

  return maker === null ? null : memberName(scope, maker);
}
