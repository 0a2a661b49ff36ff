// Whose turn it is. Each time of a repeat that comes round is a round, and the item counts them. The order is a
// function of that count alone, so neither who presses Done nor a new hour or zone can disturb it.

import { and, desc, eq, gt, or } from "drizzle-orm";
import type { Turns } from "../../db/shapes/assignment.ts";
import { isTask, runs, type Task, tasks } from "../../db/tables.ts";
import { isMember } from "../../engine/access/members.ts";
import type { Answered } from "../../engine/features.ts";
import { rangAt } from "../../engine/runs/occurrence.ts";
import { runsOf } from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";
import { ringsFrom } from "../../engine/timers/forecast.ts";
import { keptAfter } from "../../engine/timers/slots.ts";
import { timerDue } from "../../engine/timers/timers.ts";
import { HOUR } from "../../time/units.ts";

const MOST_COUNTED = 400;
/** Many never press Done, so after this long "the turn" means the next one. */
const CURRENT_FOR = 12 * HOUR;

export const turnsOf = ({ assignment }: Task): Turns | undefined =>
  assignment?.kind === "turns" ? assignment : undefined;

/** Who has that round in the plain order, which leavers have dropped out of. */
function inOrder(scope: Scope, { userIds, from = 0 }: Turns, round: number): number | undefined {
  const present = userIds.filter((userId) => isMember(scope, userId));

  return present.at((round - from) % present.length);
}

/** What was traded for a leaver's turn falls with it, or the other would have two in a row. */
export function standingSwaps(scope: Scope, { swaps = [] }: Turns): NonNullable<Turns["swaps"]> {
  const lapsed = Math.min(...swaps.flatMap(({ round, userId }) => (isMember(scope, userId) ? [] : round)));

  return swaps.filter(({ round }) => round < lapsed);
}

export function whoHas(scope: Scope, turns: Turns, round: number): number | undefined {
  const swap = turns.swaps?.some((each) => each.round === round)
    ? standingSwaps(scope, turns).findLast((each) => each.round === round)
    : undefined;

  return swap?.userId ?? inOrder(scope, turns, round);
}

/** The order as it runs from that round on, so that someone can join or leave it without moving those ahead. */
export function seenFrom(scope: Scope, turns: Turns, round: number): Turns {
  const place = Math.max(0, turns.userIds.indexOf(inOrder(scope, turns, round) ?? 0));
  const userIds = [...turns.userIds.slice(place), ...turns.userIds.slice(0, place)];

  // The round before may still be ringing.
  return {
    ...turns,
    userIds,
    from: round,
    swaps: turns.swaps?.filter((each) => each.round >= round - 1) ?? [],
  };
}

function moveTo(scope: Scope, task: Task, turns: Turns, round: number): void {
  scope.rows(tasks).set(task.id, { round, assignment: seenFrom(scope, turns, round) });
}

/**
 * The clock has dealt with `count` of the item's times that nobody had skipped. `ring` is the run of the one that
 * rang, and how many of them came before it.
 */
export function passRounds(
  scope: Scope,
  task: Task,
  count: number,
  ring?: { id: number; after: number },
): void {
  const turns = turnsOf(task);
  if (!turns) return;

  const isCalendar = turns.moves === "calendar";
  if (ring) scope.rows(runs).set(ring.id, { round: task.round + (isCalendar ? ring.after : 0) });
  if (isCalendar && count > 0) moveTo(scope, task, turns, task.round + count);
}

/** Done ends the round of whoever had it, no matter who pressed. A task by the calendar moves on with its deadline. */
export function followAnswer(scope: Scope, { task, run, was }: Answered): void {
  const turns = turnsOf(task);
  if (!turns || (turns.moves === "calendar" && !isTask(task))) return;

  if (run.answer === "done" && was !== "done") {
    // A correction to an old time ends no round.
    const isCurrent = isTask(task)
      ? task.completedAt === scope.now
      : run.cause === "answer" && run.scheduledAt >= scope.saidAt;
    if (!isCurrent && (isTask(task) || run.round !== task.round)) return;

    scope.rows(runs).set(run.id, { round: task.round });
    moveTo(scope, task, turns, task.round + 1);
  } else if (was === "done" && run.answer !== "done" && run.round !== null) {
    const standing = or(gt(runs.round, run.round), and(eq(runs.round, run.round), eq(runs.answer, "done")));
    const isLast = isTask(task)
      ? (task.dueAt ?? 0) <= run.scheduledAt
      : scope.rows(runs).count(and(runsOf("task", task.id), standing)) === 0;

    if (isLast) moveTo(scope, task, turns, run.round);
  }
}

/** The round of one of the item's times, past or to come. Null for one from before the turns began. */
export function roundAt(scope: Scope, task: Task, at: number): number | null {
  const { id, dueAt, round, breaks } = task;
  if (isTask(task))
    return dueAt !== null && at > dueAt
      ? round + 1 + keptAfter(scope, task, dueAt, MOST_COUNTED, at - 1).length
      : round;

  const isIt = and(
    runsOf("task", id),
    eq(runs.cause, "timer"),
    or(eq(runs.scheduledAt, at), eq(runs.snoozedUntil, at)),
  );
  // A time that is still to come has a run only as the end of a snooze.
  const run =
    at > scope.now
      ? scope.rows(runs).get(task.lastRunId ?? 0, isIt)
      : scope.rows(runs).first(isIt, desc(runs.id));
  if (run) return run.round;

  const next = timerDue(scope, "task", id) ?? Infinity;
  const doneEarly = breaks.filter(
    ({ from, movedTo = from, doneAt }) => doneAt && movedTo >= next && movedTo < at,
  );
  const rings = ringsFrom(scope, task, next, MOST_COUNTED, at).filter((ring) => ring.at < at);

  // Where Done moves the turn, an early one has moved it already.
  return round + rings.length + (turnsOf(task)?.moves === "calendar" ? doneEarly.length : 0);
}

/** The round that a swap is about: the one that has just rung and is not done, or else the next. */
export function currentRound(scope: Scope, task: Task): number {
  const { lastRunId, round } = task;
  // A Done for an older ring may have ended the round that this one is in.
  if (turnsOf(task)?.moves === "done") return round;

  const run = scope.rows(runs).get(lastRunId ?? 0);
  const isOpen = run && (run.answer ?? "snoozed") === "snoozed" && scope.now - rangAt(run) < CURRENT_FOR;

  return isOpen ? (run.round ?? round) : round;
}
