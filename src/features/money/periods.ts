import type { Subscription } from "../../db/tables.ts";
import { DAY } from "../../time/units.ts";
import { midnightOf, toWall } from "../../time/wall.ts";

export type Period = Subscription["period"];

interface PeriodFacts {
  months: number;
  /** On average. */
  days: number;
  perYear: bigint;
  /** How many days a charge may be off its date. */
  slack: number;
  /** How many equal charges make a subscription. */
  needed: number;
  noticeDays: number;
}

export const PERIODS: Record<Period, PeriodFacts> = {
  week: { months: 0, days: 7, perYear: 52n, slack: 1, needed: 4, noticeDays: 1 },
  month: { months: 1, days: 30.44, perYear: 12n, slack: 4, needed: 2, noticeDays: 3 },
  quarter: { months: 3, days: 91.31, perYear: 4n, slack: 6, needed: 3, noticeDays: 3 },
  year: { months: 12, days: 365.25, perYear: 1n, slack: 7, needed: 2, noticeDays: 7 },
};

export const PERIOD_NAMES = ["week", "month", "quarter", "year"] as const;

/** The local date, as days since 1970. */
export function dayNumber(at: number, zone: string): number {
  return midnightOf(toWall(at, zone)) / DAY;
}

/** Counted from `day` each time, so that 31 January gives 28 February and then 31 March. */
export function addPeriods(day: number, period: Period, count: number): number {
  const { months, days } = PERIODS[period];
  if (months === 0) return day + count * days;

  const date = new Date(day * DAY);
  const year = date.getUTCFullYear();
  const month = date.getUTCMonth() + months * count;

  return Math.min(Date.UTC(year, month, date.getUTCDate()), Date.UTC(year, month + 1, 0)) / DAY;
}

/** The renewal nearest to `day`: how many periods after `from` it is, and by how many days `day` is late. */
export function nearestRenewal(from: number, day: number, period: Period): { count: number; late: number } {
  const count = Math.round((day - from) / PERIODS[period].days);

  return { count, late: day - addPeriods(from, period, count) };
}

/** Null when the days are no whole number of periods apart. */
export function periodsBetween(from: number, day: number, period: Period): number | null {
  const { count, late } = nearestRenewal(from, day, period);

  return count > 0 && Math.abs(late) <= PERIODS[period].slack ? count : null;
}
