import type { TimeContext } from "../../../time/context.ts";
import { namesDay, namesHour, type Parts } from "../../time/parts.ts";
import type { Choice, TimeReading } from "../../time/reading.ts";
import { cityOf, resolve } from "../../time/resolve/reading.ts";
import { describeTiming } from "../describe/index.ts";

const SPREAD_OF_HOURS = [9, 12, 15, 18, 20, 22];

const MAX_CHOICES = 8;

/** A reading as buttons: itself, or the choices that it offers. */
export function choicesOf(reading: TimeReading, context: TimeContext): Choice[] {
  if (reading.kind !== "understood") return reading.kind === "question" ? reading.choices : [];

  const { timing, zone, nag } = reading;
  const time = describeTiming(timing, { ...context, zone: zone ?? context.zone });
  const label = zone ? `${time} ${cityOf(zone)}` : time;

  return [{ label, timing, ...(zone && { zone }), ...(nag && { nag }) }];
}

/** Ready answers that supply the hour, or else the day, that is missing. */
export function completions(known: Parts, context: TimeContext, hours = SPREAD_OF_HOURS): Choice[] {
  const atHours = hours.map((hour): Parts => ({ clocks: [{ hour, minute: 0, second: 0, form: "exact" }] }));
  const onDays: Parts[] = namesDay(known) ? [{}] : [{ daysAhead: 0 }, { daysAhead: 1 }];
  const answers = namesHour(known) ? onDays : atHours;

  const choices = answers.flatMap((answer) => {
    const reading = resolve({ ...known, ...answer }, context);

    // An hour that has passed offers tomorrow's, which was not the day asked for.
    return reading.kind === "question" && !namesHour(known) ? [] : choicesOf(reading, context);
  });

  return [...new Map(choices.map((choice) => [choice.label, choice])).values()].slice(0, MAX_CHOICES);
}
