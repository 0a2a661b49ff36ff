import { UserError } from "../../../base/errors.ts";
import { phrase, t } from "../../../base/text/t.ts";
import type { Timing } from "../../../time/timing.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../../time/units.ts";
import { DAY_SLOTS, hasAny, hasOnly, omit, type Parts, pick, TIME_SLOTS } from "../parts.ts";
import { endOf } from "./bounds.ts";
import { Passed, type Setting, Unread } from "./branches.ts";
import { later } from "./calendar.ts";
import { checkCount } from "./ending.ts";
import { windowTimes } from "./hours.ts";
import { instants } from "./once.ts";
import { calendarRepeat } from "./repeat.ts";
import { ruleTiming, stamp } from "./rule-lines.ts";

export function checkInterval(ms: number): void {
  if (ms < MINUTE)
    throw new UserError(phrase("A repeat needs a gap of at least a minute. How often should it ring?"));
  if (ms % MINUTE !== 0)
    throw new UserError(phrase("A repeat needs a gap in whole minutes. How often should it ring?"));
  if (ms > 366 * DAY) throw new UserError(phrase("That repeat is too far apart."));
}

/** "Every 90 minutes": elapsed time, or times of day when it has a window or named days. */
export function intervalRepeat(said: Parts, intervalMs: number, setting: Setting): Timing {
  checkInterval(intervalMs);
  if (said.timesPer) throw new UserError(phrase("How many minutes apart?"));

  const parts = withWindow(said);
  const hasDays = hasAny(parts, "recurs", "every", "except", "weeksAhead", "monthsAhead", "months");

  return hasDays || hasAny(parts, "window", "minutePast")
    ? byTheClock(parts, intervalMs, setting)
    : elapsed(parts, intervalMs, setting);
}

/** On named days, "starting at 9am until 5pm" is each day's window. */
function withWindow(parts: Parts): Parts {
  const { start, until, ...rest } = parts;
  const [from, to] = [start, until].map((end) =>
    end && hasOnly(end, "clocks") ? end.clocks?.[0] : undefined,
  );
  const isDaily = hasAny(parts, "recurs", "every") && !parts.window;

  return isDaily && from && to ? { ...rest, window: [from, to] } : parts;
}

function byTheClock(parts: Parts, intervalMs: number, setting: Setting): Timing {
  const { window, minutePast } = parts;
  if (hasAny(parts, "clocks", "periods", "sameTime") || (parts.start && hasAny(parts.start, ...TIME_SLOTS))) {
    throw new Unread(t("I can't tell between which hours that repeats."));
  }
  if (!window && intervalMs > HOUR)
    throw new UserError(phrase("Between which hours? For example: from 9am to 5pm."));
  if (!window && HOUR % intervalMs !== 0) throw new Unread(t("That interval does not fit an hour."));

  const [from, to] = window ? windowTimes(window, setting) : [0, DAY - SECOND];
  const first =
    minutePast === undefined ? from : from + ((minutePast * MINUTE - (from % HOUR) + HOUR) % HOUR);
  const length = Math.floor((to - first) / intervalMs) + 1;
  if (length < 1) throw new UserError(phrase("That repeat never rings. Check its hours."));

  const times = Array.from({ length }, (_, index) => first + index * intervalMs);
  return calendarRepeat(onOneDay(parts) ?? parts, setting, times);
}

/** "Every hour tomorrow from 9 to 5" starts and ends on that day. */
function onOneDay(parts: Parts): Parts | undefined {
  const slots = ["daysAhead", "dates", "weekdays", "monthDays", "which"] as const;
  if (hasAny(parts, "recurs", "every") || (parts.weekdays?.length ?? 0) > 1) return undefined;

  const day = pick(parts, ...slots);
  if (!hasAny(day, ...DAY_SLOTS)) return undefined;
  if (hasAny(parts, "start", "until", "span")) throw new Unread(t("That limits the repeat twice."));

  return { ...omit(parts, ...slots), start: day, within: day };
}

function elapsed(parts: Parts, intervalMs: number, setting: Setting): Timing {
  const { now, zone } = setting.context;
  const { span, count } = parts;
  const isToday = parts.daysAhead === 0 && !hasAny(parts, "clocks", "periods", "start");
  const named = isToday ? undefined : firstRingOf(parts);

  const [first = now + intervalMs] = named ? instants(named, setting) : [];
  const countedFrom = named ? first : now;
  const until = parts.until ?? (isToday ? { daysAhead: 0 } : undefined);
  if ([until, span, count].filter((limit) => limit !== undefined).length > 1) {
    throw new Unread(t("That limits the repeat twice."));
  }
  if (count !== undefined) checkCount(count);

  let last = until ? endOf(until, countedFrom, setting) : span && later(countedFrom, span, zone);
  // A span that starts with a ring does not also end with one: "every 6 hours for 1 day" is 4 rings.
  if (span && named && last) last = first + (Math.ceil((last - first) / intervalMs) - 1) * intervalMs;
  if (last !== undefined && last < first) throw new Passed(phrase("That repeat ends before it first rings."));

  const inHours = intervalMs % HOUR === 0;
  return ruleTiming(`${stamp(first)}Z`, [
    {
      FREQ: inHours ? "HOURLY" : "MINUTELY",
      INTERVAL: intervalMs / (inHours ? HOUR : MINUTE),
      COUNT: count,
      UNTIL: last === undefined ? undefined : `${stamp(last)}Z`,
    },
  ]);
}

/** The words that name the first ring: "starting at 8am", or "tomorrow from 8am". */
function firstRingOf(parts: Parts): Parts | undefined {
  const slots = [...DAY_SLOTS, ...TIME_SLOTS].filter((slot) => slot !== "zones" && parts[slot] !== undefined);
  const own: Parts = pick(parts, ...slots);
  const start = parts.start ?? {};

  if (slots.some((slot) => slot in start)) throw new Unread(t("That names two starts."));
  if (slots.length > 0 && !parts.start && !(own.clocks && hasAny(parts, "until", "span", "count"))) {
    throw new UserError(phrase("Between which hours? For example: from 9am to 5pm."));
  }
  if ((own.clocks ?? start.clocks ?? []).length > 1) throw new Unread(t("That names two starts."));

  const first = { ...own, ...start };
  return hasOnly(first) ? undefined : first;
}
