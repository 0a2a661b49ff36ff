// The time grammar looks ahead, and a charge lies behind: its "Friday" is the last one.
import { UserError } from "../../../base/errors.ts";
import type { TimeContext } from "../../../time/context.ts";
import { DAY } from "../../../time/units.ts";
import { addToWall, midnightOf, toWall, wallFromIso } from "../../../time/wall.ts";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const WEEKDAYS = "sun mon tue wed thu fri sat".split(" ");

export const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const WEEKDAY = "(?:sun|mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:day)?";
const NTH = String.raw`\d{1,2}(?:st|nd|rd|th)?`;

export const YESTERDAY = "(?:y['’]?day|yest|yeterday|y[a-z]{0,2}s[a-z]{0,4}d(?:ay|ya?))";
// "5th Avenue" and "Sat Nav" go on as names.
const ENDS = "(?=$|,| (?:on|for|at|to|i|spent|paid) )";

export const DAY_WORDS = [
  `(?:the )?day before ${YESTERDAY}|${YESTERDAY}(?: morning| afternoon| evening| night)?|last (?:night|nite)`,
  "today|tonight|just now|this (?:morning|afternoon|evening)",
  String.raw`(?:\d{1,3}|an?|one|two|three) (?:day|week|month)s? ago`,
  `(?:on|last) ${WEEKDAY}`,
  "(?<!(?:ruby|black|cyber) )(?:sun|mon|tues|wednes|thurs|fri|satur)day",
  String.raw`(?:on )?(?:(?:the )?${NTH} ?(?:of )?${MONTH}|${MONTH} ?${NTH})(?:,? (?:19|20)\d\d)?`,
  String.raw`on the \d{1,2}(?:st|nd|rd|th)`,
  String.raw`(?:(?:on )?(?:the )?\d{1,2}(?:st|nd|rd|th)|mon|tues?|wed|thu(?:rs?)?|fri|sat)${ENDS}`,
  String.raw`(?:on )?\d{4}-\d\d-\d\d`,
  String.raw`(?:on )?\d{1,2}[/.]\d{1,2}[/.](?:\d\d){1,2}|(?:on |(?!24/7))\d{1,2}/\d{1,2}`,
].join("|");

// "15 March" on 10 March is more likely a slip or a plan than a charge of last year.
const SOON = 60 * DAY;

/** The wall midnight of the day that `DAY_WORDS` matched. Null when that depends on the order of day and month. */
export function readPastDay(typed: string, context: TimeContext): number | null {
  const words = typed.toLowerCase().replace(/^on /, "");
  const today = midnightOf(toWall(context.now, context.zone));
  const numbers = (words.match(/\d+/g) ?? []).map(Number);
  const [first = 0, second, third] = numbers;

  if (words.includes("day before")) return today - 2 * DAY;
  if (/^(y|last ni)/.test(words)) return today - DAY;
  if (/^(to|this|just)/.test(words)) return today;

  const [, count = "", unit] = /^(\w+) (day|week|month)s? ago$/.exec(words) ?? [];
  if (unit) return addToWall(today, { [`${unit}s`]: -({ two: 2, three: 3 }[count] ?? numbers[0] ?? 1) });

  if (numbers.length === 0) {
    const weekday = WEEKDAYS.indexOf(words.replace("last ", "").slice(0, 3));
    const back = (new Date(today).getUTCDay() - weekday + 7) % 7;

    return today - (back || (words.startsWith("last") ? 7 : 0)) * DAY;
  }

  const month = MONTHS.findIndex((name) => words.includes(name)) + 1;
  if (month > 0) return dated(typed, today, first, month, second);
  if (second === undefined) return lastDayNumbered(typed, today, first);
  if (words.includes("-")) return dated(typed, today, third ?? 0, second, first);

  const isEither = first <= 12 && second <= 12 && first !== second;
  if (isEither && !context.dateOrder) return null;

  const year = third !== undefined && third < 100 ? 2000 + third : third;
  return (isEither ? context.dateOrder === "dayFirst" : second <= 12)
    ? dated(typed, today, first, second, year)
    : dated(typed, today, second, first, year);
}

function dated(typed: string, today: number, day: number, month: number, year: number | undefined): number {
  const thisYear = new Date(today).getUTCFullYear();
  const years = year === undefined ? [thisYear + 1, thisYear, thisYear - 1] : [year];
  const pad = (number: number): string => String(number).padStart(2, "0");

  const wall = years
    .flatMap((each) => wallFromIso(`${each}-${pad(month)}-${pad(day)}T00:00:00`) ?? [])
    .find((each) => year !== undefined || each <= today + SOON);

  if (wall === undefined) throw noSuchDay(typed);
  if (wall > today) {
    throw new UserError(
      `“${typed}” is still ahead, so nothing is saved. Send the day that it was paid, with its year if that is an earlier one.`,
    );
  }

  return wall;
}

function lastDayNumbered(typed: string, today: number, day: number): number {
  const lastTwoMonths = Array.from({ length: 62 }, (_, back) => today - back * DAY);
  const wall = lastTwoMonths.find((each) => new Date(each).getUTCDate() === day);
  if (wall === undefined) throw noSuchDay(typed);

  return wall;
}

function noSuchDay(typed: string): UserError {
  return new UserError(`There is no such day as “${typed}”, so nothing is saved. Check the date.`);
}
