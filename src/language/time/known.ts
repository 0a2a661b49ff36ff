import { t } from "../../base/text/t.ts";
import type { TimeContext } from "../../time/context.ts";
import { describeTiming } from "../en/describe/index.ts";
import {
  DAY_SLOTS,
  hasOnly,
  mergeAll,
  namesDay,
  namesHour,
  omit,
  type Parts,
  pick,
  repeats,
  slotsOf,
} from "./parts.ts";
import type { Choice, TimeReading } from "./reading.ts";
import { cityOf, resolve } from "./resolve/reading.ts";

// What a request said travels with the question about it, so that an answer need only add the rest.

const HOUR_SLOTS: (keyof Parts)[] = ["clocks", "sameTime", "window", "isSlot", "needsClock", "early"];
const SPREAD_OF_HOURS = [9, 12, 15, 18, 20, 22];
const MAX_CHOICES = 8;

/** The answer, and whatever was known that it does not replace. */
export function completed(known: Parts, answer: Parts): Parts {
  if (answer.offset?.ms) return { ...pick(known, "nag"), ...answer };

  const { faint: _, ...both } = { ...withoutDays(withoutHours(known, answer), answer), ...answer };
  return both;
}

function withoutHours(known: Parts, answer: Parts): Parts {
  const rest = known.offset?.ms ? omit(known, "offset") : known;
  if (!namesHour(answer) && !answer.periods) return rest;

  // "Late afternoon" explains the answer "4", and "at 7" is explained by the answer "evening".
  if (answer.clocks?.every(({ form }) => form === "open")) return omit(rest, ...HOUR_SLOTS);
  if (!namesHour(answer) && known.clocks?.[0]?.form === "open") return rest;

  return omit(rest, ...HOUR_SLOTS, "periods");
}

function withoutDays(known: Parts, answer: Parts): Parts {
  if (!namesDay(answer)) return known;

  const days = pick(answer, ...DAY_SLOTS);
  const rest = omit(known, ...DAY_SLOTS, "everyOrNth");
  if (repeats(answer)) return omit(rest, "every", "intervalMs", "afterDone", "timesPer", "recurs");

  // "Twice a week" waits for its days, and "next week" for one of its own.
  const fitsRepeat = known.every?.unit !== "days" && hasOnly(days, "weekdays", "monthDays", "nth");
  if (repeats(known) && (fitsRepeat || (known.every?.unit === "years" && days.dates))) return rest;

  const week = hasOnly(days, "weekdays") ? pick(known, "weeksAhead") : {};
  const month = hasOnly(days, "monthDays") ? pick(known, "months", "monthsAhead", "year") : {};

  return { ...pick(rest, ...HOUR_SLOTS, "periods", "zones", "waking", "nag"), ...week, ...month };
}

/** Lets a reading that still needs an answer remember what was said. */
export function knowing(reading: TimeReading, known: Parts): TimeReading {
  return reading.kind === "understood" ? reading : { ...reading, known };
}

/** For time words that contradict each other. What they agree on is kept for the answer to complete. */
export function clashing(all: Parts[]): TimeReading {
  const slots = [...new Set(all.flatMap(slotsOf))];
  const disputed = slots.filter((slot) => !mergeAll(all.map((parts) => pick(parts, slot))));
  const known = omit(Object.assign({}, ...all), ...disputed);

  return { kind: "unclear", reason: t("That names more than one time."), known };
}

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
