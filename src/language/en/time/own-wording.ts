import type { TimeContext } from "../../../time/context.ts";
import { nextOccurrence, repeats } from "../../../time/occurrences.ts";
import type { Timing } from "../../../time/timing.ts";
import { zoneLabel } from "../../../time/zones.ts";
import { formatTime } from "../../format.ts";
import { describeTiming } from "../describe/index.ts";

// Some repeats have words that the grammar cannot read, or reads otherwise: "every 6 hours" is the wording of a
// cron line that rings at 06:00, but as a phrase it counts from now. So the words of a repeat that is being
// edited are matched against that repeat first.

/** Whether the text is what is shown for `base`. */
export function isOwnWording(text: string, base: Timing, context: TimeContext): boolean {
  return repeats(base) && plain(text, context) === plain(describeTiming(base, context), context);
}

/** What stands in place of the hour, if the text is otherwise what is shown for `base`. */
export function hourInOwnWording(text: string, base: Timing, context: TimeContext): string | null {
  const next = repeats(base) ? nextOccurrence(base, context.zone, context.now) : null;
  if (next === null) return null;

  const shown = plain(describeTiming(base, context), context);
  const [before = "", after, third] = shown.split(` ${formatTime(next, context)}`);
  const typed = plain(text, context);
  const fits =
    after !== undefined && third === undefined && typed.startsWith(before) && typed.endsWith(after);

  return fits ? typed.slice(before.length, typed.length - after.length).trim() : null;
}

/** Cards put the zone after the words, and people copy the whole line. */
function plain(text: string, { zone }: TimeContext): string {
  return text
    .replace(`(${zoneLabel(zone)})`, "")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim()
    .replace(/\.$/, "");
}
