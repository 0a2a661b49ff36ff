import { UserError } from "../../../errors.ts";
import { nextOccurrence } from "../../occurrences.ts";
import type { When } from "../../reading.ts";
import type { Nag, Timing } from "../../timing.ts";
import { DAY, MINUTE } from "../../units.ts";
import { fromWall, midnightOf, sinceMidnight, toWall, wallToIso } from "../../wall.ts";
import {
  DAY_SLOTS,
  hasAny,
  hasOnly,
  LIMIT_SLOTS,
  merge,
  omit,
  type Parts,
  pick,
  repeats,
  type Step,
  TIME_SLOTS,
} from "../parts.ts";
import { roughMs, total } from "../rules/durations.ts";
import { sortedSet } from "../rules/numbers.ts";
import { endOf } from "./bounds.ts";
import { type Setting, Unread } from "./branches.ts";
import { later } from "./calendar.ts";
import { namedTimes } from "./hours.ts";
import { checkInterval, intervalRepeat } from "./interval.ts";
import { instants } from "./once.ts";
import { calendarRepeat, checkCount } from "./repeat.ts";
import { clockFields, ruleTiming, stamp } from "./rule-lines.ts";

const DEFAULT_NAGS = 12;
const DEFAULT_NAG_GAP = 15 * MINUTE;

export function whenOf(said: Parts, setting: Setting): When {
  const { nag, ...parts } = withNag(said);
  if (!nag) return { timing: timingOf(parts, setting) };

  const everyMs = nag.everyMs ?? DEFAULT_NAG_GAP;
  checkInterval(everyMs);

  const { start, ...rest } = parts;
  const first = repeats(parts) ? parts : merge(rest, start ?? {});
  if (!first) throw new Unread("That names two starts.");

  const isAlone = hasOnly(first, "zones", "waking");
  const timing: Timing = isAlone
    ? { kind: "once", at: setting.context.now + everyMs }
    : timingOf(first, setting);

  return { timing, nag: nagOf(nag, everyMs, timing, isAlone, setting) };
}

/** A repeat that lasts "until it's done", or one that follows "nag me", is a nag. */
function withNag(parts: Parts): Parts {
  const { nag, intervalMs, every, untilDone } = parts;
  if (!nag && !untilDone) return parts;

  if (nag?.everyMs !== undefined) {
    // The ending may stand apart: "nag me every 5 minutes to stretch until 6pm".
    const ending = repeats(parts) ? pick(parts, "untilDone") : pick(parts, ...LIMIT_SLOTS);
    return { ...omit(parts, ...(Object.keys(ending) as (keyof Parts)[])), nag: { ...nag, ...ending } };
  }

  if (intervalMs !== undefined && !hasAny(parts, "window", "minutePast")) {
    const ending = { ...nag, ...pick(parts, ...LIMIT_SLOTS), everyMs: intervalMs };
    return { ...omit(parts, "intervalMs", ...LIMIT_SLOTS), nag: ending };
  }

  if (!untilDone && !nag?.untilDone) return omit(parts, "nag");
  if (!repeats(parts)) return { ...omit(parts, "untilDone"), nag: { ...nag } };
  if (every?.unit !== "days" || hasAny(parts, "weekdays", "except") || (parts.clocks?.length ?? 0) > 1) {
    throw new Unread("I can't tell how often to nag.");
  }

  const first = hasAny(parts, ...TIME_SLOTS, "start") ? {} : { periods: ["morning" as const] };
  const ending = { ...nag, ...pick(parts, ...LIMIT_SLOTS), everyMs: every.amount * DAY };
  return { ...omit(parts, "every", ...LIMIT_SLOTS), ...first, nag: ending };
}

function nagOf(limit: Parts, everyMs: number, timing: Timing, isAlone: boolean, setting: Setting): Nag {
  const { now, zone } = setting.context;
  const first = nextOccurrence(timing, zone, now) ?? now;
  const lengths: number[] = [];

  // With no time of its own, the first ring is already the first nag.
  const used = isAlone ? everyMs : 0;
  if (limit.count !== undefined) checkCount(limit.count);
  if (limit.count !== undefined) lengths.push(limit.count * everyMs - used);
  if (limit.span) lengths.push(roughMs(limit.span) - used);
  if (limit.until) lengths.push(endOf(limit.until, first - used, setting) - first);

  const forMs = lengths.length > 0 ? Math.min(...lengths) : DEFAULT_NAGS * everyMs;
  if (forMs < 0 || (forMs < everyMs && !isAlone))
    throw new UserError("The nagging would end before it starts.");

  return { everyMs, forMs: Math.max(forMs, 1) };
}

function timingOf(parts: Parts, setting: Setting): Timing {
  if (parts.afterDone) return afterDone(parts, parts.afterDone, setting);
  if (parts.intervalMs !== undefined) return intervalRepeat(parts, parts.intervalMs, setting);
  if (hasAny(parts, "window", "minutePast")) throw new Unread("That is a stretch of time, not one time.");
  if (repeats(parts)) return calendarRepeat(parts, setting);
  if (parts.mustRepeat) throw new UserError("How often should it repeat?");
  if (hasAny(parts, "start", "except", ...LIMIT_SLOTS))
    throw new Unread("I can't tell how often that repeats.");

  const mayRepeat = parts.nth ? parts.monthsAhead === "any" : isDayList(parts) && !parts.dates;
  const isRepeat =
    mayRepeat &&
    !hasAny(parts, "which", "weeksAhead", "months") &&
    typeof parts.monthsAhead !== "number" &&
    setting.ask({
      question: "Should that repeat?",
      options: [
        { value: true, label: parts.nth || parts.monthDays ? "Every month" : "Every week" },
        { value: false, label: "Just once" },
      ],
    });

  return isRepeat ? calendarRepeat(parts, setting) : fixedTimes(parts, setting);
}

function isDayList(parts: Parts): boolean {
  return (
    !parts.pickOne && !parts.nth && ((parts.dates ?? parts.monthDays ?? parts.weekdays)?.length ?? 0) > 1
  );
}

/** One instant, or a rule that rings once at each of several. */
function fixedTimes(parts: Parts, setting: Setting): Timing {
  const { zone } = setting.context;
  const slot = parts.dates ? "dates" : parts.monthDays ? "monthDays" : "weekdays";
  const days: Parts[] = isDayList(parts)
    ? (parts[slot] ?? []).map((day) => ({ ...parts, [slot]: [day] }))
    : [parts];

  const all = sortedSet(days.flatMap((day) => instants(day, setting)));
  const [first = 0] = all;
  if (all.length === 1) return { kind: "once", at: first };

  const walls = all.map((at) => toWall(at, zone));
  const rules = walls.map((wall) => ({
    FREQ: "YEARLY",
    BYMONTH: new Date(wall).getUTCMonth() + 1,
    BYMONTHDAY: new Date(wall).getUTCDate(),
    ...clockFields(sinceMidnight(wall)),
    UNTIL: stamp(wall),
  }));
  if ((all.at(-1) ?? 0) - first >= 365 * DAY)
    throw new Unread("Those days are too far apart for one reminder.");

  return ruleTiming(stamp(toWall(first, zone)), rules);
}

function afterDone(parts: Parts, step: Step, setting: Setting): Timing {
  const { now, zone } = setting.context;
  const first = merge(omit(parts, "afterDone", "start"), parts.start ?? {});
  const length = total([step]);
  if (!first || !length || !hasOnly(first, ...DAY_SLOTS, ...TIME_SLOTS, "waking")) {
    throw new Unread("That mixes two kinds of repeat.");
  }
  if (step.amount < 1 || step.amount > 10_000) throw new UserError("How long after it is done?");

  const isElapsed = length.ms > 0;
  const namesStart = hasAny(first, ...DAY_SLOTS) || (isElapsed && hasAny(first, "clocks", "periods"));
  const namesTime = !isElapsed && hasAny(first, "clocks", "periods");
  const [at = 0, ...others] = namesStart ? instants(first, setting) : oneStepOn();
  if (others.length > 0) throw new Unread("That names two times of day.");

  const time = wallToIso(toWall(at, zone)).slice(-8).replace(/:00$/, "");
  return { kind: "afterDone", at, ...step, ...(namesTime ? { time } : {}) };

  function oneStepOn(): number[] {
    const due = later(now, length ?? { months: 0, days: 0, ms: 0 }, zone);
    const times = namedTimes({ ...first, recurs: true }, setting);

    return times?.map((time) => fromWall(midnightOf(toWall(due, zone)) + time, zone)) ?? [due];
  }
}
