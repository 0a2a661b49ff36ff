import { UserError } from "../../../base/errors.ts";
import { phrase, t, word } from "../../../base/text/t.ts";
import { capitalised } from "../../../base/text/words.ts";
import type { TimeContext } from "../../../time/context.ts";
import { nextOccurrence } from "../../../time/occurrences.ts";
import { checkTiming } from "../../../time/rules.ts";
import { timingSchema } from "../../../time/timing.ts";
import { HOUR } from "../../../time/units.ts";
import { midnightOf, toWall } from "../../../time/wall.ts";
import { regionsOf, usesAbbreviation } from "../../../time/zones/abbreviations.ts";
import { formatInstant, formatTime } from "../../format.ts";
import { type Parts, repeats } from "../parts.ts";
import { asking, type Choice, type TimeReading, type When } from "../reading.ts";
import {
  type Ask,
  type Branch,
  explore,
  Passed,
  type ReadingContext,
  type Setting,
  Unread,
} from "./branches.ts";
import { dayOptions } from "./calendar.ts";
import { isOpen } from "./hours.ts";
import { whenOf } from "./when.ts";

export type Resolver = (parts: Parts, setting: Setting) => When;

export const MAX_CHOICES = 8;
const SMALL_HOURS_END = 4 * HOUR;

/** Applies the time rules to what was said. */
export function resolve(parts: Parts, context: TimeContext, resolver: Resolver = whenOf): TimeReading {
  const reading = resolveWith((ask) => checkedWhen(parts, context, ask, resolver), context);
  if (reading.kind !== "understood") return reading;

  const alternative = otherHalf(parts, reading, context, resolver);
  return alternative ? { ...reading, alternative } : reading;
}

/** Asks which of several ways to read the words is meant, and whatever each of them needs asked. */
export function resolveOneOf(question: string, readings: Parts[], context: TimeContext): TimeReading {
  const options = readings.map((value) => ({ value, label: "" }));

  return resolveWith((ask) => checkedWhen(ask({ question, options }), context, ask, whenOf), context);
}

function resolveWith(find: (ask: Ask) => When, context: TimeContext): TimeReading {
  try {
    return readingOf(explore(find), context);
  } catch (error) {
    if (error instanceof Unread) return { kind: "unclear", reason: error.message };
    if (error instanceof RangeError) return asking(t("That is too far away."));
    throw error;
  }
}

function checkedWhen(parts: Parts, context: ReadingContext, ask: Ask, resolver: Resolver): When {
  const zones = (parts.zones ?? []).flatMap((name) => zonesCalled(name, context));
  const [firstZone, ...otherZones] = zones;
  const options = zones.map((value) => ({ value, label: cityOf(value) }));
  const named = otherZones.length > 0 ? ask({ question: t("Which time zone is that?"), options }) : firstZone;
  const zone = named ?? context.zone;

  const ownWall = toWall(context.now, context.zone);
  const ownToday = midnightOf(ownWall);
  const setting = {
    context: { ...context, zone },
    mayHavePassed: context.isDeadline && !repeats(parts),
    today: midnightOf(toWall(context.now, zone)),
    inSmallHours: ownWall - ownToday < SMALL_HOURS_END,
    ask,
  };

  if (parts.daysAhead !== undefined && ownToday !== setting.today) {
    const question = t("It is another day in that time zone. Which day do you mean?");
    const options = dayOptions([ownToday, setting.today], setting);
    setting.today = ask({ question, options, settlesItself: true });
  }

  const when = resolver(parts, setting);
  if (!timingSchema.safeParse(when.timing).success)
    throw new UserError(phrase("That is too far away, or too long a list."));

  checkTiming(when.timing, zone, context.now);
  return named ? { ...when, zone: named } : when;
}

/** An abbreviation that the user's own zone uses means that zone. */
function zonesCalled(name: string, { zone, now }: TimeContext): string[] {
  const regions = regionsOf(name);
  if (!regions) return [name];

  return usesAbbreviation(zone, name, now) ? [zone] : regions;
}

export function cityOf(zone: string): string {
  return zone.replace(/.*\//, "").replaceAll("_", " ");
}

function keyOf(when: When): string {
  return JSON.stringify([when.timing, when.zone, when.nag]);
}

function readingOf(branches: Branch[], context: TimeContext): TimeReading {
  const possible = new Map<string, { when: When; answers: Branch["answers"] }>();
  for (const { result, answers } of branches) {
    if (!(result instanceof Error) && !possible.has(keyOf(result)))
      possible.set(keyOf(result), { when: result, answers });
  }

  const found = [...possible.values()];
  const [first] = found;
  if (!first) return refusal(branches, context);
  if (found.length === 1 && first.answers.every(({ fork }) => fork.settlesItself)) {
    return { kind: "understood", ...first.when };
  }

  const questions = new Set(found.flatMap(({ answers }) => answers.map(({ fork }) => fork.question)));
  const choices = found.map(({ when, answers }) => choiceOf(when, answers, context));
  const offered = [...choices, ...overdueChoices(branches, context)].slice(0, MAX_CHOICES);

  return asking([...questions].slice(0, 2).join(" "), offered);
}

function refusal(branches: Branch[], context: TimeContext): TimeReading {
  const errors = branches.map((branch) => branch.result).filter((result) => result instanceof Error);
  const instead = new Set(errors.flatMap((error) => (error instanceof Passed ? error.instead : [])));
  const choices = [...instead].map((at) => choiceOf({ timing: { kind: "once", at } }, [], context));

  return asking(word(errors.at(-1)?.wording ?? phrase("When?")), [
    ...overdueChoices(branches, context),
    ...choices,
  ]);
}

function overdueChoices(branches: Branch[], context: TimeContext): Choice[] {
  const passed = branches.flatMap(({ result }) => (result instanceof Passed ? (result.overdue ?? []) : []));

  return [...new Set(passed)].map((at) => overdueChoice(at, context));
}

export function overdueChoice(at: number, context: TimeContext): Choice {
  return {
    timing: { kind: "once", at },
    label: t("{moment} (overdue)", { moment: capitalised(formatInstant(at, context)) }),
  };
}

function choiceOf(when: When, answers: Branch["answers"], context: TimeContext): Choice {
  const { timing, zone = context.zone } = when;
  const local = { ...context, zone };
  const labels = answers.map(({ option }) => option.label).filter(Boolean);
  const dateOrder = answers.find(({ option }) => option.dateOrder)?.option.dateOrder;

  const first = formatInstant(nextOccurrence(timing, zone, context.now) ?? context.now, local);
  const once = when.zone ? `${first} ${cityOf(zone)}` : first;
  const label = timing.kind === "once" ? once : labels.join(", ") || t("From {moment}", { moment: first });

  return { ...when, label: capitalised(label), ...(dateOrder ? { dateOrder } : {}) };
}

/** The other reading of a single hour that was typed with no am or pm. */
function otherHalf(parts: Parts, chosen: When, context: TimeContext, resolver: Resolver): Choice | undefined {
  const [clock, ...others] = parts.clocks ?? [];
  if (!clock || others.length > 0 || parts.periods || !isOpen(clock, { context })) return undefined;

  for (const hour of [clock.hour % 12, (clock.hour % 12) + 12]) {
    const reading = resolve({ ...parts, clocks: [{ ...clock, hour, form: "exact" }] }, context, resolver);
    if (reading.kind !== "understood" || keyOf(reading) === keyOf(chosen)) continue;

    const { kind: _, ...when } = reading;
    const zone = when.zone ?? context.zone;
    const next = nextOccurrence(when.timing, zone, context.now) ?? context.now;
    const time = formatTime(next, { ...context, zone });

    return when.timing.kind === "once" ? choiceOf(when, [], context) : { ...when, label: time };
  }

  return undefined;
}
