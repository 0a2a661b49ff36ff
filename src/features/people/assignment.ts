// Whom an item in a group is for.
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { phrase } from "../../base/text/t.ts";
import type { Assignment } from "../../db/shapes/assignment.ts";
import type { Task } from "../../db/tables.ts";
import { isMember, presentMembers } from "../../engine/access/members.ts";
import type { Scope } from "../../engine/scope.ts";
import { repeats } from "../../time/occurrences.ts";
import type { Timing } from "../../time/timing.ts";
import { currentRound, roundAt, whoHas } from "./turns.ts";

export const NEEDS_TWO = phrase("Taking turns needs two people or more. Name them all.");

const refusal = (wording: ReturnType<typeof phrase>): UserError =>
  new UserError(wording, { field: "assignees" });

/** What to store for the input of a new item, or of `stored`. */
export function checkedAssignment(
  scope: Scope,
  { assignment, timing }: { assignment?: Assignment | null | undefined; timing?: Timing | undefined },
  stored?: Task,
): Assignment | null | undefined {
  if (!assignment) return assignment;
  if (!scope.workspace.isGroup) throw refusal(phrase("Only in a group can an item be for someone."));
  if (assignment.kind === "everyone") return assignment;

  const userIds = [...new Set(assignment.userIds)];
  if (!userIds.every((userId) => isMember(scope, userId)))
    throw refusal(phrase("That person is not in this group, as far as I have seen."));
  if (assignment.kind === "people") return { kind: "people", userIds };

  const times = timing ?? stored?.timing ?? { kind: "none" };
  if (userIds.length < 2) throw refusal(NEEDS_TWO);
  if (!repeats(times))
    throw refusal(
      phrase("Taking turns needs a repeat, such as “every Tuesday 7pm bins, Ana and Bo take turns”."),
    );

  return {
    ...assignment,
    userIds,
    moves: times.kind === "afterDone" ? "done" : assignment.moves,
    from: assignment.from ?? stored?.round ?? 0,
    swaps: assignment.swaps ?? [],
  };
}

/** Whether asking again with that assignment means this item. Wherever the turn stands, it is the same people. */
export function isForSame({ assignment: stored }: Task, asked: Assignment | null | undefined): boolean {
  const essence = (each: Assignment): unknown => [each.kind, "userIds" in each && each.userIds.toSorted()];

  return !asked || !stored || isDeepStrictEqual(essence(stored), essence(asked));
}

/** The ids of those whom the item is for, without leavers. For turns, whoever has the time `at`, or else the current one. */
export function peopleOf(scope: Scope, task: Task, at?: number | null): number[] {
  const { assignment } = task;
  if (!assignment) return [];
  if (assignment.kind === "people") return assignment.userIds.filter((userId) => isMember(scope, userId));
  if (assignment.kind === "everyone")
    return presentMembers(scope, LIMITS.peoplePerItem).map(({ userId }) => userId);

  const round = at ? roundAt(scope, task, at) : currentRound(scope, task);
  const userId = round === null ? undefined : whoHas(scope, assignment, round);

  return userId === undefined ? [] : [userId];
}

export function isFor(scope: Scope, task: Task, userId: number, at?: number | null): boolean {
  return task.assignment?.kind === "everyone" || peopleOf(scope, task, at).includes(userId);
}
