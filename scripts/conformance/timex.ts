import { Temporal } from "temporal-polyfill";
import { DEFAULT_DAY_PARTS } from "../../src/time/context.ts";

const TIMEX = /^(?:XXXX-WXX-(\d|WE)|XXXX-(\d\d|XX)-(\d\d))?(?:T(\d\d(?::\d\d)?|MO|AF|EV|NI))?$/;

const DAY_PARTS: Record<string, string> = {
  MO: DEFAULT_DAY_PARTS.morning,
  AF: DEFAULT_DAY_PARTS.afternoon,
  EV: DEFAULT_DAY_PARTS.evening,
  NI: DEFAULT_DAY_PARTS.tonight,
};

/** Whether three UTC instants follow a TIMEX set label, such as P2W, T09 or XXXX-WXX-7T09. */
export function fitsTimex(instants: string[], timex: string): boolean {
  const times = instants.map((instant) => Temporal.PlainDateTime.from(instant.slice(0, -1)));
  const stepsBy = (duration: string): boolean =>
    times.length === 3 && times.slice(1).every((time, index) => times[index]?.add(duration).equals(time));

  if (timex.startsWith("P")) return stepsBy(timex);

  const match = TIMEX.exec(timex);
  if (!match) return false;

  const [, weekday, month, day, time] = match;
  const clock = time && (DAY_PARTS[time] ?? time.padEnd(5, ":00"));
  if (clock && !instants.every((instant) => instant.slice(11, 16) === clock)) return false;

  if (weekday === "WE") return times.length === 3 && times.every(({ dayOfWeek }) => dayOfWeek > 5);
  if (weekday) return times[0]?.dayOfWeek === Number(weekday) && stepsBy("P1W");
  if (!day) return stepsBy("P1D");
  if (times[0]?.day !== Number(day)) return false;

  return month === "XX" ? stepsBy("P1M") : times[0].month === Number(month) && stepsBy("P1Y");
}
