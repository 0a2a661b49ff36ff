import { phrase, t } from "../../../base/text/t.ts";
import type { Timing } from "../../../time/timing.ts";
import { negated } from "../lengths.ts";
import {
  DAY_SLOTS,
  type Duration,
  hasAny,
  hasOnly,
  namesHour,
  type Parts,
  repeats,
  TIME_SLOTS,
} from "../parts.ts";
import { sortedSet } from "../sets.ts";
import { Passed, type Setting, Unread } from "./branches.ts";
import { dayOf, fieldsOf, later, settleDate, shifted } from "./calendar.ts";
import { fixedTimes } from "./fixed-times.ts";
import { namedTimes } from "./hours.ts";
import { SHORTEST_MONTH } from "./pattern.ts";
import { calendarRepeat } from "./repeat.ts";

const A_COMMON_YEAR = 2002;

/** Rings `early` before an event: "30 min before", "2 days before". */
export function noticeOf(event: Parts, early: Duration, setting: Setting): Timing {
  const isKnown = early.ms !== 0 ? namesHour(event) : hasAny(event, ...DAY_SLOTS);
  if (!isKnown || !hasOnly(event, ...DAY_SLOTS, ...TIME_SLOTS, "every", "recurs", "waking"))
    throw uncounted();
  if (repeats(event)) return earlierRepeat(event, early, setting);

  const timing = fixedTimes(event, setting);
  if (timing.kind !== "once") throw uncounted();

  const at = later(timing.at, negated(early), setting.context.zone);
  if (at <= setting.context.now) throw new Passed(phrase("That much earlier has passed. When should it be?"));

  return { kind: "once", at };
}

function earlierRepeat(event: Parts, early: Duration, setting: Setting): Timing {
  const times = namedTimes(event, setting)?.map((time) => time - early.ms);
  if (times?.some((time) => time < 0)) throw uncounted();

  const movesDay = early.days > 0 || early.months > 0;
  const moved = movesDay ? { ...event, ...earlierDays(event, early, setting) } : event;

  return calendarRepeat(moved, setting, times);
}

function earlierDays(event: Parts, early: Duration, setting: Setting): Parts {
  const { dates, monthDays, weekdays, every } = event;
  if (hasAny(event, "nth", "months", "inQuarter") || (every?.amount ?? 1) > 1) throw uncounted();

  if (dates) {
    const earlier = dates.map((date) => {
      const { month, day } = settleDate(date, setting);
      return fieldsOf(shifted(dayOf(A_COMMON_YEAR, month, day), negated(early)));
    });
    return { dates: earlier.map(({ month, day }) => ({ month, day })) };
  }

  if (early.months > 0 || early.days >= (weekdays ? 7 : SHORTEST_MONTH)) throw uncounted();
  if (weekdays) return { weekdays: sortedSet(weekdays.map((day) => ((day - early.days + 6) % 7) + 1)) };
  if (!monthDays) throw uncounted();

  // There is no day 0: the day before the 1st is -1, the last of the month before.
  return { monthDays: monthDays.map((day) => day - early.days - (day > 0 && day <= early.days ? 1 : 0)) };
}

function uncounted(): Unread {
  return new Unread(t("I can't tell what time that is counted back from."));
}
