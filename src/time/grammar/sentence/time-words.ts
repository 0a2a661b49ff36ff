import { isOneOf } from "../cursor.ts";
import {
  MONTHS,
  NEAR_DAYS,
  ORDINALS,
  PERIODS,
  PLURAL_WEEKDAYS,
  SMALL_NUMBERS,
  UNITS,
  WEEKDAYS,
} from "../rules/words.ts";
import type { Token } from "../tokens.ts";

/** Times that people name, but that no clock gives. */
const OCCASIONS =
  "lunch|lunchtime|dinner|dinnertime|breakfast|supper|teatime|bedtime|sunrise|sunset|sundown|dawn|dusk|" +
  "christmas|xmas|easter|thanksgiving|halloween|payday|holiday|holidays|birthday|valentines|ramadan|diwali|" +
  "hanukkah|passover|eid|juneteenth|nye|" +
  "spring|summer|autumn|winter|weekend|weekday|moon|while|bit|moment|advance|cob|eow|eom";

export const DAY_NAMES = [
  "tomorrow",
  "tonight",
  "monday",
  "tuesday",
  "wednesday",
  "thursday",
  "friday",
  "saturday",
  "sunday",
];

export function isOccasion(token: Token | undefined): boolean {
  return isOneOf(token, OCCASIONS);
}

export function isUnit(token: Token | undefined): boolean {
  return token !== undefined && token.text.length > 2 && UNITS.has(token.text);
}

export function isTimeWord(token: Token | undefined): boolean {
  const tables = [MONTHS, NEAR_DAYS, WEEKDAYS, PLURAL_WEEKDAYS, PERIODS];

  return isUnit(token) || tables.some((words) => words.has(token?.text ?? ""));
}

export function isNumber(token: Token | undefined): boolean {
  return token?.kind === "number" || [SMALL_NUMBERS, ORDINALS].some((words) => words.has(token?.text ?? ""));
}

/** "Tomorrow's", "Friday's". */
export function isDayPossessive({ text }: Token): boolean {
  const day = text.slice(0, -1);

  return text.endsWith("s") && (NEAR_DAYS.has(day) || DAY_NAMES.includes(day));
}

/** A month with a number beside it, in a spelling that no rule read. */
export function isDateFragment(tokens: Token[], at: number): boolean {
  const beside = [-1, 1].map((step) => tokens[at + (tokens[at + step]?.kind === "mark" ? 2 * step : step)]);

  return MONTHS.has(tokens[at]?.text ?? "") && beside.some((token) => token?.kind === "number");
}
