// A change to some of a repeat's weekdays, which leaves its other days as they are.
import { UserError } from "../../base/errors.ts";
import { phrase, t } from "../../base/text/t.ts";
import type { Edit } from "../../language/edit.ts";
import { hasOnly, type Parts, pick } from "../../language/time/parts.ts";
import { namedTimes, timeText } from "../../language/time/resolve/hours.ts";
import { type Week, weekOf, withEachDay, withWeek } from "../../time/recurrence/week.ts";
import type { Timing } from "../../time/timing.ts";
import { DAY } from "../../time/units.ts";
import { fitsHour, hasHour, nothingThen } from "./days.ts";
import { choose, isSeries, type Subject } from "./item.ts";

type Move = Extract<Edit, { kind: "move" | "shift" }>;

const SAY_WHOLE = phrase("Say the whole repeat, with its days and its times.");

const isWeekly = (parts: Parts): boolean =>
  hasOnly(parts, "weekdays", "working", "recurs", "pickOne", "clocks", "periods", "window");

/** Undefined if the move is for one time, or for the whole repeat. */
export function moveOnWeekdays(edit: Move, subject: Subject): Timing | undefined {
  const { item, context } = subject;
  const { on = {}, reach } = edit;
  const to = edit.kind === "move" ? (edit.to ?? {}) : {};
  const days = on.weekdays ?? to.weekdays;
  const isList = !to.pickOne && (to.weekdays?.length ?? 0) > 1;
  const isStanding = on.recurs || to.recurs || isList || reach === "all";
  if (!days || !isStanding || !isSeries(item) || !isWeekly(on) || !isWeekly(to) || to.window)
    return undefined;
  if (edit.kind === "shift" && edit.by.ms === 0) return undefined;

  const week = weekOf(item.timing, context);
  if (!week && on.recurs) throw new UserError(SAY_WHOLE);
  if (!week) return undefined;

  const others: Week = new Map([...week].filter(([day]) => !days.includes(day)));
  const isOwn = days.every((day) => week.has(day));
  if (!on.weekdays && (!isOwn || others.size === 0 || !hasHour(to) || keepsHours(to, week))) return undefined;

  const named: Week = new Map();
  const retimed = hoursChanger(edit, subject);
  const [usual = []] = week.values();
  for (const [index, day] of (to.weekdays ?? days).entries()) {
    const before = week.get(days[index] ?? days[0] ?? day) ?? usual;

    named.set(day, [...(others.get(day) ?? []), ...retimed(before)]);
  }

  // "To Fridays at 2" may be the whole new repeat, and so may days that it does not have.
  const withOthers: Week = new Map([...others, ...named]);
  const isSure = others.size === 0 || (on.weekdays && isOwn);
  const meant = choose(subject, t("Keep the other days?"), isSure ? [withOthers] : [withOthers, named]);
  const timing = withWeek(item.timing, meant, context);
  if (!timing) throw new UserError(SAY_WHOLE);

  return timing;
}

/** A new hour or a shift for a repeat whose days have different times. Days without the hour that is named stay. */
export function moveOnEachDay(edit: Move, subject: Subject): Timing {
  const retimed = hoursChanger(edit, subject);
  const timing = withEachDay(subject.item.timing, subject.context, (times) =>
    times.some((hour) => fitsHour(hour, edit.on ?? {})) ? retimed(times) : times,
  );
  if (!timing) throw new UserError(SAY_WHOLE);

  return timing;
}

/** "Weekdays at 8", said of every day at 8, can only be about its days. */
function keepsHours(to: Parts, week: Week): boolean {
  const hours = new Set([...week.values()].flat());

  return hours.size === to.clocks?.length && [...hours].every((hour) => fitsHour(hour, to));
}

/** Gives a day's new times for its old ones. Days that have the same times share one question. */
function hoursChanger(edit: Move, subject: Subject): (before: number[]) => number[] {
  const known = new Map<string, number[]>();

  return (before) => {
    const after = known.get(before.join()) ?? newHours(edit, before, subject);
    if (after.some((hour) => hour < 0 || hour >= DAY)) throw new UserError(SAY_WHOLE);
    known.set(before.join(), after);

    return after;
  };
}

function newHours(edit: Move, before: number[], subject: Subject): number[] {
  const picked = before.filter((hour) => fitsHour(hour, edit.on ?? {}));
  if (picked.length === 0) throw nothingThen(subject);
  if (edit.kind === "shift") return before.map((hour) => (picked.includes(hour) ? hour + edit.by.ms : hour));

  const to = pick(edit.to ?? {}, "clocks", "periods");
  if (!hasHour(to)) return before;

  // One hour, said of a day that has several, replaces one of them. It keeps that one's half of the day.
  const isOne = (to.clocks ?? to.periods)?.length === 1;
  const replaced = isOne ? [choose(subject, t("Which one?"), picked.slice(0, 4))] : picked;
  const movedFrom = isOne ? timeText(replaced[0] ?? 0) : undefined;
  const hours = namedTimes(
    { ...to, recurs: true },
    { ...subject, context: { ...subject.context, movedFrom } },
  );

  return [...before.filter((hour) => !replaced.includes(hour)), ...(hours ?? replaced)];
}
