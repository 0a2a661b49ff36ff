import { UserError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { DAY, MINUTE } from "../../../time/units.ts";
import { parseTimeOfDay } from "../../../time/wall.ts";
import { Cursor } from "../../time/cursor.ts";
import type { Term, Unit } from "../../time/lengths.ts";
import { terms } from "../time/rules/durations.ts";
import { integer } from "../time/rules/numbers.ts";
import { tokenize } from "../time/tokens.ts";
import type { WorkingWeek } from "./working-hours.ts";

const ROUGHLY = "about|around|approx|maybe|~|.|,";

/** Undefined unless the text is one length of time and nothing else. */
function termsIn(text: string): Term[] | undefined {
  // "1:30", "10,5h" and ".5h" are lengths only here, where no clock time or list can be meant.
  const spelt = text
    .replace(/^(\d+):(\d\d) ?h?$/i, "$1h $2m")
    .replace(/(?<=\d),(?=\d)/, ".")
    .replace(/(?<![\w.])\.(?=\d)/, "0.");
  const cursor = new Cursor(tokenize(spelt));

  cursor.skip(ROUGHLY);
  // Of "2-3 hours", the longer one counts.
  const found = cursor.read(terms, () =>
    integer(cursor) && cursor.accept("-|to") ? terms(cursor) : undefined,
  );
  cursor.skip(ROUGHLY);

  return cursor.done ? found : undefined;
}

/** Null for seconds, months and years. A day has `day` minutes, and a week `week` days. */
function minutesOf(length: Term[] | undefined, day = DAY / MINUTE, week = 7): number | null {
  const per: Partial<Record<Unit, number>> = { minutes: 1, hours: 60, days: day, weeks: day * week };
  if (!length?.every(({ unit }) => unit in per)) return null;

  return length.reduce((sum, { amount, unit }) => sum + amount * (per[unit] ?? 0), 0);
}

export function readMinutes(text: string): number | null {
  return minutesOf(termsIn(text));
}

/** In minutes. A day and a week are working ones. */
export function readEstimate(text: string, { from, to, days }: WorkingWeek): number | null {
  const day = ((parseTimeOfDay(to) - parseTimeOfDay(from) + DAY) % DAY) / MINUTE;

  return Math.ceil(minutesOf(termsIn(text), day, days.length) ?? 0) || null;
}

/** How long before a deadline: "3 days, 1 day and 2 hours before", "the morning of" or "at the time". */
export function readNotices(text: string): { daysBefore: number[]; minutesBefore: number[] } {
  const daysBefore: number[] = [];
  const minutesBefore: number[] = [];
  const parts = noticesIn(text);

  for (const [index, part] of parts.entries()) {
    // In "7, 3 and 1 days", the unit comes last.
    const withUnit = parts.slice(index).find((later) => !/^\d+$/.test(later)) ?? "";
    const unit = /^\d+$/.test(part) ? (/[a-z]+$/i.exec(withUnit)?.[0] ?? "") : "";
    const length = termsIn(part.replace(/^the (?=day$)/i, "1 ") + unit);
    const minutes = minutesOf(length);

    if (/^(on )?(the |that )?(same day|morning( of)?|day of)$|^on the day$/i.test(part)) daysBefore.push(0);
    else if (/^(at the (time|deadline)|on time|when (it is |it's )?due)$/i.test(part)) minutesBefore.push(0);
    else if (minutes === null)
      throw new UserError(
        phrase("I can't read “{words}”. Try “3 days, 2 hours, the morning of”, or /cancel.", {
          words: oneLine(part, 60),
        }),
      );
    else if (minutes % 1440 === 0 && length?.every(({ unit }) => unit === "days" || unit === "weeks"))
      daysBefore.push(minutes / 1440);
    else minutesBefore.push(Math.round(minutes));
  }

  return { daysBefore, minutesBefore };
}

function noticesIn(text: string): string[] {
  // "3d 1d 2h" and "2h 1h" are lists, and "1h 30m" is one length.
  const isSpaced = /\b\d+ ?d(?:ays?)? \d+ ?d/i.test(text);
  const parts = text
    .replace(/\b(before|earlier|ahead|in advance)\b|\.$/gi, "")
    .split(/,\s|,(?!\d\s?h)|[;\n]|\band\b/i)
    .flatMap((part) => (isSpaced || !termsIn(part) ? part.split(/(?<=[a-z]) (?=\d)/i) : part))
    .map((part) => part.trim())
    .filter(Boolean);

  return parts.length > 0 ? parts : [text];
}
