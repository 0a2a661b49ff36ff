import { oneLine } from "../../base/text/words.ts";
import type { Scope } from "../../engine/scope.ts";
import { readRequest, readTime } from "../../language/index.ts";
import type { TimeReading } from "../../language/time/reading.ts";
import type { TimeContext } from "../../time/context.ts";
import { atTimeOfDay } from "../../time/local.ts";
import { deadlineContext } from "./deadlines.ts";
import { inCalendarDays } from "./working-days.ts";

const DUE = /\b(?:(?:is )?due|deadline)(?: date)?(?:: ?| )(?:(?:by|on|is) )?/gi;
const MOST_TRIED = 5;

// "Due invoices" names no deadline, but "due asap" was meant as one.
const MEANT_AS_TIME =
  /^(?:(?:the )?\d|(?:asap|soon|next|this|end|before|after|early|late|mid|when|once|every|sometime)\b)/i;

const DAYS_AHEAD = /\b(?:days?|weeks?|fortnight|months?|years?)\b|\d[dw]\b/i;
const CLOCK = /\d:\d|\d ?[ap]\.?m\b|\bat \d|\b(?:hours?|minutes?|mins?|noon|same time|this time)\b/i;

/** "In 3 days" names a day for a deadline or a follow-up, and not the minute at which it was typed. */
export function onThatDay(reading: TimeReading, words: string, context: TimeContext): TimeReading {
  if (reading.kind !== "understood" || reading.timing.kind !== "once") return reading;

  const isRelative = /\b(?:in|within|from (?:now|today))\b/i.test(words) && DAYS_AHEAD.test(words);
  if (!isRelative || CLOCK.test(words) || /\b(?:morning|afternoon|evening|night)\b/i.test(words))
    return reading;

  const at = atTimeOfDay(reading.timing.at, reading.zone ?? context.zone, context.dayParts.default);
  return at > context.now ? { ...reading, timing: { kind: "once", at } } : reading;
}

/** Clears away the punctuation that stood around the fields. */
function tidied(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/(?<=^| )\([ ,;]*(?:\)|$)/g, "")
    .replace(/(?: ?[,;])+/g, (marks) => marks.trim().charAt(0))
    .replace(/^[\s,;:]+|(?:[\s,;:–—-]|(?<=[\s,;])\.)+$/g, "")
    .replace(/ {2,}/g, " ");
}

/** Splits a line into its title and its deadline. Beside "due", other time words belong to the title. */
export function withDeadline(scope: Scope, line: string): { title: string; deadline: TimeReading | null } {
  const context = deadlineContext(scope);
  const text = inCalendarDays(scope, tidied(line));
  const cuts = [...text.matchAll(DUE)]
    .slice(-MOST_TRIED)
    .map(({ index, 0: word }) => ({ before: text.slice(0, index), after: text.slice(index + word.length) }));

  for (const { before, after } of cuts) {
    const [, words = "", others = ""] = /^([^)]*)(.*)$/.exec(after) ?? [];
    const whole = readTime(tidied(words), context);
    if (whole.kind !== "unclear")
      return { title: tidied(`${before} ${others}`), deadline: onThatDay(whole, words, context) };
  }

  for (const { before, after } of cuts.toReversed()) {
    const part = readRequest(after, context, { cued: true });
    const isRead = part.kind === "understood" || part.kind === "question";

    if (isRead && after.split(" ")[0] !== part.title.split(" ")[0]) {
      const joining = ["for ", "to ", "about "].find((word) => after.endsWith(` ${word}${part.title}`)) ?? "";
      const words = after.replace(part.title, "");

      return {
        title: tidied(`${before} ${joining}${part.title}`),
        deadline: onThatDay(part, words, context),
      };
    }
    if (MEANT_AS_TIME.test(after)) {
      const reason = `I can't read “${oneLine(after, 60)}” as a deadline.`;

      return { title: tidied(before) || text, deadline: { kind: "unclear", reason } };
    }
  }

  const reading = readRequest(text, context, { cued: true });
  if (reading.kind === "needsTime" || reading.kind === "notRequest") return { title: text, deadline: null };
  if (reading.kind === "unclear")
    return { title: text, deadline: { kind: "unclear", reason: reading.reason } };

  return { title: reading.title, deadline: onThatDay(reading, text.replace(reading.title, ""), context) };
}
