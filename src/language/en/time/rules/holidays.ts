import { type Cursor, isOneOf } from "../../../time/cursor.ts";
import type { Parts } from "../../../time/parts.ts";
import { endsDate, year } from "./dates.ts";

const on = (month: number, day: number): Parts => ({ dates: [{ month, day }] });

/** Only days that English speakers keep on one date. Longer names come before those that they start with. */
const HOLIDAYS: [string, Parts][] = [
  ["christmas eve|xmas eve", on(12, 24)],
  ["christmas day|xmas day|christmas|xmas", on(12, 25)],
  ["boxing day", on(12, 26)],
  ["new years eve|new year eve|nye", on(12, 31)],
  ["new years day|new year day", on(1, 1)],
  ["valentines day|valentine day|st valentines day", on(2, 14)],
  ["st patricks day|saint patricks day", on(3, 17)],
  ["halloween", on(10, 31)],
  ["good friday", { fromEaster: -2 }],
  ["easter monday|easter mon", { fromEaster: 1 }],
  ["easter sunday|easter day|easter", { fromEaster: 0 }],
];

const OTHER_CALENDARS = "orthodox|greek|russian|coptic|chinese|lunar|jewish|persian|islamic";

/** "Christmas Eve at 6pm", but not "Christmas shopping". */
export function holiday(cursor: Cursor): Parts | undefined {
  if (isOneOf(cursor.peek(-1), OTHER_CALENDARS)) return undefined;

  const found = HOLIDAYS.find(([names]) => cursor.accept(names));
  const named = found && cursor.read(year);

  return found && endsDate(cursor) ? { ...found[1], ...(named && { year: named }) } : undefined;
}
