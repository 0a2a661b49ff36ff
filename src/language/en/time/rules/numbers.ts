import type { Cursor } from "../../../time/cursor.ts";
import { ORDINALS, SMALL_NUMBERS, TENS } from "./words.ts";

/** "7", "seven", "twenty-five". */
export function integer(cursor: Cursor): number | undefined {
  const digits = cursor.digits(/^(\d{1,6})$/);

  return digits ? Number(digits[0]) : spelled(cursor);
}

export function spelled(cursor: Cursor): number | undefined {
  const tens = cursor.lookUp(TENS);
  if (tens === undefined) return cursor.lookUp(SMALL_NUMBERS);

  return tens + (cursor.read(() => lastDigit(cursor, SMALL_NUMBERS)) ?? 0);
}

/** "3rd", "third", "twenty seventh". */
export function ordinal(cursor: Cursor): number | undefined {
  const digits = cursor.digits(/^(\d\d?)$/);
  if (digits) return cursor.accept("st|nd|rd|th") ? Number(digits[0]) : undefined;

  const tens = cursor.lookUp(TENS);
  if (tens === undefined) return cursor.lookUp(ORDINALS);

  const last = lastDigit(cursor, ORDINALS);
  return last === undefined ? undefined : tens + last;
}

function lastDigit(cursor: Cursor, words: ReadonlyMap<string, number>): number | undefined {
  cursor.accept("-");
  const value = cursor.lookUp(words);

  return value !== undefined && value >= 1 && value <= 9 ? value : undefined;
}
