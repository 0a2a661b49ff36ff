import { atTimeOfDay } from "../local.ts";
import type { Timing } from "../timing.ts";
import { DAY, SECOND } from "../units.ts";
import { midnightOf, parseTimeOfDay, sinceMidnight, toWall } from "../wall.ts";
import { cronLine, readCron } from "./cron.ts";
import { timesOfDay, withImpliedParts } from "./implied.ts";
import { isSubDaily, type Rule } from "./rule.ts";
import { type RuleSet, readRuleSet, ruleSetText } from "./rule-set.ts";
import { withTimesOfDay } from "./several-times.ts";
import { type Stamp, spanOf } from "./stamp.ts";

/** The same days at another time of day. Null unless it rings at exactly one time of day in `zone`. */
export function withTimeOfDay(timing: Timing, zone: string, time: string): Timing | null {
  switch (timing.kind) {
    case "none":
      return null;
    case "once":
      return { ...timing, at: atTimeOfDay(timing.at, zone, time) };
    case "afterDone":
      if (timing.unit === "minutes" || timing.unit === "hours") return null;
      return { ...timing, at: atTimeOfDay(timing.at, zone, time), time };
    case "preset":
    case "cron":
      return moveCron(cronLine(timing), zone, time);
    case "rrule":
      return moveRuleSet(readRuleSet(timing.rrule), zone, parseTimeOfDay(time));
  }
}

function moveCron(line: string, zone: string, time: string): Timing | null {
  const { hour, minute } = readCron(line).fields;
  const ringsOnce = hour.values.length === 1 && minute.values.length === 1;

  return ringsOnce ? withTimesOfDay({ kind: "cron", cron: line }, zone, [parseTimeOfDay(time)]) : null;
}

function moveRuleSet(set: RuleSet, zone: string, to: number): Timing | null {
  if ((set.start.zone ?? zone) !== zone || set.rules.some(isSubDaily)) return null;

  const times = new Set(set.rules.flatMap((rule) => timesOfDay(withImpliedParts(rule, set.start.wall))));
  const [from] = times;
  if (from === undefined || times.size > 1) return null;

  const wallOf = (stamp: Stamp): number => toWall(spanOf(stamp, zone).last, zone);
  const dateOf = (wall: number): Stamp => ({ wall: midnightOf(wall), dateOnly: true });
  const clock = new Date(to);

  // The start, the end and the exceptions must keep covering the same days.
  const startsAfterRing = sinceMidnight(set.start.wall) > from;
  const startWall = midnightOf(set.start.wall) + (startsAfterRing ? DAY - SECOND : to);

  const rules = set.rules.map(
    (rule): Rule => ({
      ...rule,
      byHour: [clock.getUTCHours()],
      byMinute: [clock.getUTCMinutes()],
      bySecond: [clock.getUTCSeconds()],
      until: rule.until && dateOf(wallOf(rule.until) - from),
    }),
  );
  const exceptions = set.exceptions
    .filter((stamp) => stamp.dateOnly || sinceMidnight(wallOf(stamp)) === from)
    .map((stamp) => dateOf(wallOf(stamp)));

  const start = { wall: startWall, dateOnly: false, zone: set.start.zone };
  return { kind: "rrule", rrule: ruleSetText({ start, rules, exceptions }) };
}
