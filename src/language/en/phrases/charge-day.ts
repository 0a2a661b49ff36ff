import { UserError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import type { TimeContext } from "../../../time/context.ts";
import { Cursor } from "../../time/cursor.ts";
import type { Parts } from "../../time/parts.ts";
import { isPastDay, pastDay } from "../../time/resolve/past.ts";
import { day } from "../time/rules/days.ts";
import { offset } from "../time/rules/durations.ts";
import { periods } from "../time/rules/periods.ts";
import { tokenize } from "../time/tokens.ts";

/** The words of a day, and the text without them. */
type Dated = { day: string | undefined; rest: string };

/** With its usual misspellings. */
export const YESTERDAY = /\b(?:y['’]?day|yest|yeterday|y[a-z]{0,2}s[a-z]{0,4}d(?:ay|ya?))\b/i;

const MOST_WORDS = 7;
/** Merchants that end like a day: "Ruby Tuesday", "The Sun". */
const ENDS_AS_NAME = /(?:ruby|black|cyber) \w+day$|(?<!\bon|\blast) sun$/i;
/** "5th Avenue", "Sat Nav" and "2.5 kg" open like days, so these count only where no other word goes on. */
const MAY_OPEN_NAME = /^(?:on )?(?:(?:the )?\d+[a-z]{2}|sun|mon|wed|sat|\d+\.\d+)$/i;

function dayParts(words: string): Parts | undefined {
  const cursor = new Cursor(tokenize(words.replace(YESTERDAY, "yesterday").replace(/\bnite$/i, "night")));
  const parts = cursor.accept("just now") ? { daysAhead: 0 } : cursor.read(offset, day, periods);
  if (!parts || words === "24/7") return undefined;

  // "Yesterday evening" is yesterday, but "Christmas", "Safety First" and "on 15" are things to spend on.
  if (parts.daysAhead) cursor.read(periods);
  if ((parts.dates && !/\d/.test(words)) || (parts.monthDays && !/\d[a-z]{2}$/i.test(words)))
    return undefined;

  return cursor.done && isPastDay(parts) && !/coming/i.test(words) ? parts : undefined;
}

export function isDay(words: string): boolean {
  return dayParts(words) !== undefined;
}

export function leadingDay(text: string): Dated {
  const words = text.split(" ");

  for (let count = Math.min(MOST_WORDS, words.length - 1); count > 0; count -= 1) {
    const [day, rest] = [words.slice(0, count).join(" "), words.slice(count).join(" ")];
    const isName = MAY_OPEN_NAME.test(day) && !/^(?:on|for|at|to|i|spent|paid) /i.test(rest);

    if (!isName && isDay(day.replace(/,$/, ""))) return { day: day.replace(/,$/, ""), rest };
  }

  return { day: undefined, rest: text };
}

export function trailingDay(text: string): Dated {
  // "Today" is a name only with its capital, as in "USA Today".
  const words = ENDS_AS_NAME.test(text) || text.endsWith(" Today") ? [] : text.split(" ");

  for (let count = Math.min(MOST_WORDS, words.length - 1); count > 0; count -= 1) {
    const day = words.slice(-count).join(" ");

    if (isDay(day)) return { day, rest: words.slice(0, -count).join(" ").replace(/,$/, "") };
  }

  return { day: undefined, rest: text };
}

/** The wall midnight of a charge's day. Null when that depends on the order of day and month. */
export function readPastDay(typed: string, context: TimeContext): number | null {
  const found = pastDay(dayParts(typed) ?? {}, context);

  if (found === "impossible")
    throw new UserError(
      phrase("There is no such day as “{typed}”, so nothing is saved. Check the date.", { typed }),
    );
  if (found === "ahead")
    throw new UserError(
      phrase(
        "“{typed}” is still ahead, so nothing is saved. Send the day that it was paid, with its year if that is an earlier one.",
        { typed },
      ),
    );

  return found === "needsDateOrder" ? null : found;
}
