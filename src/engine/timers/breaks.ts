// Breaks are the exceptions that a person makes to a repeat: skips, pauses with an end, moved and early-done times.

import { type Phrase, phrase } from "../../base/text/t.ts";
import type { Break, Stretch } from "../../db/shapes/breaks.ts";
import type { DaysOff } from "../../db/shapes/calendar.ts";
import { startOfDay } from "../../time/local.ts";
import { followsZone, nextOccurrence, sameWallTime, type Times } from "../../time/occurrences.ts";
import { instantsOf } from "../../time/recurrence/instants.ts";
import { take } from "../../time/recurrence/series.ts";
import type { Timing } from "../../time/timing.ts";
import type { Timed } from "./timed.ts";

export type Broken = Pick<Timed, "timing" | "breaks"> & {
  skipThrough?: number | null;
  daysOff?: DaysOff | null;
};

/** `during` names the calendar whose days off it is. */
export type Silence = Break & { during?: string };

const MOST_IN_A_DAY = 24;

export const justAt = (at: number): Stretch => ({ from: at, to: at + 1 });
export const isSingle = ({ from, to }: Stretch): boolean => to - from === 1;
export const holds = ({ from, to }: Stretch, at: number): boolean => at >= from && at < to;
export const overlap = (one: Stretch, other: Stretch): boolean => one.from < other.to && other.from < one.to;
export const isSkip = ({ movedTo, doneAt }: Break): boolean => movedTo === undefined && doneAt === undefined;

/** Older databases and exports hold a skip as `skipThrough`. It is cleared when the breaks are next written. */
export function breaksOf({ breaks, skipThrough }: Broken): Break[] {
  return skipThrough ? [{ from: 0, to: skipThrough + 1 }, ...breaks] : breaks;
}

/** The columns that give the item these breaks. */
export function breakColumns(item: Broken, breaks: Break[]): { breaks: Break[]; skipThrough?: null } {
  return item.skipThrough ? { breaks, skipThrough: null } : { breaks };
}

/** The break that silences that time. A time that an occurrence was moved to rings unless that one is done. */
export function breakAt(item: Broken, at: number): Silence | undefined {
  const breaks = breaksOf(item);
  const moved = breaks.find(({ movedTo }) => movedTo === at);
  if (moved) return moved.doneAt ? { ...justAt(at), doneAt: moved.doneAt } : undefined;

  const around = breaks.filter((each) => holds(each, at));
  const found = around.find((each) => !isSkip(each)) ?? around[0];

  // A dose that was moved and then taken counts once, at its new time.
  return found?.movedTo ? { ...justAt(at), movedTo: found.movedTo } : (found ?? dayOffAt(item, at));
}

function dayOffAt({ daysOff }: Broken, at: number): Silence | undefined {
  const stretch = daysOff?.stretches.find((each) => holds(each, at));

  return daysOff && stretch ? { ...stretch, during: daysOff.name } : undefined;
}

export const MOVED = phrase("you moved it");
export const SKIPPED = phrase("you skipped it");

export function whyBroken({ movedTo, doneAt, during }: Silence): Phrase {
  if (during) return phrase("it fell during {during}", { during });
  if (doneAt) return phrase("you had done it already");

  return movedTo ? MOVED : SKIPPED;
}

/** All the times that the clock stops at for the item: those of its timing, and those that some were moved to. */
export function timesOf({ timing, breaks }: Broken): Times {
  return breaks.length === 0 ? timing : { ...timing, also: breaks.flatMap(({ movedTo }) => movedTo ?? []) };
}

/** Adds a skip. It swallows the skips that it touches, and silences what was moved into it. */
export function withSkip(breaks: Break[], stretch: Stretch): Break[] {
  const touches = (each: Break): boolean =>
    isSkip(each) && each.from <= stretch.to && stretch.from <= each.to;
  const joined = [stretch, ...breaks.filter(touches)];
  const others = breaks
    .filter((each) => !touches(each))
    .map(({ movedTo, ...rest }) => (!movedTo || holds(stretch, movedTo) ? rest : { ...rest, movedTo }));

  const from = Math.min(...joined.map((each) => each.from));
  const skip = { from, to: Math.max(...joined.map((each) => each.to)) };

  return [...others.filter((each) => !(isSkip(each) && overlap(each, skip))), skip];
}

/** Moves the occurrence at `at`, or marks it done. One that was moved there is moved again. */
export function withException(breaks: Break[], at: number, what: Pick<Break, "movedTo" | "doneAt">): Break[] {
  const moved = breaks.find(({ movedTo }) => movedTo === at);
  const others = breaks.filter((each) => each !== moved);
  if (!moved) return [...others, { ...justAt(at), ...what }];
  if (what.doneAt) return [...others, { ...moved, ...what }];

  return what.movedTo === moved.from ? others : [...others, { ...justAt(moved.from), ...what }];
}

/** Takes the stretch out of every skip. */
export function withoutSkip(breaks: Break[], stretch: Stretch): Break[] {
  return breaks.flatMap((each) => {
    if (!isSkip(each) || !overlap(each, stretch)) return each;

    const ends = [
      { from: each.from, to: stretch.from },
      { from: stretch.to, to: each.to },
    ];
    return ends.filter(({ from, to }) => from < to);
  });
}

/** Whether any of it, or the time that it was moved to, lies at or after `at`. */
export function reaches({ to, movedTo = 0 }: Break, at: number): boolean {
  return to > at || movedTo >= at;
}

/**
 * The breaks under a new timing. Days off stay as they are. A break that starts or ends on an occurrence
 * follows it to its new hour, so that a dose that is skipped, moved or taken does not ring after all.
 */
export function retimedBreaks(item: Broken, timing: Timing, zone: string, newZone = zone): Break[] {
  if ("at" in timing || timing.kind === "none") return [];

  const onDayOf = (times: Timing, at: number, where: string): number[] =>
    take(instantsOf(times, where), startOfDay(at, where) - 1, MOST_IN_A_DAY, startOfDay(at, where, 1) - 1);

  /** Null for an occurrence that has no counterpart on its day. */
  const follow = (at: number): number | null => {
    const same = followsZone(timing) ? sameWallTime(at, zone, newZone) : at;
    const before = onDayOf(item.timing, at, zone);
    if (!before.includes(at) || nextOccurrence(timing, newZone, same - 1) === same) return same;

    const after = onDayOf(timing, same, newZone);
    if (after.length === before.length) return after[before.indexOf(at)] ?? null;

    // A time of day that stays is another dose, which must still ring when this one is dropped.
    const stays = before.map((at) => (followsZone(timing) ? sameWallTime(at, zone, newZone) : at));
    const added = after.filter((at) => !stays.includes(at));

    return added.toSorted((one, other) => Math.abs(one - same) - Math.abs(other - same))[0] ?? null;
  };

  return breaksOf(item).flatMap((each) => {
    const [first, last] = [follow(each.from), follow(each.to - 1)];
    if (isSingle(each)) return first === null ? [] : { ...each, ...justAt(first) };

    return { from: Math.max(0, first ?? each.from), to: (last ?? each.to - 1) + 1 };
  });
}

/** A repeat that follows its user to a new zone takes its breaks along, so that a skipped Friday stays Friday. */
export function rezonedBreaks(item: Broken, from: string, to: string, now: number): Break[] {
  const move = (at: number): number => sameWallTime(at, from, to);

  return breaksOf(item).map((each) => ({
    ...each,
    // A pause that has begun goes on without a gap.
    from: each.from <= now && !isSingle(each) ? 0 : move(each.from),
    to: move(each.to - 1) + 1,
    ...(each.movedTo && { movedTo: move(each.movedTo) }),
  }));
}
