import type { Cursor } from "../../../time/cursor.ts";
import { roughMs, total } from "../../../time/lengths.ts";
import { type Limit, merge, type Parts } from "../../../time/parts.ts";
import { timeOfDay, window } from "./clocks.ts";
import { monthScope, year } from "./dates.ts";
import { day } from "./days.ts";
import { duration, offset } from "./durations.ts";
import { integer } from "./numbers.ts";
import { dateRange } from "./ranges.ts";
import { DONE, repeatLength, timesCount } from "./repeats.ts";
import { MANY_WORKDAYS, PLURAL_PERIODS, PLURAL_WEEKDAYS, RANGE, UNITS } from "./words.ts";

export const NAG_VERBS =
  "nag me|keep nagging me|keep nagging|keep reminding me|keep pinging me|keep bugging me|bug me|pester me";

// In a reminder for someone else, or for a group.
const NAG_OTHERS = ["nag", "keep nagging", "keep reminding"]
  .flatMap((verb) => ["him", "her", "them", "us"].map((whom) => `${verb} ${whom}`))
  .join("|");
const OTHERS_DONE = "he does it|she does it|they do it|we do it|he does|she does|they do|we do";

const OCCASIONS = "doses|sessions|treatments|injections|applications|lessons|classes|visits|appointments";

/** One day, perhaps in two ways: "Friday March 19". */
export function oneDay(cursor: Cursor): Parts | undefined {
  const first = cursor.read(day, monthScope, offset);
  if (!first || first.recurs || first.every) return undefined;

  const both = cursor.read(() => {
    cursor.accept(",");
    const second = first.weekdays || first.weeksAhead ? day(cursor) : undefined;

    return second && !second.recurs ? merge(first, second) : undefined;
  });
  return both ?? first;
}

/** A day, a time, or both in either order. */
export function moment(cursor: Cursor): Parts | undefined {
  const named = cursor.read(oneDay);
  const time = cursor.read(() => {
    const found = named && cursor.sees(window) ? undefined : timeOfDay(cursor);
    return named && found?.faint && found.clocks ? undefined : found;
  });
  const date = named ?? (time && cursor.read(oneDay));

  return date && time ? merge(date, time) : (date ?? time);
}

/** "starting March 19", "from tomorrow", "from June 1 to June 10". */
export function start(cursor: Cursor): Parts | undefined {
  const range = cursor.sees("from|between") ? cursor.read(dateRange) : undefined;
  if (range) return range;

  const opener = cursor.accept("starting|beginning|commencing|start|starts|from|as of|effective|between");
  if (!opener) return undefined;

  cursor.accept("from|with");
  if (cursor.accept("now|right now|now on")) return { start: {} };

  const first = cursor.read(moment, () => cursor.after("in", monthScope));
  // "From June to August" names the months of a repeat.
  if (!first || (first.months?.length ?? 0) > 1) return undefined;

  const until = cursor.after(opener === "between" ? "and" : RANGE, oneDay);
  if (until) return { start: first, until };

  cursor.accept("onwards|onward");
  return opener === "between" ? undefined : { start: first };
}

function until(cursor: Cursor): Limit | undefined {
  const opener = "until|untill|till|til|through|thru|up to|up until|ending|ends|until and including";
  if (!cursor.accept(opener)) return undefined;
  if (cursor.accept(DONE)) return { untilDone: true };
  // "Wait until they do the delivery" is all title.
  if (cursor.accept(OTHERS_DONE))
    return !cursor.peek() || cursor.sees(",|.|;|!|and") ? { untilDone: true } : undefined;
  if (cursor.accept("deleted|cancelled|canceled|further notice|i cancel|i cancel it|i say stop")) return {};

  const last = cursor.read(moment, () => {
    const named = cursor.after("the end of|end of", year);
    return named ? { dates: [{ month: 12, day: 31, year: named }] } : undefined;
  });
  cursor.accept("inclusive");

  return last && { until: last };
}

function span(cursor: Cursor): Limit | undefined {
  if (cursor.accept("for the rest of the day|for the rest of today")) return { until: { daysAhead: 0 } };
  if (cursor.accept("for the rest of the week|for the rest of this week|all week|all this week"))
    return { until: { weeksAhead: 0 } };
  if (cursor.accept("for the rest of the month|for the rest of this month|all month|all this month"))
    return { until: { monthsAhead: 0 } };

  const opener = cursor.accept("for|for the next|for next|over the next|for up to|for at most|for another");
  const unit = opener?.endsWith("next") && !cursor.sees(duration) ? cursor.lookUp(UNITS) : undefined;
  // "Pack for the next day" is no limit.
  if (!opener || unit === "days" || (unit && opener === "for next")) return undefined;

  const length = unit ? total([{ amount: 1, unit }]) : cursor.read(duration, nights);
  return length && { span: length };
}

/** "5 nights", "3 mornings", "10 working days". */
function nights(cursor: Cursor): Limit["span"] {
  const days = integer(cursor);
  const isCounted = days && (cursor.lookUp(PLURAL_PERIODS) ?? cursor.accept(MANY_WORKDAYS));

  return isCounted ? { months: 0, days, ms: 0, ringing: true } : undefined;
}

/** "For 6 Mondays" names both the repeat and its end. */
export function runOfWeekdays(cursor: Cursor): Parts | undefined {
  const weeks = cursor.after("for|for the next", integer);
  const weekday = cursor.lookUp(PLURAL_WEEKDAYS);

  return weeks && weekday
    ? { weekdays: [weekday], recurs: true, span: { months: 0, days: 7 * weeks, ms: 0 } }
    : undefined;
}

/** "For 5 doses". */
function occasions(cursor: Cursor): Limit | undefined {
  const count = cursor.after("for|for the next|stop after", integer);

  return count && cursor.accept(OCCASIONS) ? { count } : undefined;
}

function count(cursor: Cursor): Limit | undefined {
  cursor.accept("for|up to|at most|max|a total of|for a total of|stop after");
  const times = timesCount(cursor);
  cursor.accept("in total|total|max|only|at most");

  return times === undefined ? undefined : { count: times };
}

export function limit(cursor: Cursor): Limit | undefined {
  return cursor.read(until, span, count, occasions);
}

/** "nag me every 10 minutes for an hour", which has an ending of its own. */
export function nag(cursor: Cursor): Parts | undefined {
  cursor.accept("and|then|and then");
  const isNamed = [NAG_OTHERS, NAG_VERBS, "nag|nagging"].some((verbs) => cursor.accept(verbs));
  if (!isNamed) cursor.accept("repeat|repeating|remind me|remind me again|again");

  const length = cursor.accept("every|each") ? repeatLength(cursor) : undefined;
  let ending: Parts = {};

  for (let next = cursor.read(nagLimit); next; next = cursor.read(nagLimit)) {
    const both = merge(ending, next);
    if (!both) return undefined;

    ending = both;
  }

  const isNag = length ? isNamed || (ending.untilDone && length.ms > 0) : isNamed && ending.untilDone;
  return isNag ? { nag: { ...ending, everyMs: length && roughMs(length) } } : undefined;
}

function nagLimit(cursor: Cursor): Limit | undefined {
  cursor.accept(",|or|but|, or|, but");
  return limit(cursor);
}
