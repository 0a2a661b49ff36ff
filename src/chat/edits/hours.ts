// Changes to one of a repeat's times of day, which leave its others as they are.

import { UserError } from "../../base/errors.ts";
import { phrase, t } from "../../base/text/t.ts";
import type { Step } from "../../db/shapes/step.ts";
import { justAt } from "../../engine/timers/breaks.ts";
import type { Days, Edit } from "../../language/edit.ts";
import { hoursOf } from "../../language/retime.ts";
import type { Clock, Parts } from "../../language/time/parts.ts";
import { namedTimes } from "../../language/time/resolve/hours.ts";
import { carriedOn } from "../../time/recurrence/carry-on.ts";
import { asRule } from "../../time/recurrence/cron-rules.ts";
import { withTimesOfDay } from "../../time/recurrence/time-of-day.ts";
import { withEachDay } from "../../time/recurrence/week.ts";
import { HOUR } from "../../time/units.ts";
import { fitsHour, nothingThen, stretchesOf, timeOfDay, timesIn, timesOn } from "./days.ts";
import { choose, confirm, isSeries, type Subject } from "./item.ts";
import { retimeTo } from "./move.ts";
import { planSkip } from "./stop.ts";

export type Stop = Extract<Edit, { kind: "skip" | "pause" | "cancel" | "end" }>;

const MOST_SKIPPED = 50;
const SAY_WHOLE = phrase("Say the whole repeat, with its days and its times.");

/** The repeat with those of its times of day that are `kept`, and the `added` ones on each of its days. */
function onlyAt(kept: number[], { item, context }: Subject, added: number[] = []): Step {
  const byDay = withEachDay(item.timing, context, (times) => [
    ...times.filter((time) => kept.includes(time)),
    ...added,
  ]);
  if (byDay) return retimeTo(byDay);

  const rule = asRule(item.timing, context);
  const timing = rule && withTimesOfDay(rule, context.zone, [...new Set([...kept, ...added])]);
  if (!timing) throw new UserError(SAY_WHOLE);

  return retimeTo(carriedOn(item.timing, timing, context));
}

/** Those of its times of day that the words pick. If "evening" is two of them, it asks. */
function hoursPicked(on: Parts, subject: Subject): number[] {
  const fitting = hoursOf(subject.item.timing, subject.context).filter((hour) => fitsHour(hour, on));
  if (fitting.length === 0) throw nothingThen(subject);
  if (fitting.length <= (on.clocks ?? on.periods ?? [on]).length) return fitting;

  return choose(subject, t("Which one?"), [...fitting.slice(0, 4).map((hour) => [hour]), fitting]);
}

function hourWithin([from, to]: [Clock, Clock], subject: Subject): number {
  const middle = Math.floor((from.hour + to.hour) / 2);

  return choose(subject, t("At what time?"), [middle - 1, middle, middle + 1]) * HOUR;
}

/** "Add 2pm", and "only in the morning". */
export function planHours(how: "add" | "keep", to: Parts, subject: Subject): Step {
  const own = hoursOf(subject.item.timing, subject.context);
  if (own.length === 0) throw new UserError(SAY_WHOLE);
  if (how === "keep" && own.some((hour) => fitsHour(hour, to)))
    return onlyAt(hoursPicked(to, subject), subject);

  const named = to.window ? [hourWithin(to.window, subject)] : namedTimes({ ...to, recurs: true }, subject);
  if (!named) throw new UserError(SAY_WHOLE);

  return onlyAt(how === "add" ? own : [], subject, named);
}

/** Undefined if the item has no other time of day, so that the edit is about all of it. */
export function planStopOfHour(edit: Stop, on: Parts, subject: Subject): Step | undefined {
  const own = hoursOf(subject.item.timing, subject.context);
  timesOn(on, subject);
  if (!isSeries(subject.item) || own.length === 1) return undefined;

  const withoutIt = (): Step => {
    const picked = hoursPicked(on, subject);
    const others = own.filter((hour) => !picked.includes(hour));

    return others.length > 0 ? onlyAt(others, subject) : { do: "pause", isEnd: true };
  };
  const once = (): Step => planSkip({ on: [on] }, undefined, subject);

  if (edit.kind === "end") {
    if (edit.after || edit.count || own.length === 0)
      throw new UserError(
        phrase("One time of day can't have an end of its own. Pause it until a day, or stop it now."),
      );
    return withoutIt();
  }
  if (edit.days || (edit.kind === "skip" && edit.count))
    return skipAtHour(edit.days ?? {}, edit.kind === "skip" ? edit.count : undefined, on, subject);
  if (edit.kind === "skip" || own.length === 0) return once();

  return confirm(subject, t("Only this once, or for good?"), [once, withoutIt])();
}

function skipAtHour(days: Days, count: number | undefined, on: Parts, subject: Subject): Step {
  if ("on" in days && days.on.some(({ recurs, every, daysOff }) => recurs || every || daysOff))
    throw new UserError(SAY_WHOLE);

  const { now, zone } = subject.context;
  const hours = hoursOf(subject.item.timing, subject.context).length > 0 && hoursPicked(on, subject);
  const times = stretchesOf(days, subject)
    .flatMap((stretch) => timesIn(subject, stretch))
    .filter((at) => (hours ? hours.includes(timeOfDay(at, zone)) : fitsHour(timeOfDay(at, zone), on)))
    .filter((at) => count === undefined || at > now)
    .slice(0, count);
  if (times.length === 0) throw nothingThen(subject);
  if (times.length > MOST_SKIPPED)
    throw new UserError(
      phrase("That is too long for one time of day. Stop that time, and add it again later."),
    );

  return { do: "skip", stretches: times.map(justAt) };
}
