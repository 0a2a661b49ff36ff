// What a move means when it is for every time of a repeat.
import { orRefusal, UserError } from "../../base/errors.ts";
import { t } from "../../base/text/t.ts";
import { nextSlots } from "../../engine/timers/slots.ts";
import type { Edit } from "../../language/edit.ts";
import { clockAt, differsOnlyByDay, hoursOf, keepingLimits, resolveAgainst } from "../../language/retime.ts";
import { DAY_SLOTS, hasOnly, omit, type Parts, pick, TIME_SLOTS } from "../../language/time/parts.ts";
import type { TimeReading } from "../../language/time/reading.ts";
import { fieldsOf, later } from "../../language/time/resolve/calendar.ts";
import { asRule } from "../../time/recurrence/cron-rules.ts";
import { withImpliedParts } from "../../time/recurrence/implied.ts";
import type { Rule } from "../../time/recurrence/rule.ts";
import { readRuleSet } from "../../time/recurrence/rule-set.ts";
import { unevenWeekOf } from "../../time/recurrence/week.ts";
import { DAY } from "../../time/units.ts";
import { sinceMidnight, toWall } from "../../time/wall.ts";
import { fitsHour, hasDay, timesOn } from "./days.ts";
import { choose, type Subject } from "./item.ts";
import { moveOnEachDay } from "./weekdays.ts";

type Move = Extract<Edit, { kind: "move" | "shift" }>;

interface Way {
  reading: TimeReading;
  /** False if the words leave open which of its hours or days is meant. */
  isSure: boolean;
}

export function retimeSeries(parts: Parts, { item, context }: Subject): TimeReading {
  const base = item.timing.kind === "none" ? undefined : item.timing;
  const reading = resolveAgainst(parts, context, { base });

  return base ? keepingLimits(reading, parts, base, context) : reading;
}

/** Undefined if the move has no meaning for all of them, as "to tomorrow" has none. */
export function wayForAll(edit: Move, subject: Subject): Way | undefined {
  const to = edit.kind === "move" ? edit.to : undefined;
  const movesDay = edit.kind === "shift" ? edit.by.ms === 0 : hasDay(to ?? {});
  const isOfHours = !movesDay && !hasDay(edit.on ?? {}) && (!to || hasOnly(to, "clocks", "periods"));
  if (isOfHours && unevenWeekOf(subject.item.timing, subject.context)) return onEachDay(edit, subject);

  const fitting = edit.on && timesOn(edit.on, subject).slice(0, hasDay(edit.on) ? 1 : 4);
  const picked = fitting && choose(subject, t("Which one?"), fitting);

  // The other days would have to keep the old hour.
  const isOfSomeDays = edit.on !== undefined && hasDay(edit.on) && (ruleOf(subject)?.byDay?.length ?? 2) > 1;
  if (movesDay) return newDays(edit, picked, subject);
  if (isOfSomeDays) return undefined;

  return edit.kind === "shift" ? shiftedHours(edit, picked, subject) : newHours(to ?? {}, picked, subject);
}

function onEachDay(edit: Move, subject: Subject): Way | undefined {
  const { item, context } = subject;
  // This throws if no day has the hour that is named.
  if (edit.on) timesOn(edit.on, subject);

  // A shift past midnight can still be made for one time.
  const timing = orRefusal(() => moveOnEachDay(edit, subject));
  if (timing instanceof UserError) return undefined;

  // Each day keeps its half of the day, so "7" may have become both 07:00 and 19:00. That is asked about.
  const to = edit.kind === "move" && !edit.on ? edit.to : undefined;
  const isSplit =
    to?.clocks?.length === 1 && hoursOf(timing, context).filter((hour) => fitsHour(hour, to)).length > 1;

  return {
    reading:
      isSplit && differsOnlyByDay(item.timing, context)
        ? retimeSeries(to, subject)
        : { kind: "understood", timing },
    isSure: true,
  };
}

const atHours = (hours: number[], subject: Subject): TimeReading =>
  retimeSeries({ clocks: [...new Set(hours)].map(clockAt) }, subject);

function newHours(to: Parts, picked: number | undefined, subject: Subject): Way {
  const { context, scope, item } = subject;
  const hours = hoursOf(item.timing, context);
  if (hours.length < 2 || (to.clocks ?? to.periods)?.length !== 1)
    return { reading: retimeSeries(to, subject), isSure: true };

  // One hour, said of several, replaces the one that was named, or else the nearest.
  const [next = context.now] = nextSlots(scope, item, 1);
  const timeOf = (at: number): number => sinceMidnight(toWall(at, context.zone));
  const reading = resolveAgainst(to, { ...context, now: 0 }, { base: { kind: "once", at: picked ?? next } });
  if (reading.kind !== "understood" || reading.timing.kind !== "once")
    return { reading: retimeSeries(to, subject), isSure: true };

  const hour = timeOf(reading.timing.at);
  const [nearest] = hours.toSorted((one, other) => Math.abs(one - hour) - Math.abs(other - hour));
  const replaced = picked === undefined ? nearest : timeOf(picked);

  return {
    reading: atHours(
      hours.map((each) => (each === replaced ? hour : each)),
      subject,
    ),
    isSure: picked !== undefined,
  };
}

function shiftedHours(
  { by }: Extract<Move, { kind: "shift" }>,
  picked: number | undefined,
  subject: Subject,
): Way | undefined {
  const { item, context } = subject;
  const only = picked && sinceMidnight(toWall(picked, context.zone));
  const hours = hoursOf(item.timing, context).map((each) =>
    only === undefined || each === only ? each + by.ms : each,
  );
  const staysInDay = by.days === 0 && by.months === 0 && hours.every((each) => each >= 0 && each < DAY);

  return hours.length > 0 && staysInDay ? { reading: atHours(hours, subject), isSure: true } : undefined;
}

/** It comes on a date of each month or year, so that naming that date does not pick one time of it. */
export const isByDate = (subject: Subject): boolean =>
  ["MONTHLY", "YEARLY"].includes(ruleOf(subject)?.freq ?? "");

function ruleOf({ item, context }: Subject): Rule | undefined {
  const timing = asRule(item.timing, context);
  const set = timing && readRuleSet(timing.rrule);

  return set?.rules[0] && withImpliedParts(set.rules[0], set.start.wall);
}

function newDays(edit: Move, picked: number | undefined, subject: Subject): Way | undefined {
  const { scope, item, context } = subject;
  const rule = ruleOf(subject);
  const [at] = picked === undefined ? nextSlots(scope, item, 1) : [picked];
  if (!rule || at === undefined) return undefined;

  const to = edit.kind === "move" ? (edit.to ?? {}) : {};
  const from = fieldsOf(toWall(at, context.zone));
  const moved =
    edit.kind === "shift" ? fieldsOf(toWall(later(at, edit.by, context.zone), context.zone)) : undefined;
  const said = pick(to, ...DAY_SLOTS);
  const every = (unit: "weeks" | "months" | "years", days: Parts): Way => ({
    reading: retimeSeries(
      {
        ...pick(to, ...TIME_SLOTS),
        ...days,
        every: { amount: rule.freq === "DAILY" ? 1 : rule.interval, unit },
      },
      subject,
    ),
    isSure: true,
  });

  if (rule.freq === "YEARLY") {
    const inItsMonth =
      hasOnly(said, "monthDays") && said.monthDays?.map((day) => ({ month: from.month, day }));
    const dates = moved
      ? [{ month: moved.month, day: moved.day }]
      : inItsMonth || (hasOnly(said, "dates") && said.dates);
    return dates ? every("years", { dates }) : undefined;
  }
  if (rule.freq === "MONTHLY") {
    const [date] = hasOnly(said, "dates") ? (said.dates ?? []) : [];
    if (date && !date.swappable) return every("months", { monthDays: [date.day] });
    if (!moved)
      return (said.nth && !said.months) || hasOnly(said, "monthDays")
        ? every("months", omit(said, "monthsAhead"))
        : undefined;

    const isPlain = rule.byMonthDay?.length === 1 && !rule.byDay && moved.day !== from.day;
    return isPlain ? every("months", { monthDays: [moved.day] }) : undefined;
  }

  const own = rule.byDay?.map(({ weekday }) => weekday || 7) ?? [];
  if (moved) {
    const by = moved.weekday - from.weekday + 7;
    const weekdays = own.map((day) =>
      picked === undefined || day === from.weekday ? ((day + by - 1) % 7) + 1 : day,
    );

    return own.length > 0 && by !== 7 ? every("weeks", { weekdays: [...new Set(weekdays)] }) : undefined;
  }
  if (!said.weekdays || !hasOnly(said, "weekdays")) return undefined;

  const others = picked === undefined ? [] : own.filter((day) => day !== from.weekday);
  return every("weeks", { weekdays: [...new Set([...others, ...said.weekdays])] });
}
