import { DAY, HOUR, MINUTE, SECOND } from "../../../../time/units.ts";
import type { Cursor } from "../../../time/cursor.ts";
import type { Duration, Parts, Step } from "../../../time/parts.ts";
import { integer } from "./numbers.ts";
import { UNITS, type Unit } from "./words.ts";

const ONE: Record<Unit, Duration> = {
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

function fraction(cursor: Cursor): number | undefined {
  if (cursor.accept("half|a half|one half|1/2|½")) return 0.5;
  if (cursor.accept("quarter|a quarter|one quarter|1/4|¼")) return 0.25;

  return cursor.accept("three quarters|3 quarters|3/4|¾") ? 0.75 : undefined;
}

function andFraction(cursor: Cursor): number | undefined {
  return cursor.accept("and|&") || cursor.sees("1/2|1/4|3/4|½|¼|¾") ? fraction(cursor) : undefined;
}

/** "1,5". */
function commaDecimal(cursor: Cursor): number | undefined {
  const [whole] = cursor.digits(/^(\d)$/) ?? [];
  const isJoined = whole && cursor.peek()?.glued && cursor.accept(",") && cursor.peek()?.glued;
  const [part] = (isJoined && cursor.digits(/^(5|25|75)$/)) || [];

  return part ? Number(`${whole}.${part}`) : undefined;
}

function amount(cursor: Cursor): number | undefined {
  const part = fraction(cursor);
  if (part !== undefined) {
    cursor.accept("of an|of a|an|a");
    return part;
  }

  if (cursor.accept("a couple of|a couple|couple of|couple")) return 2;

  const decimal = cursor.digits(/^(\d{1,4}\.\d\d?)$/);
  if (decimal) return Number(decimal[0]);

  const withComma = cursor.read(commaDecimal);
  if (withComma !== undefined) return withComma;

  const whole = cursor.accept("a|an") ? 1 : integer(cursor);
  return whole === undefined ? undefined : whole + (cursor.read(andFraction) ?? 0);
}

/** "2h", "half an hour", "an hour and a half". */
export function term(cursor: Cursor): Term | undefined {
  const count = amount(cursor);
  cursor.accept("-|more");

  const unit = cursor.lookUp(UNITS);
  if (count === undefined || unit === undefined) return undefined;

  // In "an hour and a half hour" the half is a term of its own.
  const extra = cursor.read(() => {
    const part = andFraction(cursor);
    return UNITS.has(cursor.peek()?.text ?? "") ? undefined : part;
  });

  return { amount: count + (extra ?? 0), unit };
}

/** The "30" of "1h30" and "1 hour 30". */
function bareMinutes(cursor: Cursor): Term | undefined {
  const count = integer(cursor);
  const stands = cursor.peek()?.kind !== "word" || cursor.sees("to|about|that|from");

  return count !== undefined && count < 60 && stands ? { amount: count, unit: "minutes" } : undefined;
}

/** Terms in falling order of size: "1 day, 2 hours and 5 minutes". */
export function duration(cursor: Cursor): Duration | undefined {
  const terms: Term[] = [];
  let next = cursor.read(term);

  while (next) {
    const last: Term = next;
    terms.push(last);

    next = cursor.read(() => smallerTerm(cursor, last.unit));
    if (last.unit === "hours") next ??= cursor.read(bareMinutes);
  }

  return terms.length > 0 ? total(terms) : undefined;
}

function smallerTerm(cursor: Cursor, than: Unit): Term | undefined {
  cursor.accept(",|and|, and|&");
  const next = term(cursor);

  return next && roughMs(ONE[next.unit]) < roughMs(ONE[than]) ? next : undefined;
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

/** "in 20 minutes", "2 hours from now", "3 days ago". */
export function offset(cursor: Cursor): Parts | undefined {
  const opener = cursor.accept("in|after");
  cursor.accept("about|around|approximately|roughly|exactly|like|just|another|~");

  const length = duration(cursor);
  if (!length) return undefined;

  if (!opener && cursor.accept("ago")) return { offset: negated(length) };

  const closer = cursor.accept("from now|from right now|after now|later|hence|time|' time|’ time");
  if (opener) cursor.accept("or so");

  return opener || (closer && !closer.endsWith("time")) ? { offset: length } : undefined;
}
