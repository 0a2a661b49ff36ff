import { isOneOf } from "../../../time/cursor.ts";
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

const EVENT_NAMES =
  "movie|film|date|quiz|trivia|game|games|poker|bingo|karaoke|comedy|pizza|curry|taco|burger|pub|club|girls|boys|" +
  "ladies|lads|family|parents|parent|teacher|open|opening|awards|sports|coffee|bin";

/** The "night" of "movie night" and the "evening" of "parents' evening". */
export function endsEventName(tokens: Token[], at: number): boolean {
  const before = tokens[at - (isOneOf(tokens[at - 1], "'|’") ? 2 : 1)];

  return PERIODS.has(tokens[at]?.text ?? "") && isOneOf(before, EVENT_NAMES);
}
