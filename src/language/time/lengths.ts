import { DAY, HOUR, MINUTE, SECOND } from "../../time/units.ts";
import type { Duration, Step } from "./parts.ts";

export type Unit = "seconds" | "minutes" | "hours" | "days" | "weeks" | "fortnights" | "months" | "years";

export const ONE: Record<Unit, Duration> = {
  seconds: { months: 0, days: 0, ms: SECOND },
  minutes: { months: 0, days: 0, ms: MINUTE },
  hours: { months: 0, days: 0, ms: HOUR },
  days: { months: 0, days: 1, ms: 0 },
  weeks: { months: 0, days: 7, ms: 0 },
  fortnights: { months: 0, days: 14, ms: 0 },
  months: { months: 1, days: 0, ms: 0 },
  years: { months: 12, days: 0, ms: 0 },
};

export interface Term {
  amount: number;
  unit: Unit;
}

/** Undefined for lengths that have no one meaning, such as half a month. */
export function total(terms: Term[]): Duration | undefined {
  const sum = (field: keyof Duration): number =>
    terms.reduce((sofar, { amount, unit }) => sofar + amount * ONE[unit][field], 0);
  const days = Math.floor(sum("days"));
  const ms = Math.round(sum("ms") + (sum("days") - days) * DAY);

  return Number.isInteger(sum("months")) ? { months: sum("months"), days, ms } : undefined;
}

/** For comparing lengths only. */
export function roughMs(length: Duration): number {
  return (length.months * 30 + length.days) * DAY + length.ms;
}

export function negated(length: Duration): Duration {
  return { months: -length.months, days: -length.days, ms: -length.ms };
}

/** A duration as a whole number of one unit, if it is one. */
export function stepOf({ months, days, ms }: Duration): Step | undefined {
  if (months > 0) {
    if (days > 0 || ms > 0) return undefined;
    return months % 12 === 0 ? { amount: months / 12, unit: "years" } : { amount: months, unit: "months" };
  }

  if (days > 0 && ms === 0) {
    return days % 7 === 0 ? { amount: days / 7, unit: "weeks" } : { amount: days, unit: "days" };
  }

  const minutes = (days * DAY + ms) / MINUTE;
  if (!Number.isInteger(minutes)) return undefined;

  return minutes % 60 === 0 ? { amount: minutes / 60, unit: "hours" } : { amount: minutes, unit: "minutes" };
}
