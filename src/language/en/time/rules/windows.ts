import type { Cursor } from "../../../time/cursor.ts";
import type { Parts } from "../../../time/parts.ts";
import { clockOf, countsSomething, plainTime } from "./clocks.ts";
import { RANGE } from "./words.ts";

/** "from 9 to 5", "between 9am and 5pm", "9:00-17:00". */
export function window(cursor: Cursor): Parts | undefined {
  const opener = cursor.accept("from|between");
  const isStamp = cursor.peek(-1)?.text === "t";
  const from = plainTime(cursor);
  // The "-05:00" of a timestamp and the "-0500" of "15:00 -0500" are offsets.
  const isOffset = isStamp || (cursor.sees("-") && !cursor.peek()?.glued && cursor.peek(1)?.glued);
  if (isOffset) return undefined;

  const link = from && cursor.accept(opener === "between" ? "and|&|-|to" : RANGE);
  const to = link ? plainTime(cursor) : undefined;
  if (!from || !to || countsSomething(cursor)) return undefined;

  // "10 to 5 pm" is a time, and "6pm to 3 people" is neither.
  if (!opener && link !== "-" && to.bare !== from.bare) return undefined;

  const found: Parts = { window: [clockOf(from), clockOf(to)] };
  if (!opener && link === "-" && !to.bare) return { ...found, isSlot: true };

  return !opener && from.bare && to.bare ? { ...found, faint: true } : found;
}
