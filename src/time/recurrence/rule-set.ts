import { UserError } from "../../base/errors.ts";
import { groupBy } from "../../base/group-by.ts";
import { phrase } from "../../base/text/t.ts";
import type { Timing } from "../timing.ts";
import { canonicalZone } from "../zones/canonical.ts";
import { remember } from "./remember.ts";
import { parseRule, type Rule, ruleText } from "./rule.ts";
import { parseStamp, type Stamp, stampLine, stampValue } from "./stamp.ts";

/** The union of `rules`, counted from `start`, less `exceptions`. */
export interface RuleSet {
  start: Stamp;
  rules: Rule[];
  exceptions: Stamp[];
}

export type RuleLines = Omit<RuleSet, "start"> & { start?: Stamp | undefined };

const MAX_LENGTH = 4000;
const MAX_RULES = 30;
const PROPERTY_START = /\s+(?=(?:DTSTART|DTEND|RRULE|EXRULE|EXDATE|RDATE)[:;])/;

export const readRuleSet: (text: string) => RuleSet = remember((text) => {
  const { start, rules, exceptions } = parseRuleLines(text);
  if (!start) throw new UserError(phrase("The rule needs a start, such as DTSTART:20300131T090000."));

  return { start, rules, exceptions };
});

export function parseRuleLines(text: string): RuleLines {
  if (text.length > MAX_LENGTH)
    throw new UserError(phrase("Shorten the rule to {count} characters.", { count: MAX_LENGTH }));

  const lines: RuleLines = { rules: [], exceptions: [] };

  for (const line of splitLines(text)) {
    const [, name = "RRULE", parameters = "", value = line] =
      /^([A-Z-]{1,20})(;[^:]*)?:(.*)$/.exec(line) ?? [];

    if (name === "RRULE") {
      lines.rules.push(parseRule(value));
    } else if (name === "EXDATE") {
      const zone = zoneParameter(parameters);
      lines.exceptions.push(...value.split(",").map((item) => parseStamp(item, name, zone)));
    } else if (name === "DTSTART") {
      if (lines.start) throw new UserError(phrase("The rule has DTSTART twice. Keep one."));
      lines.start = parseStamp(value, name, zoneParameter(parameters));
    } else {
      throw new UserError(
        phrase("I can't use {name}. Keep only the DTSTART, RRULE and EXDATE lines.", { name }),
      );
    }
  }

  if (lines.rules.length === 0) throw new UserError(phrase("Add a line such as RRULE:FREQ=DAILY."));
  if (lines.rules.length > MAX_RULES)
    throw new UserError(phrase("Use at most {count} RRULE lines.", { count: MAX_RULES }));

  return lines;
}

export function asTiming({ start, rules, exceptions }: RuleSet): Timing {
  const ruleLines = rules.map((rule) => `RRULE:${ruleText(rule)}`);

  return {
    kind: "rrule",
    rrule: [stampLine("DTSTART", start), ...ruleLines, ...exceptionLines(exceptions)].join("\n"),
  };
}

export function startingAt(set: RuleSet, wall: number): RuleSet {
  return { ...set, start: { ...set.start, wall } };
}

export function withoutEnd(set: RuleSet): RuleSet {
  return { ...set, rules: set.rules.map((rule) => ({ ...rule, count: undefined, until: undefined })) };
}

/** The zone of a floating UNTIL or EXDATE. A UTC start only marks elapsed time, so dates stay the user's. */
export function zoneOfDates({ start }: RuleSet, zone: string): string {
  return start.zone && start.zone !== "UTC" ? start.zone : zone;
}

/** Exceptions of one form share a line, to keep long lists within the stored length. */
function exceptionLines(exceptions: Stamp[]): string[] {
  const byHead = groupBy(exceptions, (stamp) => stampLine("EXDATE", stamp).split(":")[0]);

  return [...byHead].map(([head, stamps]) => `${head}:${stamps.map(stampValue).join(",")}`);
}

/** Chats and JSON mangle line breaks, so a line also ends where the next property begins. */
function splitLines(text: string): string[] {
  return text
    .toUpperCase()
    .replace(/\\R|\\N|\r\n?/g, "\n")
    .replace(/\n[ \t](?!\s*(?:DTSTART|RRULE|EXDATE)[:;])/g, "")
    .split("\n")
    .flatMap((line) => line.split(PROPERTY_START))
    .flatMap((line) => line.split(/(?<=\d{8}|\dZ)\s+(?=FREQ=)/))
    .map((line) => line.trim().replace(/\s*([:;,=])\s*/g, "$1"))
    .filter(Boolean);
}

function zoneParameter(parameters: string): string | undefined {
  const name = /;TZID="?([^;"]*)/.exec(parameters)?.[1];
  if (name === undefined) return undefined;

  const zone = canonicalZone(name);
  if (!zone) throw new UserError(phrase("TZID needs an IANA zone name, such as Europe/Berlin."));

  return zone;
}
