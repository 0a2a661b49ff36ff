import { readTime } from "../../language/index.ts";
import type { TimeReading } from "../../language/time/reading.ts";
import type { TimeContext } from "../../time/context.ts";
import { atTimeOfDay, localDateTime } from "../../time/local.ts";
import { DAY } from "../../time/units.ts";

const SHIFT = /^(?:(back|later|earlier)(?: by)? |(by) )?(.+?)(?: (later|earlier|sooner))?(?: please)?[.!]?$/i;
const IN_DAYS = /\b(?:days?|weeks?|fortnight|months?)\b|\d[dw]\b/i;

/**
 * "An hour later" counts from the time that it changes, and not from now. Null for other words.
 * `from` is null for something that has no single time.
 */
export function readShift(text: string, from: number | null, context: TimeContext): TimeReading | null {
  const [, opening, by, length = "", closing] = SHIFT.exec(text) ?? [];
  const way = closing ?? opening ?? by;
  const reading = way ? readTime(`in ${length}`, { ...context, now: from ?? context.now }) : undefined;
  if (!way || reading?.kind !== "understood" || reading.timing.kind !== "once") return null;

  // Months differ in length, so one cannot be counted backwards in days.
  const sign = /earlier|sooner/i.test(way) ? -1 : 1;
  if (from === null || (sign < 0 && /month/i.test(length)))
    return { kind: "question", question: "Which time should it have instead?", choices: [] };

  const { zone, now } = context;
  const ahead = reading.timing.at - from;
  const at = IN_DAYS.test(length)
    ? atTimeOfDay(from, zone, localDateTime(from, zone).slice(-8), sign * Math.round(ahead / DAY))
    : from + sign * ahead;

  return at > now
    ? { kind: "understood", timing: { kind: "once", at } }
    : { kind: "question", question: "That time has passed.", choices: [] };
}
