import { type Cursor, isOneOf } from "../../../time/cursor.ts";
import { hasAny, mergeAll, namesDay, omit, type Parts, pick, TIME_SLOTS } from "../../../time/parts.ts";
import { moment } from "./limits.ts";

function dayInList(cursor: Cursor): Parts | undefined {
  const followsTomorrow = cursor.peek(-2)?.text === "tomorrow";
  const found = cursor.read(moment, () =>
    followsTomorrow && cursor.accept("the day after") ? { daysAhead: 2 } : undefined,
  );

  return found && namesDay(found) && !found.faint && !found.offset ? found : undefined;
}

/** "today and tomorrow at 6pm", "tonight at 9 and Friday at 8am". Weekdays or dates alone have lists of their own. */
export function dayList(cursor: Cursor): Parts | undefined {
  const from = cursor.position;
  const days = cursor.list(dayInList, ",|and|&|+|, and|and again") ?? [];
  if (days.length < 2 || !days.some((day) => hasAny(day, "daysAhead"))) return undefined;

  // "Tomorrow, Tuesday" is one day.
  if (!cursor.tokens.slice(from, cursor.position).some((token) => isOneOf(token, "and|&|+")))
    return undefined;

  const shared = mergeAll(days.map((day) => pick(day, ...TIME_SLOTS)));
  if (shared) return { ...shared, dayList: days.map((day) => omit(day, ...TIME_SLOTS)) };

  return days.every((day) => hasAny(day, "clocks", "periods")) ? { dayList: days } : undefined;
}
