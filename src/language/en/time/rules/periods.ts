import { type Cursor, isOneOf } from "../../../time/cursor.ts";
import { exactClock, type Parts, type Period } from "../../../time/parts.ts";
import { NEAR_DAYS, PERIODS, PLURAL_PERIODS, WEEKDAYS } from "./words.ts";

export function periodList(cursor: Cursor): Period[] | undefined {
  const separator = ",|and|&|, and|and every|and each";
  const period = (): Period | undefined => {
    cursor.accept("in the");
    return cursor.lookUp(PERIODS);
  };
  // Two with only a space between them are a time and a title: "every morning night cream".
  const threeOrMore = (): Period[] | undefined => {
    const found = cursor.looseList(period, separator);
    return found && found.length > 2 ? found : undefined;
  };

  return cursor.read(threeOrMore) ?? cursor.list(period, separator);
}

/** "in the morning", "tonight", "late evening", "on mornings". */
export function periods(cursor: Cursor): Parts | undefined {
  const early = cursor.accept("early|late|mid|early -|late -|mid -");
  const isFirstThing = cursor.accept("first thing|1 st thing") !== undefined;
  const rough: Parts = early ? { needsClock: true } : {};

  if (cursor.accept("tonight|tonite|to night|later tonight")) {
    return { ...rough, daysAhead: 0, periods: ["night"] };
  }
  if (cursor.accept("last night")) return { daysAhead: -1, periods: ["night"] };

  const opener = cursor.accept("in the|in|at|on|this|later this|during the");
  if (cursor.accept("early|late|mid|early -|late -|mid -")) rough.needsClock = true;

  const plural = cursor.list(() => cursor.lookUp(PLURAL_PERIODS));
  if (plural) return { ...rough, periods: plural, recurs: true, ...(opener ? {} : { faint: true }) };

  const found = opener === "on" ? undefined : periodList(cursor);
  if (!found) return isFirstThing && !opener ? { periods: ["morning"] } : undefined;
  if (opener?.endsWith("this")) return { ...rough, daysAhead: 0, periods: found };

  return { ...rough, periods: found, ...(opener || isFirstThing ? {} : { faint: true }) };
}

/** "end of day", or the "end of" in "end of tomorrow". */
export function endOfDay(cursor: Cursor): Parts | undefined {
  cursor.accept("at");
  cursor.accept("the");
  if (cursor.accept("eod|end of day|end of the day|end - of - day")) return { periods: ["endOfDay"] };
  if (isOneOf(cursor.peek(-1), "by|due") && cursor.accept("cob|eob|close of business"))
    return { clocks: [exactClock(17)] };
  if (!cursor.accept("end of|end of the")) return undefined;

  const next = cursor.peek(cursor.sees("this|next") ? 1 : 0);
  return isOneOf(next, NEAR_DAYS, WEEKDAYS) ? { periods: ["endOfDay"] } : undefined;
}
