import type { Cursor } from "../../../time/cursor.ts";
import { ONE } from "../../../time/lengths.ts";
import type { Parts } from "../../../time/parts.ts";
import { duration } from "./durations.ts";
import { PERIODS } from "./words.ts";

const BEFORE =
  "before|beforehand|before that|before it|before then|early|earlier|ahead|ahead of|ahead of time|in advance|prior|prior to";

/** How long before something to ring: "30 min before", "the day before", "the night before". */
export function notice(cursor: Cursor): Parts | undefined {
  if (cursor.accept("the morning of|on the morning of"))
    return { early: { months: 0, days: 0, ms: 0 }, periods: ["morning"] };

  const found = cursor.read<Parts>(() => {
    const early = duration(cursor);
    return early && { early };
  }, namedNotice);

  return found && cursor.accept(BEFORE) ? found : undefined;
}

function namedNotice(cursor: Cursor): Parts | undefined {
  cursor.accept("the|on the");
  if (cursor.accept("day")) return { early: ONE.days };
  if (cursor.accept("week")) return { early: ONE.weeks };

  const period = cursor.lookUp(PERIODS);
  return period && { early: ONE.days, periods: [period] };
}
