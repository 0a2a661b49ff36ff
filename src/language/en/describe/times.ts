import { listOf } from "../../../base/text/t.ts";
import type { TimeContext } from "../../../time/context.ts";
import type { Rule } from "../../../time/recurrence/rule.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../../time/units.ts";
import { formatWallTime } from "../../format.ts";
import type { DayWords } from "./days.ts";
import { every, joinWords, runs } from "./words.ts";

const MIN_WINDOW = 4;
const MAX_LISTED = 8;

/** Days with their sorted times of day. Null when the times are too many to list and unevenly spaced. */
export function describeTimes(times: number[], days: DayWords, context: TimeContext): string | null {
  const [first = 0, second = 0] = times;
  const step = second - first;
  const isWindow = times.length >= MIN_WINDOW && times.every((time, index) => time === first + index * step);

  if (!isWindow) return times.length > MAX_LISTED ? null : listTimes(times, days, context);

  const isAllDay = times.length * step === DAY;
  if (isAllDay && first === 0) return joinWords(everyStep(step), days.closing);
  if (isAllDay && step === HOUR && first % MINUTE === 0) {
    return joinWords(`every hour at :${String(first / MINUTE).padStart(2, "0")}`, days.closing);
  }

  const span = `from ${clockTime(first, context)} to ${clockTime(times.at(-1) ?? first, context)}`;
  return joinWords(everyStep(step), span, days.closing);
}

export function listTimes(times: number[], days: DayWords, context: TimeContext): string {
  return `${days.opening} at ${listOf(times.map((time) => clockTime(time, context)))}`;
}

/** The hours, minutes and seconds of a rule as they stand, for when no shorter form is true. */
export function describeClockParts({ byHour, byMinute, bySecond }: Rule): string {
  const part = (unit: string, values: number[] | undefined): string | undefined =>
    values && `${unit}${values.length > 1 ? "s" : ""} ${listOf(runs(values, String))}`;

  const seconds = bySecond?.join() === "0" ? undefined : bySecond;
  const parts = [part("second", seconds), part("minute", byMinute), part("hour", byHour)].filter(Boolean);

  return parts.length === 0 ? "" : `${seconds || byMinute ? "at" : "during"} ${parts.join(" of ")}`;
}

export function everyStep(step: number): string {
  if (step % HOUR === 0) return every(step / HOUR, "hour");

  return step % MINUTE === 0 ? every(step / MINUTE, "minute") : every(step / SECOND, "second");
}

function clockTime(time: number, context: TimeContext): string {
  return formatWallTime(time, context, time % MINUTE !== 0);
}
