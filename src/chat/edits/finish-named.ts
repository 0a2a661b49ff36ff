// Finishing the time of a repeat that the words name: "my morning meds", "last night's", "both".

import { and, between, desc, eq, isNull } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { phrase, t } from "../../base/text/t.ts";
import type { Step } from "../../db/shapes/step.ts";
import { isTask, type Run, runs, type Task } from "../../db/tables.ts";
import { slotWords } from "../../engine/cards/breaks.ts";
import { runsOf } from "../../engine/runs/runs.ts";
import { breakAt } from "../../engine/timers/breaks.ts";
import { markedBy } from "../../features/log/cards/who.ts";
import type { Edit } from "../../language/edit.ts";
import { hasOnly, type Parts, pick, slotsOf } from "../../language/time/parts.ts";
import { fieldsOf } from "../../language/time/resolve/calendar.ts";
import { startOfDay } from "../../time/local.ts";
import { DAY, HOUR } from "../../time/units.ts";
import { hasDay, nothingThen, timeOfDay, timesFitting } from "./days.ts";
import { confirm, type Subject, waitingRing } from "./item.ts";

export const finishRing = ({ id, scheduledAt }: Run): Step => ({
  do: "finishRing",
  runId: id,
  at: scheduledAt,
});

export type Finish = Extract<Edit, { kind: "finish" }>;

/** A dose may be taken this long before its time without a question. */
export const A_LITTLE_EARLY = 3 * HOUR;
const MOST_OFFERED = 4;

export const finishEarly = (at: number): Step => ({ do: "finishEarly", at });
export const isOpen = ({ answer }: Run): boolean => answer !== "done";
const finishAll = (rings: Run[]): Step => ({ do: "finishRings", runIds: rings.map(({ id }) => id) });

export function askAmong(rings: Run[], coming: number[], subject: Subject): Step {
  const offered = rings.slice(-MOST_OFFERED);

  return confirm(subject, t("Which one is done?"), [
    ...offered.map(finishRing),
    ...(offered.length > 1 ? [finishAll(offered)] : []),
    ...coming.slice(0, 2).map(finishEarly),
  ]);
}

/** Only a time that fits the words is ever finished unasked. */
export function finishNamed(on: Parts, which: Finish["which"], task: Task, subject: Subject): Step {
  const { now, zone } = subject.context;
  const { rung, coming } = timesNamed(on, subject);
  const open = rung.filter(isOpen);
  const [ring, other] = open;
  const [next, following] = coming;

  if (rung.length === 0 && next === undefined) {
    const waiting = waitingRing(subject.scope, task);
    if (!waiting || on.dates) throw nothingThen(subject);

    return confirm(subject, t("It has nothing open at that time. Is this one done?"), [finishRing(waiting)]);
  }

  // Last night's ring is surely meant only while it is much nearer than tonight's.
  const isDated = hasDay(on) && !on.weekdays && !(on.daysAhead === 0 && subject.inSmallHours);
  const isRecent = ({ scheduledAt }: Run): boolean =>
    scheduledAt >= startOfDay(now, zone) || now - scheduledAt < 6 * HOUR;
  const isSoon = next !== undefined && next - now <= A_LITTLE_EARLY;
  const namesEach = (on.clocks ?? on.periods ?? []).length;

  if (
    other &&
    next === undefined &&
    (namesEach === open.length || (which === "several" && isDated && !open[2]))
  )
    return finishAll(open);
  if (namesEach < 2 && ring && !other && (next === undefined || (!isSoon && isRecent(ring))))
    return finishRing(ring);
  if (ring) return next === undefined && !other ? finishRing(ring) : askAmong(open, coming, subject);

  const last = rung.at(-1);
  if (next === undefined || (last && isRecent(last) && !isSoon))
    throw new UserError(
      phrase("That one ({time}) is already done. {who}", {
        who: markedBy(subject.scope, last),
        time: slotWords(subject.scope, task, last?.scheduledAt ?? now),
      }),
    );

  return (isDated || isSoon) && following === undefined ? finishEarly(next) : askAmong([], coming, subject);
}

/** The rings and the coming times that the words may mean. Something is done after its time more often than before. */
export function timesNamed(on: Parts, subject: Subject): { rung: Run[]; coming: number[] } {
  const { today, inSmallHours, context } = subject;
  const { now, zone } = context;
  const recent = recentRings(subject, 8 * DAY);
  const withRings = { ...subject, rung: recent.map(({ scheduledAt }) => scheduledAt) };
  const ringsAt = (times: number[]): Run[] => recent.filter(({ scheduledAt }) => times.includes(scheduledAt));

  if (!hasDay(on)) {
    // Each hour that fits has one ring behind it, and counts as coming only if it has not rung today.
    const times = timesFitting(on, withRings);
    const latest = new Map(ringsAt(times).map((run) => [timeOfDay(run.scheduledAt, zone), run]));
    const rung = [...latest.values()].sort((one, other) => one.scheduledAt - other.scheduledAt);
    const todays = rung.filter(({ scheduledAt }) => scheduledAt >= startOfDay(now, zone));
    const ahead = times.filter((at) => at > now);
    const coming = ahead.filter((at) => at < startOfDay(now, zone, 1));

    return todays.length > 0
      ? { rung: todays, coming }
      : { rung, coming: coming[0] ? coming : ahead.slice(0, 1) };
  }

  const hours = pick(on, "clocks", "periods", "window");
  const weekday = fieldsOf(today).weekday;
  const [named, another] = hasOnly(on, "weekdays", "which", ...slotsOf(hours)) ? (on.weekdays ?? []) : [];
  const back = named && !another && on.which !== "next" ? (weekday - named + 7) % 7 : undefined;
  const readings: Parts[] =
    back === undefined
      ? [on, ...(on.daysAhead === 0 && inSmallHours ? [{ ...on, daysAhead: -1 }] : [])]
      : [{ ...hours, daysAhead: -(back || (on.which ? 7 : 0)) }, ...(back > 3 && !on.which ? [on] : [])];
  const times = readings.flatMap((parts) => timesFitting(parts, withRings));

  return { rung: ringsAt(times), coming: times.filter((at) => at > now) };
}

/** "This morning's" can still be confirmed after the evening's has rung. */
export function recentRings({ scope, item, context }: Subject, within: number): Run[] {
  const since = between(runs.scheduledAt, context.now - within, context.now);
  const rang = and(
    runsOf("task", item.id),
    eq(runs.cause, "timer"),
    // A task does not ring, and its runs are the rounds that it missed.
    isTask(item) ? undefined : eq(runs.status, "success"),
    isNull(runs.aheadOf),
    since,
  );

  return scope
    .rows(runs)
    .all(rang, { orderBy: [desc(runs.id)], limit: 50 })
    .filter(
      (run) => !isOpen(run) || !breakAt(item, run.scheduledAt) || breakAt(item, run.scheduledAt)?.movedTo,
    )
    .reverse();
}
