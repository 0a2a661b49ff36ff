import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { assignmentSchema, type Turns } from "../../db/shapes/assignment.ts";
import type { Task } from "../../db/tables.ts";
import { isMember, presentMembers } from "../../engine/access/members.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, findItem } from "../../engine/changes/items.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import type { Scope } from "../../engine/scope.ts";
import { nextSlots } from "../../engine/timers/slots.ts";
import { checkedAssignment, NEEDS_TWO } from "./assignment.ts";
import { currentRound, seenFrom, standingSwaps, turnsOf, whoHas } from "./turns.ts";

const userIds = z.array(z.int().positive());

const MOST_SAT_OUT = 90;

const holders = (scope: Scope, turns: Turns, first: number, count: number): number[] =>
  Array.from({ length: count }, (_, ahead) => whoHas(scope, turns, first + ahead) ?? 0);

/** Null makes it nobody's in particular. */
export const assignItem = defineOperation(
  "item.assign",
  byId.extend({ assignment: assignmentSchema.nullable() }),
  (scope, input): Change<"task"> => {
    const task = findItem(scope, "task", input.id);

    return changeItem(scope, "task", task, { assignment: checkedAssignment(scope, input, task) });
  },
);

/** All who have it or take turns at it, from whoever is next. */
export function everyoneOn(scope: Scope, task: Task): number[] {
  const { assignment, round } = task;
  if (!assignment) return [];
  if (assignment.kind === "everyone") return presentMembers(scope).map(({ userId }) => userId);

  const all = assignment.kind === "turns" ? seenFrom(scope, assignment, round) : assignment;
  return all.userIds.filter((userId) => isMember(scope, userId));
}

/** Whoever joins the turns comes last, and the others keep their order. */
export const changePeople = defineOperation(
  "item.people",
  byId.extend({ add: userIds.default([]), remove: userIds.default([]) }),
  (scope, { id, add, remove }): Change<"task"> => {
    const task = findItem(scope, "task", id);
    const before = everyoneOn(scope, task);
    const after = [...new Set([...before, ...add])].filter((userId) => !remove.includes(userId));
    if (after.join() === before.join()) return changeItem(scope, "task", task, {});

    const turns = turnsOf(task);
    if (!turns || after.length < 2)
      return assignItem(scope, {
        id,
        assignment: after.length > 0 ? { kind: "people", userIds: after } : null,
      });

    // The turn that is ringing stays with whoever has it.
    const round = currentRound(scope, task);
    const ringing = round < task.round ? [{ round, userId: whoHas(scope, turns, round) ?? 0 }] : [];
    // A swap fits only the order that it was made in, so when someone goes, those who stay come as they stood.
    const isFewer = before.some((userId) => !after.includes(userId));
    const coming = isFewer ? holders(scope, turns, task.round, before.length) : [];
    const order = [...new Set([...coming, ...after])].filter((userId) => after.includes(userId));
    const ahead = isFewer ? [] : (turns.swaps ?? []).filter((swap) => swap.round >= task.round);
    const swaps = [...ringing, ...ahead].filter(({ userId }) => after.includes(userId));

    return assignItem(scope, { id, assignment: { ...turns, userIds: order, from: task.round, swaps } });
  },
);

/** Makes the item's people take turns, or with null share it. */
export const setTurns = defineOperation(
  "item.turns",
  byId.extend({ moves: z.enum(["calendar", "done"]).nullable() }),
  (scope, { id, moves }): Change<"task"> => {
    const task = findItem(scope, "task", id);
    const turns = turnsOf(task);
    const people = everyoneOn(scope, task);
    if ((turns?.moves ?? null) === moves) return changeItem(scope, "task", task, {});
    if (people.length === 0) throw new UserError(NEEDS_TWO);

    return assignItem(scope, {
      id,
      assignment: moves ? { kind: "turns", userIds: people, moves } : { kind: "people", userIds: people },
    });
  },
);

function withSwaps(
  scope: Scope,
  task: Task,
  turns: Turns,
  added: NonNullable<Turns["swaps"]>,
): Change<"task"> {
  const kept = standingSwaps(scope, turns).filter(({ round }) => !added.some((swap) => swap.round === round));

  return changeItem(scope, "task", task, { assignment: { ...turns, swaps: [...kept, ...added] } });
}

/** That person has the current turn, and owes nothing for it. An item with no turns becomes theirs. */
export const coverTurn = defineOperation(
  "turn.cover",
  byId.extend({ userId: userIds.element }),
  (scope, { id, userId }): Change<"task"> => {
    const task = findItem(scope, "task", id);
    const turns = turnsOf(task);
    const assignment = checkedAssignment(scope, { assignment: { kind: "people", userIds: [userId] } });
    if (!turns) return changeItem(scope, "task", task, { assignment });

    const round = currentRound(scope, task);
    return whoHas(scope, turns, round) === userId
      ? changeItem(scope, "task", task, {})
      : withSwaps(scope, task, turns, [{ round, userId }]);
  },
);

/** Two people trade their next turns, and the order then goes on as before. Those not named are whoever comes first. */
export const swapTurns = defineOperation(
  "turn.swap",
  byId.extend({ between: userIds.max(2).default([]) }),
  (scope, { id, between }): Change<"task"> => {
    const task = findItem(scope, "task", id);
    const turns = turnsOf(task);
    if (!turns) throw new UserError(phrase("Nobody takes turns at that, so there is nothing to swap."));

    const first = currentRound(scope, task);
    const coming = Array.from({ length: 2 * turns.userIds.length + 1 }, (_, ahead) => ({
      round: first + ahead,
      userId: whoHas(scope, turns, first + ahead) ?? 0,
    }));
    const [one, other] = [...new Set([...between, ...coming.map(({ userId }) => userId)])].map((userId) =>
      coming.find((turn) => turn.userId === userId),
    );
    if (!one || !other)
      throw new UserError(
        phrase("A swap needs two people who both have a turn coming. Nothing was changed."),
      );

    return withSwaps(scope, task, turns, [
      { ...one, userId: other.userId },
      { ...other, userId: one.userId },
    ]);
  },
);

/** That person sits out their next turn, or all before `until`, and the others move up. */
export const sitOut = defineOperation(
  "turn.skip",
  byId.extend({ userId: userIds.element, until: z.int().optional() }),
  (scope, { id, userId, until }): Change<"task"> => {
    const task = findItem(scope, "task", id);
    const turns = turnsOf(task);
    const people = everyoneOn(scope, task);
    if (!turns || people.length < 2 || !people.includes(userId))
      throw new UserError(phrase("They take no turns at that, so nothing is changed."));

    const first = currentRound(scope, task);
    const coming = holders(scope, turns, first, 3 * MOST_SAT_OUT);
    const times = until ? nextSlots(scope, task, MOST_SAT_OUT).filter((at) => at < until) : undefined;
    const count = times ? task.round - first + times.length : coming.indexOf(userId) + 1;
    const others = coming.flatMap((holder, ahead) => (holder === userId ? [] : { holder, ahead }));
    const used = (others[count - 1]?.ahead ?? -1) + 1;
    if (count >= MOST_SAT_OUT)
      throw new UserError(phrase("That is too many turns to sit out. Take them off it, and add them later."));
    if (used <= count) return changeItem(scope, "task", task, {});

    const later = standingSwaps(scope, turns).filter(({ round }) => round >= first + used);
    const swaps = [
      ...others.slice(0, count).map(({ holder }, ahead) => ({ round: first + ahead, userId: holder })),
      ...later.map((swap) => ({ ...swap, round: swap.round - used + count })),
    ];

    return changeItem(scope, "task", task, {
      assignment: { ...seenFrom(scope, turns, first + used), from: first + count, swaps },
    });
  },
);
