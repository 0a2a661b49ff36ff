import { UserError } from "../errors.ts";
import { weekdayShort } from "../time/describe/words.ts";
import { DAY, MINUTE } from "../time/units.ts";
import { parseTimeOfDay } from "../time/wall.ts";
import { DEFAULT_WORKING_HOURS } from "../workspaces/preferences.ts";
import type { Scope } from "../workspaces/scope.ts";
import type { Policy } from "./shapes.ts";

const LENGTH =
  /(\d+(?:[.,]\d+)?|an?(?= )|half an?(?= )) ?(w(?:eeks?|ks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)(?![a-z])/gi;

/** Null unless the text is nothing but lengths of time. */
function lengthsIn(text: string): { amount: number; unit: string }[] | null {
  // "1h30" leaves its second unit out.
  const spelt = text.replace(/(\dh) ?(\d\d?)$/i, "$1 $2m");
  const lengths = [...spelt.matchAll(LENGTH)].map(([, amount = "", unit = ""]) => ({
    amount: /^half/i.test(amount) ? 0.5 : /^a/i.test(amount) ? 1 : Number(amount.replace(",", ".")),
    unit: unit.charAt(0).toLowerCase(),
  }));

  return lengths.length > 0 && spelt.replace(LENGTH, "").replace(/\b(and|about)\b|[~.\s]/gi, "") === ""
    ? lengths
    : null;
}

/** In minutes. A day and a week are working ones. */
export function estimateIn(scope: Scope, text: string): number | null {
  const { from, to, days } = scope.workspace.preferences.workingHours ?? DEFAULT_WORKING_HOURS;
  const day = ((parseTimeOfDay(to) - parseTimeOfDay(from) + DAY) % DAY) / MINUTE;
  const minutes: Record<string, number> = { m: 1, h: 60, d: day, w: day * days.length };
  const total = lengthsIn(text)?.reduce((sum, { amount, unit }) => sum + amount * (minutes[unit] ?? 0), 0);

  return total ? Math.ceil(total) : null;
}

/** Such as "3 days, 1 day and 2 hours before", "the morning of" or "at the time". */
export function customPolicy(text: string): Policy {
  const daysBefore = new Set<number>();
  const minutesBefore = new Set<number>();
  const parts = text
    .replace(/\b(before|earlier|ahead|in advance)\b|\.$/gi, "")
    .split(/,\s|,(?!\d\s?h)|[;\n]|\band\b/i)
    .map((part) => part.trim())
    .filter(Boolean);

  for (const [index, part] of parts.entries()) {
    // In "7, 3 and 1 days", the unit comes last.
    const unit = /^\d+$/.test(part)
      ? /[a-z]+$/i.exec(parts.slice(index).find((later) => !/^\d+$/.test(later)) ?? "")?.[0]
      : "";
    const lengths = lengthsIn(`${part.replace(/^the (?=day$)/i, "1 ")}${unit ?? ""}`);
    const per: Record<string, number> = { m: 1, h: 60, d: 1440, w: 10_080 };
    const minutes = lengths?.reduce((sum, length) => sum + length.amount * (per[length.unit] ?? 0), 0);

    if (/^(on )?(the |that )?(same day|morning( of)?|day of)$|^on the day$/i.test(part)) daysBefore.add(0);
    else if (/^(at the (time|deadline)|on time|when (it is |it's )?due)$/i.test(part)) minutesBefore.add(0);
    else if (minutes === undefined)
      throw new UserError(`I can't read “${part}”. Try “3 days, 2 hours, the morning of”, or /cancel.`);
    else if (minutes % 1440 === 0 && lengths?.every((length) => "dw".includes(length.unit)))
      daysBefore.add(minutes / 1440);
    else minutesBefore.add(Math.round(minutes));
  }

  const descending = (numbers: Set<number>): number[] => [...numbers].sort((one, other) => other - one);
  return { kind: "custom", daysBefore: descending(daysBefore), minutesBefore: descending(minutesBefore) };
}

const DAY_NAME = "(?:sun|mon|tue|wed|thu|fri|sat)[a-z]*";
export const DAYS = new RegExp(
  String.raw`\b(?:${DAY_NAME}(?:\s*(?:[-–—]|to|through)\s*${DAY_NAME})?|weekdays|every ?day|daily)\b`,
  "gi",
);

/** The days that text such as "Mon to Thu, Sat" names. */
export function workdaysIn(text: string): number[] {
  const week = [0, 1, 2, 3, 4, 5, 6];
  const dayOf = (name: string): number =>
    week.findIndex((day) => weekdayShort(day).toLowerCase() === name.slice(0, 3).toLowerCase());

  const named = (text.match(DAYS) ?? []).flatMap((span) => {
    if (/^weekdays/i.test(span)) return [1, 2, 3, 4, 5];

    const [first, last = first] = (span.match(new RegExp(DAY_NAME, "gi")) ?? []).map(dayOf);
    if (first === undefined || last === undefined) return week;

    return week.filter((day) => (day - first + 7) % 7 <= (last - first + 7) % 7);
  });

  return week.filter((day) => named.includes(day));
}
