import { UserError } from "../../base/errors.ts";
import { oneLine } from "../../base/text/words.ts";
import { DEFAULT_WORKING_HOURS } from "../../db/shapes/preferences.ts";
import type { Policy } from "../../db/shapes/task.ts";
import type { Scope } from "../../engine/scope.ts";
import { DAY, MINUTE } from "../../time/units.ts";
import { parseTimeOfDay } from "../../time/wall.ts";

const LENGTH =
  /(\d+(?:[.,]\d+)?|\.\d+|an?(?= )|half(?: an?)?(?= )) ?(w(?:eeks?|ks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)(?![a-z])/gi;

const NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const MOST_NOTICES = 10;

/** Null unless the text is nothing but lengths of time. */
function lengthsIn(text: string): { amount: number; unit: string }[] | null {
  // "1h30" leaves its second unit out.
  const spelt = text
    .replace(/[a-z]+/gi, (word) => String(NUMBERS.indexOf(word.toLowerCase()) + 1 || word))
    .replace(/(\dh) ?(\d\d?)$|^(\d+):(\d\d) ?h?$/i, (_, hours, minutes, clockHours, clockMinutes) =>
      hours ? `${hours} ${minutes}m` : `${clockHours}h ${clockMinutes}m`,
    )
    // Of "2-3 hours", the safer end.
    .replace(/^~? ?\d+ ?(?:[-–]|to) ?(?=\d)/, "");
  const lengths = [...spelt.matchAll(LENGTH)].map(([, amount = "", unit = ""]) => ({
    amount: /^half/i.test(amount) ? 0.5 : /^a/i.test(amount) ? 1 : Number(amount.replace(",", ".")),
    unit: unit.charAt(0).toLowerCase(),
  }));

  return lengths.length > 0 &&
    spelt.replace(LENGTH, "").replace(/\b(and|about|around|approx|maybe)\b|[~.,\s]/gi, "") === ""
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
    .replace(/\b(\d+ ?d(?:ays?)?) (?=\d+ ?d)/gi, "$1, ")
    .split(/,\s|,(?!\d\s?h)|[;\n]|\band\b/i)
    .map((part) => part.trim())
    .filter(Boolean)
    // "3d 1d 2h" is a list, and "1h 30m" is one length.
    .flatMap((part, _, all) =>
      all.length > 1 && !/[,;\n]|\band\b/i.test(text) ? part.split(/(?<=[a-z]) (?=\d)/i) : part,
    );
  if (parts.length === 0) parts.push(text);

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
      throw new UserError(
        `I can't read “${oneLine(part, 60)}”. Try “3 days, 2 hours, the morning of”, or /cancel.`,
      );
    else if (minutes % 1440 === 0 && lengths?.every((length) => "dw".includes(length.unit)))
      daysBefore.add(minutes / 1440);
    else minutesBefore.add(Math.round(minutes));
  }

  if (Math.max(daysBefore.size, minutesBefore.size) > MOST_NOTICES)
    throw new UserError(`That is over ${MOST_NOTICES} notices. Name fewer, or send /cancel.`);
  if (Math.max(...daysBefore, Math.max(...minutesBefore) / 1440) > 366)
    throw new UserError("A notice comes at most a year ahead. Name a shorter time, or send /cancel.");

  const descending = (numbers: Set<number>): number[] => [...numbers].sort((one, other) => other - one);
  return { kind: "custom", daysBefore: descending(daysBefore), minutesBefore: descending(minutesBefore) };
}
