import { t } from "../../../base/text/t.ts";
import type { TimeContext } from "../../../time/context.ts";
import type { Timing } from "../../../time/timing.ts";
import { exactClock, namesDay, namesHour, type Parts } from "../../time/parts.ts";
import { asking, type Choice, type TimeReading, type When } from "../../time/reading.ts";
import { cityOf, MAX_CHOICES, resolve } from "../../time/resolve/reading.ts";
import { describeTiming } from "../describe/index.ts";

const SPREAD_OF_HOURS = [9, 12, 15, 18, 20, 22];

/** A reading as buttons: itself, or the choices that it offers. */
export function choicesOf(reading: TimeReading, context: TimeContext): Choice[] {
  if (reading.kind !== "understood") return reading.kind === "question" ? reading.choices : [];

  const { timing, zone, nag, ownTitle } = reading;
  const time = describeTiming(timing, { ...context, zone: zone ?? context.zone });
  const label = zone ? `${time} ${cityOf(zone)}` : time;

  return [{ label, timing, ...(zone && { zone }), ...(nag && { nag }), ...(ownTitle && { ownTitle }) }];
}

export function choicesFor(parts: Parts, context: TimeContext): Choice[] {
  return choicesOf(resolve(parts, context), context);
}

/** Ready answers that supply the hour, or else the day, that is missing. */
export function completions(known: Parts, context: TimeContext, hours = SPREAD_OF_HOURS): Choice[] {
  const atHours = hours.map((hour): Parts => ({ clocks: [exactClock(hour)] }));
  const onDays: Parts[] = namesDay(known) ? [{}] : [{ daysAhead: 0 }, { daysAhead: 1 }];
  const answers = namesHour(known) ? onDays : atHours;

  const choices = answers.flatMap((answer) => {
    const reading = resolve({ ...known, ...answer }, context);

    // An hour that has passed offers tomorrow's, which was not the day asked for.
    return reading.kind === "question" && !namesHour(known) ? [] : choicesOf(reading, context);
  });

  return distinct(choices);
}

/** Drops choices that repeat a label, and any beyond the most that a question shows. */
export function distinct(choices: Choice[]): Choice[] {
  const labels = choices.map(({ label }) => label);

  return choices.filter(({ label }, at) => labels.indexOf(label) === at).slice(0, MAX_CHOICES);
}

export function onlyOnce(choice: Choice): Choice {
  return { ...choice, label: t("Only once: {when}", { when: choice.label }) };
}

/** The only choice, or a question between several. */
export function oneOf(choices: Choice[]): TimeReading {
  const [first, second] = choices;

  return first && !second ? { ...first, kind: "understood" } : asking(t("Which one?"), choices);
}

/** Changes every time that a reading offers, so that a button does the same as typed words. */
export function withEachTiming(reading: TimeReading, change: (when: When) => Timing): TimeReading {
  const changed = <Offer extends When>(offer: Offer): Offer => ({ ...offer, timing: change(offer) });

  if (reading.kind === "unclear") return reading;
  if (reading.kind === "question") return { ...reading, choices: reading.choices.map(changed) };

  return { ...changed(reading), ...(reading.alternative && { alternative: changed(reading.alternative) }) };
}
