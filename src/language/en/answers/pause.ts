import { t } from "../../../base/text/t.ts";
import type { TimeContext } from "../../../time/context.ts";
import { hasAny, hasOnly, namesDay, type Parts, pick, repeats } from "../../time/parts.ts";
import { asking, type TimeReading } from "../../time/reading.ts";
import { pauseLabel, pauseOf } from "../../time/resolve/pause.ts";
import { resolve } from "../../time/resolve/reading.ts";
import { readTime, wholeTime } from "../time/time.ts";

/** Holidays of several days, as the ranges that they may mean. */
const SEASONS: [RegExp, string[]][] = [
  [/^easter(?: weekend)?$/i, ["good friday to easter monday"]],
  [/^(?:christmas|xmas)$/i, ["24 dec to 26 dec", "24 dec to 1 jan"]],
  [/^(?:christmas|xmas) and (?:the )?new year(?:['’]?s)?$/i, ["24 dec to 1 jan"]],
  [/^new year(?:['’]?s)?$/i, ["31 dec to 1 jan"]],
  [/^thanksgiving(?: weekend)?$/i, ["thanksgiving for 1 day", "us thanksgiving for 4 days"]],
];

const DURING = /^(?:(?:just|only|on|over|during|in|for|all|of|the whole(?: of)?|(?:the )?rest of) )+/i;
const LINK =
  /(?:,? (?:and |i['’]?m |we['’]?re )*back(?: on)?| (?:to|until|untill|till?|through|thru|[-–—]))\s|(?<=[a-z.]|\/\d+)[-–—](?=[a-z\d])/i;

const AWAY =
  /^(?:(?:i|we)(?:['’]?(?:m|re)| am| are|(?:['’]ll| will) be) )?(?:going )?(?:away|on (?:holidays?|vacation|leave|a trip)|off(?: work)?|out of (?:the )?(?:office|town)|travell?ing|ooo),? (.+?)[.!]*$/i;

/** Reads when a pause ends, which includes that day, or its days: "26 March to 9 April", "next week". */
export function readPause(text: string, context: TimeContext): TimeReading {
  const words = text.replace(
    /^(?:(?:everything|all reminders|my reminders|reminders|all(?= from| until| for)) )/i,
    "",
  );
  const readings = waysToPause(words).map((parts) => labelled(resolve(parts, context, pauseOf), context));
  const [first, second] = readings;

  if (!first) {
    const dayParts = { ...context.dayParts, default: context.dayParts.endOfDay };
    return readTime(words, { ...context, dayParts });
  }

  const choices = readings.flatMap((reading) =>
    reading.kind === "understood"
      ? { ...reading, label: pauseLabel(reading, context) }
      : (reading.choices ?? []),
  );
  return second && choices.length > 0 ? asking(t("Which days?"), choices) : first;
}

/** The days in "I'm away 3-10 April", worded for `readPause`. */
export function awayIn(text: string): string | undefined {
  const words = AWAY.exec(text.trim())?.[1];
  if (!words) return undefined;

  // Unlike "/pause Friday", "away Friday" is that day alone.
  return (
    [words, `on ${words}`].find((each) => waysToPause(each).length > 0) ??
    (isLength(words) ? words : undefined)
  );
}

/** "I'm in New York now", "just landed in Tokyo". */
export function tellsOfArrival(text: string): boolean {
  return /^(?:(?:i|we)(?:['’]?(?:m|re|ve)| am| are| have)? )?(?:(?:just )?(?:landed|arrived|moved) (?:in|to)|now in|back in|in(?= .+ now\W*$)|(?<= )in(?! (?:an?|the|my|bed|trouble|love|pain)\b)) /i.test(
    text,
  );
}

/** A month alone is read only after "in". */
function dayIn(words: string): Parts | undefined {
  const month = wholeTime(`in ${words}`);

  return month?.months ? month : wholeTime(words);
}

function isLength(words: string): boolean {
  return /^for /i.test(words) && wholeTime(words) !== undefined;
}

function labelled(reading: TimeReading, context: TimeContext): TimeReading {
  if (reading.kind === "understood") return { ...reading, alternative: undefined };

  return {
    ...reading,
    choices: (reading.choices ?? []).map((choice) => ({ ...choice, label: pauseLabel(choice, context) })),
  };
}

/** The ranges that "over Easter" or "Christmas" may mean. */
export function seasonIn(words: string): Parts[] {
  const name = words.replace(DURING, "").replace(/^(?:the|this) /i, "");

  return SEASONS.find(([pattern]) => pattern.test(name))?.[1].flatMap((range) => rangeIn(range) ?? []) ?? [];
}

/** None for a bare time or length, which is the pause's end. */
function waysToPause(words: string): Parts[] {
  const days = words.replace(DURING, "");
  const season = seasonIn(words);
  if (season.length > 0) return season;

  const range = days
    .replace(/^between (.+?) and /i, "from $1 to ")
    .replace(/^from now (?:to|until|till?) /i, "until ");
  const parts = hoursIn(range) ?? rangeIn(range) ?? stretchIn(days, days !== words);
  return parts ? [parts] : [];
}

/** "From 2pm to 5pm", "tomorrow 9am-5pm". */
function hoursIn(words: string): Parts | undefined {
  const { window, isSlot: _, ...day } = wholeTime(words) ?? {};

  return window && !repeats(day) ? { within: day, window } : undefined;
}

/** "Next week", "August", "the weekend", and a single day if a word such as "on" marks it. */
function stretchIn(words: string, isMarked: boolean): Parts | undefined {
  const named = words.replace(/^(?:the )?(week|month)$/i, "this $1").replace(/^the day$/i, "today");
  const within = dayIn(named);
  if (!within || hasAny(within, "offset", "span", "clocks", "periods", "recurs", "every")) return undefined;

  const isWeekend = within.pickOne && within.weekdays?.join() === "6,7";
  const isLong =
    isWeekend || hasOnly(within, "weeksAhead") || hasOnly(within, "months", "monthsAhead", "year");

  return isLong || isMarked ? { within } : undefined;
}

/** Its ends are first read apart, as the grammar would take "Friday to Sunday" for three days of each week. */
function rangeIn(text: string): Parts | undefined {
  const end = /^(?:until|untill|till?|through|thru|up to) (?:the (?=weekend))?(.+)$/i.exec(text)?.[1];
  const last = end ? dayIn(end) : undefined;
  if (end) return last && namesDay(last) && !hasAny(last, "offset", "periods") ? { until: last } : undefined;

  const [, length, first] = /^(.+?) (?:from|starting|beginning)(?: on| from)? (.+)$/i.exec(text) ?? [];
  const words = first
    ? `${first} for ${length}`
    : text.replace(/^(?:from|between|starting(?: on| from)?) /i, "");
  const [start, until, other] = words.split(LINK).map(dayIn);
  if (start && until && !other && namesDay(start) && namesDay(until)) return { start, until };

  // The grammar knows ranges that share a month, and lengths, as the limits of a repeat.
  const parts = wholeTime(`every day from ${words.replace(/ (?:until|till?|through|thru) /i, " to ")}`);
  const isRange = parts && (hasAny(parts, "until", "span") || words !== text);

  return isRange && hasOnly(parts, "every", "start", "until", "span")
    ? pick(parts, "start", "until", "span")
    : undefined;
}
