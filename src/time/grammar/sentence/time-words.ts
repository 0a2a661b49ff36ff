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
  "spring|summer|autumn|winter|weekend|weekday|moon|while|bit|moment|advance|cob|eow|eom";

const DAY_NAMES = [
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
const NOT_MISSPELT = "money|sundae|sundry|sunray|moneys";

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

function withOneLetterLess(word: string): string[] {
  return [word, ...[...word].map((_, at) => word.slice(0, at) + word.slice(at + 1))];
}

/** One slip away from the name of a day: "tomorrw", "firday". */
export function isMisspeltDay(token: Token): boolean {
  if (token.raw === "tomo") return true;

  const { text, kind } = token;
  const isKnown = isTimeWord(token) || isOneOf(token, NOT_MISSPELT);
  if (kind !== "word" || text.length < 5 || text.length > 10 || isKnown) return false;

  const forms = withOneLetterLess(text);
  const isNear = (name: string): boolean => withOneLetterLess(name).some((form) => forms.includes(form));

  return DAY_NAMES.some(
    (name) => name[0] === text[0] && text !== name && text !== `${name}s` && isNear(name),
  );
}

/** A month with a number beside it, in a spelling that no rule read. */
export function isDateFragment(tokens: Token[], at: number): boolean {
  const beside = [-1, 1].map((step) => tokens[at + (tokens[at + step]?.kind === "mark" ? 2 * step : step)]);

  return MONTHS.has(tokens[at]?.text ?? "") && beside.some((token) => token?.kind === "number");
}
