import { groupBy } from "../../../base/group-by.ts";
import { stampValue } from "../../../time/recurrence/stamp.ts";
import type { Timing } from "../../../time/timing.ts";
import { HOUR, MINUTE, SECOND } from "../../../time/units.ts";
import { sortedSet } from "../sets.ts";

/** The fields of one RRULE. Those that are undefined are left out. */
export type Fields = Record<string, string | number | (string | number)[] | undefined>;

const DAY_CODES = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];

export function dayCode(weekday: number): string {
  return DAY_CODES[weekday - 1] ?? "";
}

/** A wall time as iCalendar writes it. */
export function stamp(wall: number): string {
  return stampValue({ wall, dateOnly: false });
}

export function ruleTiming(start: string, rules: Fields[], exceptions: string[] = []): Timing {
  const lines = rules.map((fields) => {
    const present = Object.entries(fields).filter(([, value]) => value !== undefined);
    return `RRULE:${present.map(([name, value]) => `${name}=${value}`).join(";")}`;
  });
  const exceptionLines = exceptions.length > 0 ? [`EXDATE;VALUE=DATE:${exceptions.join(",")}`] : [];

  return { kind: "rrule", rrule: [`DTSTART:${start}`, ...lines, ...exceptionLines].join("\n") };
}

export function clockFields(time: number): Fields {
  return {
    BYHOUR: Math.floor(time / HOUR),
    BYMINUTE: Math.floor((time % HOUR) / MINUTE),
    BYSECOND: (time % MINUTE) / SECOND,
  };
}

/** Sorted times of day as few BYHOUR × BYMINUTE products: minutes that share their hours share a rule. */
export function clockProducts(times: number[]): Fields[] {
  if (times.some((time) => time % MINUTE !== 0)) return times.map(clockFields);

  const minuteOf = (time: number): number => (time % HOUR) / MINUTE;
  const hoursAt = (minute: number): string =>
    times
      .filter((time) => minuteOf(time) === minute)
      .map((time) => Math.floor(time / HOUR))
      .join();
  const minutesByHours = groupBy(sortedSet(times.map(minuteOf)), hoursAt);

  return [...minutesByHours].map(([hours, minutes]) => ({ BYHOUR: hours, BYMINUTE: minutes }));
}
