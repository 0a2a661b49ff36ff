import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../../../base/errors.ts";
import { type Phrase, phrase } from "../../../../base/text/t.ts";
import { folded } from "../../../../base/text/words.ts";
import { formatDay } from "../../../../language/format.ts";
import { readTime } from "../../../../language/index.ts";
import type { TimeContext } from "../../../../time/context.ts";
import { atTimeOfDay, localDate } from "../../../../time/local.ts";
import { checkTiming } from "../../../../time/rules.ts";
import type { Timing } from "../../../../time/timing.ts";
import { DAY } from "../../../../time/units.ts";
import { WHOLE_DAY } from "../../../../time/whole-day.ts";
import { readDate } from "../dates.ts";

export interface Due {
  timing: Timing;
  timezone: string | null;
  /** What the file left open, and how it was settled. */
  remark?: Phrase | undefined;
}

const LONGEST = 150;
const RECENT_DAYS = 31;

const CLOCK =
  /\d:\d\d|\d ?[ap]\.?m\b|(?:\bat|@) ?\d|\b(?:noon|midnight|morning|afternoon|evening|night|tonight)\b/;
const ELAPSED = /(?:\b|\d)(?:hours?|hourly|hrs?|minutes?|mins?)\b/;
const YEAR = /\b(?:19|20)\d\d\b/;
const DAY_AND_MONTH = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\d[./]\d/;
const NO_FIRST_DAY = /^every (?:other |\d+ (?:day|week|month|year)|(?:week|month|quarter|year)(?: at| @|$))/;

/** Todoist's own short forms, in words that the grammar knows. */
const SPELLINGS: [RegExp, string][] = [
  [/^ev\b/, "every"],
  [/^tod\b/, "today"],
  [/^tom\b/, "tomorrow"],
  [/^(?:daily|everyday)\b/, "every day"],
  [/^(week|month|quarter|year|hour)ly\b/, "every $1"],
  [/^(?:every ?!|after) ?(?=day|week|month|year|hour)/, "every! 1 "],
  [/^(?:every ?!|after) ?(\d+ \w+)/, "every $1 after done"],
  // Named days are the same whenever the task is done.
  [/^every ?! ?/, "every "],
  [/^every (\d(?:st|nd|rd|th) (?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)(?! of)\b/, "every $1 of the month"],
  [/(?<=^every (?:\d\d?, ?)*)(\d\d?)(?=,|$| at | @)/g, "$1th"],
];

/** Null when the words are not read in full, or could mean two times. */
export function readDue(written: string, fileZone: string | null, chat: TimeContext): Due | null {
  if (written === "" || written.length > LONGEST) return null;

  // In a chat, "at 9:30" is asked about. A file cannot answer, and losing the whole date would be worse.
  const usual = readOnClock(written, fileZone, chat);
  const literal = CLOCK.test(folded(written))
    ? readOnClock(written, fileZone, { ...chat, clock: "24" })
    : null;
  if (!literal || isDeepStrictEqual(usual?.timing, literal.timing)) return usual;

  const due = usual ?? literal;
  const remark = usual
    ? phrase("“{written}” has no am or pm, so I took the time after noon", { written })
    : phrase("“{written}” has no am or pm, so I read it on the 24-hour clock", { written });

  return {
    ...due,
    remark: due.remark ? phrase("{one}; {other}", { one: remark, other: due.remark }) : remark,
  };
}

function readOnClock(written: string, fileZone: string | null, chat: TimeContext): Due | null {
  const plain = folded(written).replace(/\.$/, "");
  const text = SPELLINGS.reduce((words, [form, spelling]) => words.replace(form, spelling), plain);

  // A day is the same day wherever it is read. Only a time of day belongs to the file's zone.
  const hasClock = CLOCK.test(text) || ELAPSED.test(text);
  const zone = (hasClock && fileZone) || chat.zone;
  const context = { ...chat, zone, dayParts: { ...chat.dayParts, default: WHOLE_DAY } };

  try {
    const due = text.startsWith("every") ? repeating(text, context) : single(text, context);
    if (!due) return null;

    const timing = "at" in due.timing && !hasClock ? onWholeDay(due.timing, zone) : due.timing;
    const timezone = due.timezone ?? zone;

    return { ...due, timing, timezone: timing.kind === "once" || timezone === chat.zone ? null : timezone };
  } catch (error) {
    if (error instanceof UserError) return null;
    throw error;
  }
}

function onWholeDay(timing: Extract<Timing, { at: number }>, zone: string): Timing {
  const at = atTimeOfDay(timing.at, zone, WHOLE_DAY);

  return timing.kind === "afterDone" ? { ...timing, at, time: WHOLE_DAY } : { ...timing, at };
}

function understood(text: string, context: TimeContext): Due | null {
  const reading = readTime(text, context);
  if (reading.kind !== "understood" || reading.timing.kind === "cron") return null;

  return { timing: reading.timing, timezone: reading.zone ?? null };
}

function repeating(text: string, context: TimeContext): Due | null {
  const due = understood(text, context);
  if (!due) return null;

  checkTiming(due.timing, context.zone, context.now);

  const isOpen = NO_FIRST_DAY.test(text) && !/\b(?:starting|from)\b/.test(text);
  return {
    ...due,
    remark: isOpen ? phrase("the file does not say when it is next due, so it counts from today") : undefined,
  };
}

/** The grammar refuses what has passed, so an overdue date is read from a moment before it. */
function single(text: string, context: TimeContext): Due | null {
  const { now, zone } = context;
  const from = (moment: number, words = text): Due | null => understood(words, { ...context, now: moment });
  const dawn = (daysAgo: number): number => atTimeOfDay(now, zone, "04:00", -daysAgo);

  const stamp = /^\d{4}-\d\d-\d\d[t ]\d\d:\d\d/.test(text) ? readDate(text, zone) : null;
  if (stamp !== null) return { timing: { kind: "once", at: stamp }, timezone: null };

  const year = YEAR.exec(text)?.[0];
  if (year) return Number(year) > 1970 ? from(Date.UTC(Number(year), 0) - 2 * DAY) : null;

  const [ago, days = "1"] = /^(?:yesterday|(\d{1,4}) days? ago)/.exec(text) ?? [];
  if (ago) return from(dawn(Number(days)), text.replace(ago, "today"));
  if (!DAY_AND_MONTH.test(text)) return from(ELAPSED.test(text) ? now : dawn(0));

  // With no year, last week's date is overdue, and not due in a year's time.
  const due = from(dawn(RECENT_DAYS));
  if (due?.timing.kind !== "once") return from(now);

  const [day, today] = [localDate(due.timing.at, zone), localDate(now, zone)];
  const isPlain = day >= today && day.slice(0, 4) === today.slice(0, 4);

  return isPlain
    ? due
    : {
        ...due,
        remark: phrase("its date has no year, so I took {day}", { day: formatDay(due.timing.at, context) }),
      };
}
