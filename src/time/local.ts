import { Temporal } from "temporal-polyfill";
import { UserError } from "../base/errors.ts";
import { phrase } from "../base/text/t.ts";
import { DAY } from "./units.ts";
import {
  addToWall,
  fromWall,
  midnightOf,
  parseTimeOfDay,
  sinceMidnight,
  toWall,
  wallFromIso,
  wallToIso,
} from "./wall.ts";

const LOCAL_DATE_TIME =
  /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?:(:\d\d)(?:\.\d+)?)?\s*(Z|[+-]\d\d(?::?\d\d)?)?$/i;

export function localDateTime(at: number, zone: string): string {
  return wallToIso(toWall(at, zone));
}

export function localDate(at: number, zone: string): string {
  return localDateTime(at, zone).slice(0, -9);
}

export function localTime(at: number, zone: string): string {
  return localDateTime(at, zone).slice(-8, -3);
}

export function instantOf(dateTime: string, zone: string): number {
  const match = LOCAL_DATE_TIME.exec(dateTime.trim());
  if (!match) throw new UserError(phrase("Write the local date and time as YYYY-MM-DDTHH:MM."));

  const [, date, time, seconds = ":00", offset] = match;
  if (offset) throw new UserError(phrase("Give the local time, with no Z or offset: YYYY-MM-DDTHH:MM."));

  const wall = wallFromIso(`${date}T${time}${seconds}`);
  if (wall === null)
    throw new UserError(
      phrase("{moment} does not exist. Check the day and the time.", { moment: `${date} ${time}` }),
    );

  return fromWall(wall, zone);
}

export function startOfDay(at: number, zone: string, plusDays = 0): number {
  return atTimeOfDay(at, zone, "00:00", plusDays);
}

export function atTimeOfDay(at: number, zone: string, time: string, plusDays = 0): number {
  return fromWall(midnightOf(toWall(at, zone)) + plusDays * DAY + parseTimeOfDay(time), zone);
}

/** Days and longer move the wall clock; hours and shorter are elapsed time. */
export function addDuration(at: number, zone: string, isoDuration: string): number {
  try {
    const duration = Temporal.Duration.from(isoDuration.trim());
    const { years, months, weeks, days } = duration;
    const elapsed = duration.with({ years: 0, months: 0, weeks: 0, days: 0 }).total("milliseconds");

    // A round trip through the wall clock would leave the second pass of a repeated hour.
    const movesDate = years !== 0 || months !== 0 || weeks !== 0 || days !== 0;
    const moved = movesDate
      ? fromWall(addToWall(toWall(at, zone), { years, months, weeks, days }), zone)
      : at;

    return Temporal.Instant.fromEpochMilliseconds(moved + Math.round(elapsed)).epochMilliseconds;
  } catch {
    throw new UserError(phrase("Write the duration in ISO 8601 form, such as PT20M, PT2H or P3D."));
  }
}

/** The end of the quiet hours that `at` lies in, or null outside them. */
export function quietUntil(at: number, zone: string, hours: { from: string; to: string }): number | null {
  const wall = toWall(at, zone);
  const from = parseTimeOfDay(hours.from);
  const intoQuiet = sinceMidnight(wall - from);
  const length = sinceMidnight(parseTimeOfDay(hours.to) - from);
  if (intoQuiet >= length) return null;

  // An end inside a repeated hour has already passed on that hour's second pass.
  const end = fromWall(wall - intoQuiet + length, zone);
  return end > at ? end : null;
}
