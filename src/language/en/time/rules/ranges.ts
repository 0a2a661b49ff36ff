import type { Cursor } from "../../../time/cursor.ts";
import type { CalendarDate, Parts } from "../../../time/parts.ts";
import { date, dayNumber, endsDate } from "./dates.ts";
import { holiday } from "./holidays.ts";
import { AND, RANGE } from "./words.ts";

/** A date, or a day whose month stands at the other end of a range or a list. */
type End = CalendarDate | number;

function end(cursor: Cursor): End | undefined {
  const named = cursor.read(date, () => holiday(cursor)?.dates?.[0]);

  return named ?? cursor.after("the", dayNumber) ?? cursor.read(dayNumber);
}

function inMonthOf(day: End, other: End | undefined): CalendarDate | undefined {
  if (typeof day !== "number") return day;

  return typeof other === "object" && !other.swappable ? { ...other, day } : undefined;
}

/** "29 March to 9 April", "from 15 to 19 March", "March 11-14". */
export function dateRange(cursor: Cursor): Parts | undefined {
  const opener = cursor.accept("from|between");
  const from = end(cursor);
  const isLinked = from && cursor.accept(opener === "between" ? `and|&|${RANGE}` : `${RANGE}|up to|untill`);
  const to = isLinked ? end(cursor) : undefined;
  if (!from || !to) return undefined;

  const [first, last] = [inMonthOf(from, to), inMonthOf(to, from)];
  if (!first || !last || (first.month === last.month && first.day > last.day)) return undefined;

  cursor.accept("inclusive");
  return { start: { dates: [first] }, until: { dates: [last] } };
}

/** "24, 25 and 26 December", "March 11 and 12". */
export function daysOfOneMonth(cursor: Cursor): Parts | undefined {
  const ends = cursor.list(end, AND) ?? [];
  // In "on 5 April, 6 people" the list ends before the 6.
  const mayBeCount = !endsDate(cursor) || cursor.peek(-2)?.text === ",";
  if (typeof ends.at(-1) === "number" && mayBeCount) return undefined;

  const [named, ...others] = ends.filter((day) => typeof day !== "number");
  const dates = ends.flatMap((day) => inMonthOf(day, named) ?? []);

  return ends.length > 1 && others.length === 0 && dates.length === ends.length ? { dates } : undefined;
}
