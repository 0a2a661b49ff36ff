import { UserError } from "../../../base/errors.ts";
import { phrase, t } from "../../../base/text/t.ts";
import { DAY } from "../../../time/units.ts";
import { addToWall, fromWall, toWall } from "../../../time/wall.ts";
import { formatWallDay, monthName, ordinal } from "../../format.ts";
import type { CalendarDate, Duration } from "../parts.ts";
import type { Option, Setting } from "./branches.ts";

// A day is held as one number: the wall time of its midnight.

/** Months past 12 and days past the month's end roll over. */
export function dayOf(year: number, month: number, day: number): number {
  return Date.UTC(year, month - 1, day);
}

export function fieldsOf(day: number): { year: number; month: number; day: number; weekday: number } {
  const date = new Date(day);

  return {
    year: date.getUTCFullYear(),
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    weekday: date.getUTCDay() || 7,
  };
}

export function monthLength(year: number, month: number): number {
  return fieldsOf(dayOf(year, month + 1, 0)).day;
}

/** The weekday of the Monday-to-Sunday week that holds `day`. */
export function inWeekOf(day: number, weekday: number): number {
  return day + (weekday - fieldsOf(day).weekday) * DAY;
}

export function shifted(day: number, { months, days }: Duration): number {
  if (Math.abs(months) > 1200 || Math.abs(days) > 36_500)
    throw new UserError(phrase("That is too far away."));

  return addToWall(day, { months, days });
}

/** Days and months move the wall clock, and the rest is elapsed time. */
export function later(at: number, length: Duration, zone: string): number {
  const movesDate = length.months !== 0 || length.days !== 0;

  return (movesDate ? fromWall(shifted(toWall(at, zone), length), zone) : at) + length.ms;
}

export function dayOptions(days: number[], setting: Setting): Option<number>[] {
  return [...new Set(days)].map((day) => ({ value: day, label: formatWallDay(day, setting.context) }));
}

/** Puts the month and day in the user's order, and refuses a date that no calendar has. */
export function settleDate(date: CalendarDate, { context, ask }: Setting): CalendarDate {
  const swapped = { ...date, month: date.day, day: date.month };
  const name = ({ day, month }: CalendarDate): string => t("{day} {month}", { day, month: monthName(month) });

  if (date.month < 1 || date.month > 12 || date.day < 1)
    throw new UserError(phrase("There is no such date."));
  if (date.swappable && context.dateOrder) return context.dateOrder === "dayFirst" ? swapped : date;

  if (date.swappable) {
    return ask({
      question: t("Is that {one} or {other}?", { one: name(swapped), other: name(date) }),
      options: [
        { value: swapped, label: name(swapped), dateOrder: "dayFirst" },
        { value: date, label: name(date), dateOrder: "monthFirst" },
      ],
    });
  }

  const leapYear = 2000;
  if (date.day > monthLength(date.year ?? leapYear, date.month)) {
    const month = [monthName(date.month), date.year].join(" ").trim();
    throw new UserError(phrase("There is no {day} in {month}.", { day: ordinal(date.day), month }));
  }

  return date;
}

export function checkMonthDay(day: number): void {
  if (day === 0 || day > 31) throw new UserError(phrase("No month has a {day}.", { day: ordinal(day) }));
}
