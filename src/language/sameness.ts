import { isDeepStrictEqual } from "node:util";
import type { TimeContext } from "../time/context.ts";
import { localTime } from "../time/local.ts";
import { nextOccurrence, upcoming, withTimeOfDay } from "../time/occurrences.ts";
import { carriedOn } from "../time/recurrence/carry-on.ts";
import type { Timing } from "../time/timing.ts";
import { describeTiming } from "./index.ts";

const COMPARED = 40;

type Placed = [Timing, TimeContext];

/** Whether two spellings of a time, such as a preset and its cron line, come to the same. */
export function ringsAlike(one: Placed, other: Placed): boolean {
  if ("at" in one[0] || "at" in other[0]) return isDeepStrictEqual(one[0], other[0]);

  const timesOf = ([timing, { zone, now }]: Placed): number[] => upcoming(timing, zone, now, COMPARED);
  const times = timesOf(one);
  if (!isDeepStrictEqual(times, timesOf(other))) return false;

  // An end, an exception or a month left out may lie beyond those times, but it is in the words.
  return times.length < COMPARED || describeTiming(...one) === describeTiming(...other);
}

/** The new time of day, if that is all that differs between two repeats. */
export function movedHour(before: Timing, after: Timing, context: TimeContext): string | null {
  const { zone, now } = context;
  const next = "at" in before || "at" in after ? null : nextOccurrence(after, zone, now);
  if (next === null) return null;

  const time = localTime(next, zone);
  const moved = withTimeOfDay(before, zone, time);

  return moved && ringsAlike([carriedOn(before, moved, context), context], [after, context]) ? time : null;
}
