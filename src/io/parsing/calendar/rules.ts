import type ICAL from "ical.js";
import { isSubDaily, parseRule, type Rule } from "../../../time/recurrence/rule.ts";
import { patternSeries } from "../../../time/recurrence/series.ts";
import type { Stamp } from "../../../time/recurrence/stamp.ts";
import { DAY, SECOND } from "../../../time/units.ts";
import { textsOf } from "./components.ts";
import { clockOf, dayMeant, type Moment, wallIn } from "./moments.ts";
import type { ZoneFinder } from "./zones.ts";

/** Parts that say nothing, among them the counts that apps write for "no end". */
const IDLE_PARTS =
  /(?<=^|;)(?:X-[^;]*|RSCALE=GREGORIAN|SKIP=OMIT|INTERVAL=0|COUNT=(?:-1|0|(?!10000\b)[1-9]\d{4,})|\w+=)(?=;|$)/g;

export function ruleLines(event: ICAL.Component, name: "x-rrule" | "x-exrule"): string[] {
  return textsOf(event, name).filter((line) => line.trim() !== "");
}

/** Its UNTIL is a time on the wall clock of `start`. */
export function ruleOf(start: Moment, line: string, chatZone: string): Rule {
  const rule = parseRule(
    line
      .toUpperCase()
      .replace(/[\s\\]/g, "")
      .replace(/(?<=UNTIL=)[^;]*/, (until) => until.replace(/[-:]|(?<=^\d{8})T?Z?$/g, ""))
      .replace(IDLE_PARTS, ""),
  );

  return { ...rule, until: rule.until && { wall: lastWall(rule.until, start, chatZone), dateOnly: false } };
}

/** The start counts as the first time, even where the rule would not give it (RFC 5545, 3.3.10). */
export function rulesOf(start: Moment, lines: string[], chatZone: string): Rule[] {
  const wall = start.written?.wall ?? start.wall;

  return lines.map((line): Rule => {
    const rule = ruleOf(start, line, chatZone);
    if (rule.count === undefined || begins(rule, wall)) return rule;

    return rule.count === 1
      ? { ...rule, count: undefined, until: { wall, dateOnly: false } }
      : { ...rule, count: rule.count - 1 };
  });
}

function begins(rule: Rule, wall: number): boolean {
  return patternSeries(rule, wall)(wall - 1) === wall;
}

function lastWall(until: Stamp, start: Moment, chatZone: string): number {
  return until.dateOnly || start.dateOnly
    ? dayMeant(until, chatZone) + DAY - SECOND
    : clockOf(start, chatZone).wallOf(until);
}

export function isOnceADay(rule: Rule): boolean {
  return !isSubDaily(rule) && !rule.byHour && !rule.byMinute;
}

/** Google stores some repeats in UTC, though they keep their hour in the calendar's own zone. */
export function inHomeZone(start: Moment, lines: string[], { home }: ZoneFinder): Moment {
  if (!home || start.zone !== "UTC" || start.written) return start;

  // A rule that names its days or hours in UTC has to stay there.
  const local = { ...start, wall: wallIn(start, home), zone: home };
  return lines.some((line) => begins(ruleOf(local, line, home), local.wall)) ? local : start;
}
