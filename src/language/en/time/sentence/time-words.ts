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

export const DAY_NAMES = "tomorrow tonight monday tuesday wednesday thursday friday saturday sunday".split(
  " ",
);

export function isTimeWord(token: Token | undefined): boolean {
  const isUnit = isOneOf(token, UNITS) && (token?.text.length ?? 0) > 2;

  return isUnit || isOneOf(token, MONTHS, NEAR_DAYS, WEEKDAYS, PLURAL_WEEKDAYS, PERIODS);
}

export function isNumber(token: Token | undefined): boolean {
  return token?.kind === "number" || isOneOf(token, SMALL_NUMBERS, ORDINALS);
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

  return isOneOf(tokens[at], PERIODS) && isOneOf(before, EVENT_NAMES);
}
