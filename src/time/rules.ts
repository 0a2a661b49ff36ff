import { blame, UserError } from "../base/errors.ts";
import { phrase } from "../base/text/t.ts";
import type { TimeContext } from "./context.ts";
import { nextOccurrence, upcoming } from "./occurrences.ts";
import { anchor } from "./recurrence/anchor.ts";
import { carriedOnLines } from "./recurrence/carry-on.ts";
import { NEVER_RINGS } from "./recurrence/cron.ts";
import { withImpliedParts } from "./recurrence/implied.ts";
import type { Rule } from "./recurrence/rule.ts";
import { asTiming, parseRuleLines, readRuleSet } from "./recurrence/rule-set.ts";
import { patternSeries } from "./recurrence/series.ts";
import { presetSchema, type Timing } from "./timing.ts";
import { MINUTE } from "./units.ts";

const TOO_OFTEN = phrase("That rings more than once a minute. Leave at least a minute between times.");
const SPACING_SAMPLE = 100;

const CRON_NICKNAMES = new Map([
  ["@minutely", "* * * * *"],
  ["@hourly", "0 * * * *"],
  ["@daily", "0 0 * * *"],
  ["@midnight", "0 0 * * *"],
  ["@weekly", "0 0 * * 0"],
  ["@monthly", "0 0 1 * *"],
  ["@yearly", "0 0 1 1 *"],
  ["@annually", "0 0 1 1 *"],
]);

const RRULE_SHAPE = /^(?:(?:RRULE|DTSTART|EXDATE)[:;]|(?:FREQ|INTERVAL|COUNT|UNTIL|WKST|BY[A-Z]+)=)/i;
const CRON_NAMES = /sun|mon|tue|wed|thu|fri|sat|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec/gi;

/** Throws a UserError unless the timing is well formed, rings again, and rings at most once a minute. */
export function checkTiming(timing: Timing, zone: string, now: number): void {
  blame("timing", () => check(timing, zone, now));
}

function check(timing: Timing, zone: string, now: number): void {
  if (timing.kind === "afterDone") return;
  if (timing.kind === "none") throw new UserError(phrase("That needs a time."));

  if (timing.kind === "once") {
    if (timing.at < now)
      throw new UserError(phrase("That time has passed. Give a time that is still ahead."));
    return;
  }

  if (timing.kind === "rrule") checkRules(timing, zone, now);

  if (nextOccurrence(timing, zone, now) === null) {
    const ended = phrase("That rule has ended and never rings again. Give it a later end.");
    throw new UserError(timing.kind === "rrule" ? ended : NEVER_RINGS);
  }
}

/** Reads a preset name, a cron line or an RRULE. Null for text of any other shape. `base` is what it replaces. */
export function ruleFromText(text: string, context: TimeContext, base?: Timing): Timing | null {
  const read = readTiming(text.trim(), context);
  const timing = read && base ? carriedOnLines(base, text, read, context) : read;
  if (timing) check(timing, context.zone, context.now);

  return timing;
}

function readTiming(text: string, context: TimeContext): Timing | null {
  const preset = presetSchema.safeParse(text.toLowerCase());
  if (preset.success) return { kind: "preset", preset: preset.data };

  const nicknamed = CRON_NICKNAMES.get(text.toLowerCase());
  if (nicknamed) return { kind: "cron", cron: nicknamed };

  if (RRULE_SHAPE.test(text)) return asTiming(anchor(parseRuleLines(text), context));

  const fields = text.split(/\s+/);
  return looksLikeCron(fields) ? { kind: "cron", cron: fields.join(" ") } : null;
}

/** With a star, a line of the wrong length counts too, so that it is refused with the reason. */
function looksLikeCron(fields: string[]): boolean {
  const hasStar = fields.some((field) => field.startsWith("*"));
  if (fields.length !== 5 && !(hasStar && fields.length >= 3)) return false;

  return fields.every((field, index) =>
    /^[\d*?,/#LWH()-]+$/i.test(index < 2 ? field : field.replace(CRON_NAMES, "0")),
  );
}

function checkRules(timing: Extract<Timing, { kind: "rrule" }>, zone: string, now: number): void {
  const { start, rules } = readRuleSet(timing.rrule);

  // A search that finds nothing is the slow kind, so stop at the first.
  for (const rule of rules) {
    if (crowdsAMinute(rule)) throw new UserError(TOO_OFTEN);
    if (patternSeries(rule, start.wall)(start.wall - 1) === null) throw new UserError(NEVER_RINGS);
  }

  // Times that all fall on the same second of the minute are whole minutes apart.
  const seconds = new Set(rules.flatMap((rule) => withImpliedParts(rule, start.wall).bySecond ?? [0, 1]));
  if (seconds.size === 1) return;

  const sample = upcoming(timing, zone, now, SPACING_SAMPLE);
  if (sample.some((at, index) => at - (sample[index - 1] ?? Number.NEGATIVE_INFINITY) < MINUTE)) {
    throw new UserError(TOO_OFTEN);
  }
}

function crowdsAMinute(rule: Rule): boolean {
  return rule.freq === "SECONDLY" ? rule.interval < 60 : (rule.bySecond?.length ?? 1) > 1;
}
