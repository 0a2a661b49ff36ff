import { type Cursor, isOneOf } from "../../../time/cursor.ts";
import { isStandingException, type Parts } from "../../../time/parts.ts";
import { monthScope } from "./dates.ts";
import { day } from "./days.ts";
import { limit, oneDay } from "./limits.ts";
import { dateRange, daysOfOneMonth } from "./ranges.ts";
import { RANGE } from "./words.ts";

const EXCEPT =
  "except|except for|excluding|excl|excl .|but not|but|not|apart from|other than|skip|skipping|with the exception of";

/** "Tomorrow until Sunday", "Thu 11 March to Sun 14 March". */
function dayRange(cursor: Cursor): Parts | undefined {
  cursor.accept("from");
  const start = oneDay(cursor);
  const until = start && !isStandingException(start) && cursor.accept(RANGE) ? oneDay(cursor) : undefined;

  return start && until && { start, until };
}

function exception(cursor: Cursor): Parts[] | undefined {
  cursor.accept("in|during|on|over");

  // "Not over Christmas" means several days, and does not say which.
  if (cursor.sees("christmas|xmas|easter") && !isOneOf(cursor.peek(1), "day|eve|sunday|monday"))
    return undefined;

  const isThisWeek = cursor.sees("this");
  const found = cursor.read(dateRange, daysOfOneMonth, dayRange, oneDay, day, monthScope);
  if (!found) return undefined;
  if (isThisWeek && found.weekdays)
    return found.weekdays.map((weekday) => ({ weekdays: [weekday], weeksAhead: 0 }));

  // In "except 11 March for a week" the week may be the break, or the whole repeat.
  return !isStandingException(found) && !found.until && cursor.sees(limit) ? undefined : [found];
}

/** "except Friday", "but not in August", "except on Dec 25 and Jan 1", "except 29 March to 9 April". */
export function except(cursor: Cursor): Parts | undefined {
  const found = cursor.accept(EXCEPT) ? cursor.list(exception, ",|and|or|&|, and") : undefined;

  return found && { except: found.flat() };
}
