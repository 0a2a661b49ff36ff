// The other resolvers look ahead. This one looks back, as for a charge, whose "Friday" is the last one.
import type { TimeContext } from "../../../time/context.ts";
import { DAY } from "../../../time/units.ts";
import { addToWall, midnightOf, toWall, wallFromIso } from "../../../time/wall.ts";
import { roughMs } from "../lengths.ts";
import { type CalendarDate, hasOnly, type Parts } from "../parts.ts";

/** A wall midnight, or why there is none. */
export type PastDay = number | "needsDateOrder" | "ahead" | "impossible";

// "15 March" on 10 March is more likely a slip or a plan than a day of last year.
const SOON = 60 * DAY;

/** Whether the parts name just one day, in words that can mean a past one. */
export function isPastDay(parts: Parts): boolean {
  const { offset, daysAhead, weekdays, monthDays, dates, which } = parts;
  if (offset) return roughMs(offset) < 0;
  if (daysAhead !== undefined) return daysAhead <= 0 && hasOnly(parts, "daysAhead", "periods");

  const days = weekdays ?? monthDays ?? dates;
  return days?.length === 1 && which !== "next" && hasOnly(parts, "weekdays", "which", "monthDays", "dates");
}

export function pastDay(parts: Parts, { now, zone, dateOrder }: TimeContext): PastDay {
  const { offset, daysAhead, weekdays, monthDays, dates: [date] = [] } = parts;
  const wall = toWall(now, zone);
  const today = midnightOf(wall);

  if (offset) return midnightOf(addToWall(wall, { months: offset.months, days: offset.days }) + offset.ms);
  if (daysAhead !== undefined) return today + daysAhead * DAY;

  if (date?.swappable && !dateOrder) return "needsDateOrder";
  if (date?.swappable && dateOrder === "dayFirst")
    return lastDated({ ...date, day: date.month, month: date.day }, today);
  if (date) return lastDated(date, today);

  const lastTwoMonths = Array.from({ length: 62 }, (_, back) => new Date(today - back * DAY));
  const found = lastTwoMonths
    .slice(parts.which === "last" ? 1 : 0)
    .find((day) => weekdays?.includes(day.getUTCDay() || 7) ?? monthDays?.includes(day.getUTCDate()));

  return found?.getTime() ?? "impossible";
}

function lastDated({ year, month, day }: CalendarDate, today: number): PastDay {
  const thisYear = new Date(today).getUTCFullYear();
  const years = year === undefined ? [thisYear + 1, thisYear, thisYear - 1] : [year];
  const pad = (number: number): string => String(number).padStart(2, "0");

  const wall = years
    .flatMap((each) => wallFromIso(`${each}-${pad(month)}-${pad(day)}T00:00:00`) ?? [])
    .find((each) => year !== undefined || each <= today + SOON);
  if (wall === undefined) return "impossible";

  return wall > today ? "ahead" : wall;
}
