import type { Token } from "../../../time/tokens.ts";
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

function isUnit(token: Token | undefined): boolean {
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
export function isDayPossessive({ text, raw }: Token): boolean {
  const day = text.slice(0, -1);

  return text.endsWith("s") && (NEAR_DAYS.has(day) || (DAY_NAMES.includes(day) && /['’]/.test(raw)));
}
