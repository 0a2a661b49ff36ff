import { UserError } from "../../../base/errors.ts";
import { phrase, t, word } from "../../../base/text/t.ts";
import type { TimeContext } from "../../../time/context.ts";
import { localDateTime, startOfDay } from "../../../time/local.ts";
import { nextOccurrence, repeats, withTimeOfDay } from "../../../time/occurrences.ts";
import { carriedOn } from "../../../time/recurrence/carry-on.ts";
import { withTimesOfDay } from "../../../time/recurrence/time-of-day.ts";
import { ruleFromText } from "../../../time/rules.ts";
import type { Timing } from "../../../time/timing.ts";
import { DAY } from "../../../time/units.ts";
import { Cursor } from "../../time/cursor.ts";
import { knowing } from "../../time/known.ts";
import { ONE } from "../../time/lengths.ts";
import { hasAny, hasOnly, type Parts } from "../../time/parts.ts";
import { asking, type TimeReading } from "../../time/reading.ts";
import { Unread } from "../../time/resolve/branches.ts";
import { later } from "../../time/resolve/calendar.ts";
import { namedTimes, timeText } from "../../time/resolve/hours.ts";
import { type Resolver, resolve } from "../../time/resolve/reading.ts";
import { withEachTiming } from "./choices.ts";
import { hourInOwnWording, isOwnWording } from "./own-wording.ts";
import { openingRun } from "./sentence/lead.ts";
import { endOfRun, partsOf } from "./sentence/spans.ts";
import { withoutThanks } from "./sentence/title.ts";
import { tokenize } from "./tokens.ts";
import { withPlainDate } from "./wording/figures.ts";
import { withShortForms } from "./wording/spelling.ts";

const LEAD_IN =
  "please|ok|okay|no|actually|maybe|,|snooze|pause|postpone|delay|move|change|reschedule|push|set|make|it|this|" +
  "that one|make that|remind me|again|to|until|till|til|another|how about|lets say|say|+|instead";

export interface TimeOptions {
  /** The time that is being changed. */
  base?: Timing | undefined;
  /** `base` is only the model's proposal. It may supply days, but settles no half of the day and no start. */
  isProposed?: boolean | undefined;
}

/** Reads text that is a time and nothing else. What it leaves out is kept from `base`. */
export function readTime(text: string, context: TimeContext, options: TimeOptions = {}): TimeReading {
  const { base } = options;
  const stored = options.isProposed ? undefined : base;
  if (stored && isOwnWording(text, stored, context)) return { kind: "understood", timing: stored };

  try {
    const timing = ruleFromText(text, context, stored);
    if (timing) return { kind: "understood", timing };
  } catch (error) {
    if (error instanceof UserError) return asking(word(error.wording));
    throw error;
  }

  // While something is being moved, "same time" is its own time and not the present one.
  const parts =
    (base && editedHour(text, base, context)) ??
    wholeTime(base ? text.replace(/,? ?\b(at )?(the )?same time\b,?/i, " ") : text);
  if (!parts) return { kind: "unclear", reason: t("I can't read that as a time.") };

  // New days alone keep the time of day, and a new hour keeps its half of the day.
  const kept = base && onlyTimeOfDay(base, context);
  const setting = {
    ...context,
    movedFrom: stored && kept,
    dayParts: { ...context.dayParts, default: kept ?? context.dayParts.default },
  };

  if (base && isOneHour(parts)) return carryingOn(base, resolve(parts, setting, onDaysOf(base)), context);

  const areHours = hasOnly(parts, "clocks", "periods", "zones") && hasAny(parts, "clocks", "periods");
  if (base && repeats(base) && areHours)
    return carryingOn(base, resolve(parts, setting, atHoursOn(base)), context);

  // With no request around it, "first Monday of the month" is a schedule.
  const isMonthly = parts.nth && parts.monthsAhead === "any";
  const said: Parts = isMonthly ? { ...parts, recurs: true } : parts;
  const reading = resolve(said, base ? onDayOf(base, said, setting) : setting);

  if (!base) return knowing(reading, said);
  return said.start || !stored ? reading : carryingOn(stored, reading, context);
}

/** "Weekly at 10" names no day, so it is read as of the day on which `base` rings next. */
function onDayOf<Context extends TimeContext>(base: Timing, parts: Parts, context: Context): Context {
  const next = repeats(base) ? nextOccurrence(base, context.zone, context.now) : null;
  const needsDay = ["weeks", "months", "years"].includes(parts.every?.unit ?? "");

  return next !== null && needsDay && hasOnly(parts, "every", "recurs", "clocks", "periods", "count")
    ? { ...context, now: Math.max(context.now, startOfDay(next, context.zone)) }
    : context;
}

function isOneHour(parts: Parts): boolean {
  return hasOnly(parts, "clocks", "periods") && (parts.clocks ?? parts.periods)?.length === 1;
}

/** The new hour, when the text is what a form showed with only that changed. */
function editedHour(text: string, base: Timing, context: TimeContext): Parts | undefined {
  const hour = hourInOwnWording(text, base, context);
  const parts = hour ? wholeTime(`at ${hour}`) : undefined;

  return parts && isOneHour(parts) ? parts : undefined;
}

function onlyTimeOfDay(base: Timing, { zone, now }: TimeContext): string | null {
  const at = "at" in base ? base.at : nextOccurrence(base, zone, now);
  const exact = at === null ? "" : localDateTime(at, zone).slice(-8);

  // The last second marks a whole day. Other seconds are only those at which it was typed.
  const time = exact === "23:59:59" ? exact : exact.slice(0, 5);

  return time && withTimeOfDay(base, zone, time) ? time : null;
}

/** What the text says, if it is a time and nothing else. */
export function wholeTime(text: string): Parts | undefined {
  const tokens = withoutThanks(withPlainDate(withShortForms(tokenize(text))));
  if (tokens.at(-1)?.text === "instead") tokens.pop();

  const cursor = new Cursor(tokens);
  do {
    const run = openingRun(tokens, cursor.position, true);
    const parts = run.length > 0 && endOfRun(run) === tokens.length ? partsOf(run) : undefined;

    // A leading "until" opens the time here, and ends no repeat.
    if (parts && !(cursor.sees("until|till|til") && hasAny(parts, "until"))) return parts;
  } while (cursor.position < 8 && cursor.accept(LEAD_IN));

  return undefined;
}

function onDaysOf(base: Timing): Resolver {
  return (parts, setting) => {
    const [time = 0] = namedTimes(base.kind === "once" ? parts : { ...parts, recurs: true }, setting) ?? [];
    const moved = withTimeOfDay(base, setting.context.zone, timeText(time));

    if (!moved)
      throw new UserError(phrase("That rings more than once a day. Say the whole repeat, with its times."));
    if (time < DAY) return { timing: moved };
    if (moved.kind !== "once") throw new Unread(t("That time falls on the next day."));

    return { timing: { kind: "once", at: later(moved.at, ONE.days, setting.context.zone) } };
  };
}

function atHoursOn(base: Timing): Resolver {
  return (parts, setting) => {
    const times = namedTimes({ ...parts, recurs: true }, setting) ?? [];
    const moved = withTimesOfDay(base, setting.context.zone, times);
    if (!moved) throw new UserError(phrase("Say the whole repeat, with its days and its times."));

    return { timing: moved };
  };
}

/** Keeps the weeks and the remaining count of `base` in every time that a reading offers. */
function carryingOn(base: Timing, reading: TimeReading, context: TimeContext): TimeReading {
  return withEachTiming(reading, ({ timing, zone = context.zone }) =>
    carriedOn(base, timing, { ...context, zone }),
  );
}
