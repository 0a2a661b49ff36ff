import { LIMITS } from "../../base/limits.ts";
import type { Button } from "../../base/text/message.ts";
import { dotted, italic, join, lines, type Part, type Rich, rich } from "../../base/text/rich.ts";
import { listOf, t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import type { Turns } from "../../db/shapes/assignment.ts";
import { isTask, type Task } from "../../db/tables.ts";
import { isMember, memberName, mentionOf } from "../../engine/access/members.ts";
import { findUser } from "../../engine/access/people.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { nextTimes } from "../../engine/timers/forecast.ts";
import { nextSlots } from "../../engine/timers/slots.ts";
import { formatDay, formatInstant } from "../../language/format.ts";
import { peopleMenu } from "./actions.ts";
import { peopleOf } from "./assignment.ts";
import { currentRound, roundAt, whoHas } from "./turns.ts";

export const namesOf = (scope: Scope, userIds: number[]): string =>
  listOf(userIds.map((userId) => memberName(scope, userId)));

/** For a line of a list. `at` says which turn it is. */
export function forWhom(scope: Scope, task: Task, at?: number | null): string | null {
  if (task.assignment?.kind === "everyone") return t("everyone");

  const names = peopleOf(scope, task, at).map((userId) => memberName(scope, userId));
  return names.length > 0 ? oneLine(names.join(", "), 40) : null;
}

/** Notifies each of them once, however many of a message's lines are theirs. */
export function mentions(scope: Scope, userIds: number[]): Rich | null {
  const each = [...new Set(userIds)].slice(0, LIMITS.peoplePerItem).map((userId) => mentionOf(scope, userId));

  return each.length > 0 ? rich("👤 ", join(", ", each)) : null;
}

/** For a receipt or a card. */
export function assignmentLines(scope: Scope, task: Task): Part {
  const { assignment } = task;
  if (!assignment) return null;
  if (assignment.kind === "everyone") return t("👥 For everyone");

  const present = assignment.userIds.filter((userId) => isMember(scope, userId));
  if (present.length === 0) return t("👤 For nobody, as they have left the group");

  const barred = scope.workspace.openToAll ? [] : present.filter((userId) => !findUser(scope.core, userId));

  return lines(
    assignment.kind === "turns"
      ? turnsLine(scope, task, assignment)
      : t("👤 For {names}", { names: namesOf(scope, present) }),
    barred.length > 0 &&
      italic(
        t(
          "{names} cannot press Done until the owner sends them an /invite, or opens this group in /settings.",
          {
            names: namesOf(scope, barred),
          },
        ),
      ),
  );
}

/** The next three. Where Done moves the turn, they have no dates. */
function turnsLine(scope: Scope, task: Task, turns: Turns): Part {
  const nameFor = (round: number | null): string =>
    memberName(scope, whoHas(scope, turns, round ?? task.round) ?? 0);
  const times = turns.moves === "done" ? [] : (isTask(task) ? nextSlots : nextTimes)(scope, task, 3);

  if (times.length === 0) {
    const names = [0, 1, 2].map((ahead) => nameFor(task.round + ahead)).join(" → ");

    return turns.moves === "done"
      ? t("👥 Turns, moving on with Done: {names}", { names })
      : t("👥 Turns: {names}", { names });
  }

  const context = timeContext(scope);
  const days = new Set(times.map((at) => formatDay(at, context)));
  const format = days.size === times.length ? formatDay : formatInstant;
  const each = times.map((at) =>
    t("{name} {time}", { name: nameFor(roundAt(scope, task, at)), time: format(at, context) }),
  );

  const current = currentRound(scope, task);
  const ringing = current < task.round && t("{name} now", { name: nameFor(current) });

  return t("👥 Turns: {names}", { names: dotted(ringing, ...each).text });
}

export const peopleButton = ({ workspace }: Scope, { id }: Task): Button | false =>
  workspace.isGroup && peopleMenu.button(t("👤 For whom"), id);
