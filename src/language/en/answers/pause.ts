import type { TimeContext } from "../../../time/context.ts";
import { startOfDay } from "../../../time/local.ts";
import { nextOccurrence } from "../../../time/occurrences.ts";
import { readRuleSet } from "../../../time/recurrence/rule-set.ts";
import { spanOf } from "../../../time/recurrence/stamp.ts";
import { exactClock, hasAny, hasOnly, namesDay, type Parts } from "../../time/parts.ts";
import type { Choice, TimeReading } from "../../time/reading.ts";
import { resolve } from "../../time/resolve/reading.ts";
import { choicesOf, oneOf } from "../time/choices.ts";
import { readTime, wholeTime } from "../time/time.ts";

const LAST_MINUTE: Parts = { clocks: [exactClock(23, 59)] };

/** Reads when a pause ends, which includes that day, or a range such as "26 March to 9 April". */
export function readPause(text: string, context: TimeContext): TimeReading {
  const parts = rangeIn(text);
  const dayParts = { ...context.dayParts, default: context.dayParts.endOfDay };
  if (!parts?.start) return readTime(text, { ...context, dayParts });

  // The grammar knows ranges as the limits of a repeat, so the pause runs from that repeat's first ring to its end.
  const hasHour = hasAny(parts.start, "clocks", "periods");
  const reading = resolve(hasHour ? parts : { ...parts, ...LAST_MINUTE }, context);
  const choices = choicesOf(reading, context).flatMap(({ label, timing }): Choice[] => {
    const first = nextOccurrence(timing, context.zone, context.now);
    const until = timing.kind === "rrule" ? readRuleSet(timing.rrule).rules[0]?.until : undefined;
    if (first === null || !until) return [];

    const from = hasHour ? first : startOfDay(first, context.zone);
    return [{ label, from, timing: { kind: "once", at: spanOf(until, context.zone).last } }];
  });

  return reading.kind === "understood" ? oneOf(choices) : { ...reading, choices };
}

/** The range as a daily repeat. Its ends are first read apart, as "Friday to Sunday" would be three days of each week. */
function rangeIn(text: string): Parts | undefined {
  const words = text.replace(/^(?:from|between|starting) /i, "");
  const [start, until] = words
    .split(/ (?:and|to|until|till?|through|[-–]) |(?<=[a-z])[-–](?=[a-z])/i)
    .map(wholeTime);
  const areDays = start && until && namesDay(start) && namesDay(until);
  const parts: Parts | undefined = areDays
    ? { every: { amount: 1, unit: "days" }, start, until }
    : wholeTime(`every day from ${words}`);

  return parts && hasAny(parts, "until", "span") && hasOnly(parts, "every", "start", "until", "span")
    ? parts
    : undefined;
}
