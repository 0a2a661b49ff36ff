import { UserError } from "../../base/errors.ts";
import type { WorkingHours } from "../../db/shapes/preferences.ts";
import { weekdayShort } from "../../language/index.ts";

const WEEK = [0, 1, 2, 3, 4, 5, 6];
const TO = String.raw`\s*(?:[-–—]|to|through|thru|until|['’]?till?)\s*`;
const DAY_NAME = "(?:sun|mon|tue|wed|thu|fri|sat)[a-z]*";
const DAYS = new RegExp(
  String.raw`\b(?:${DAY_NAME}(?:\.?${TO}${DAY_NAME})?|m${TO}f|(?:every )?week(?:day|end)s?|every ?day|daily|all week)\b\.?`,
  "gi",
);
const TIME = String.raw`(\d{1,2})(?:[:.h]?(\d\d)|h)?\s*(?:([ap])\.?m\.?)?`;
const SPAN = new RegExp(String.raw`^${TIME}${TO}${TIME}\.?$`, "i");

const HOW = "Write days, hours or both, like “Mon to Fri 9:00 to 17:00”, or send /cancel.";

/** The days that text such as "Mon to Thu, Sat" names. */
function daysIn(text: string): number[] {
  const dayOf = (name: string): number =>
    WEEK.findIndex((day) => weekdayShort(day).toLowerCase() === name.slice(0, 3).toLowerCase());

  return (text.match(DAYS) ?? []).flatMap((span) => {
    if (/weekday|^m\b/i.test(span)) return [1, 2, 3, 4, 5];
    if (/weekend/i.test(span)) return [6, 0];

    const [first, last = first] = (span.match(new RegExp(DAY_NAME, "gi")) ?? []).map(dayOf);
    if (first === undefined || last === undefined) return WEEK;

    return WEEK.filter((day) => (day - first + 7) % 7 <= (last - first + 7) % 7);
  });
}

/** "9 to 5" and "1-6" are how working hours are written, and neither is a night shift. */
function spanIn(text: string): { from: string; to: string } {
  const [, start = "", startMinute = "00", startHalf, end = "", endMinute = "00", endHalf] =
    SPAN.exec(text.replace(/\bnoon\b/i, "12pm").replace(/\bmidnight\b/i, "12am")) ?? [];
  const isValid = (hour: string, minute: string, half?: string): boolean =>
    hour !== "" && Number(hour) <= (half ? 12 : 24) && Number(minute) < 60;
  if (!isValid(start, startMinute, startHalf) || !isValid(end, endMinute, endHalf)) throw new UserError(HOW);

  const hourOf = (hour: string, half?: string): number =>
    half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour) % 24;
  const isOpen = (hour: string, half?: string): boolean => !half && /^([1-9]|1[0-2])$/.test(hour);
  const hoursBetween = (from: number, to: number): number => (to - from + 24) % 24 || 24;

  let [from, to] = [hourOf(start, startHalf), hourOf(end, endHalf)];
  if (isOpen(start, startHalf) && (endHalf ? hoursBetween(from, to) > 14 : from < 5 && to < 12))
    from = (from + 12) % 24;
  if (isOpen(end, endHalf) && hoursBetween(from, to) > 12) to = (to + 12) % 24;

  const clock = (hour: number, minute: string): string => `${String(hour).padStart(2, "0")}:${minute}`;
  return { from: clock(from, startMinute), to: clock(to, endMinute) };
}

/** Days, hours or both. What is left out stays as it is. */
export function workingHoursIn(text: string, stored: WorkingHours): WorkingHours {
  const [wanted = "", unwanted = ""] = text.split(/\b(?:except|but not)\b/i);
  const [named, excepted] = [daysIn(wanted), daysIn(unwanted)];
  const days = WEEK.filter((day) => (named.length > 0 ? named : stored.days).includes(day)).filter(
    (day) => !excepted.includes(day),
  );

  const hours = text
    .replace(DAYS, "")
    .replace(/\b(?:i work|on|from|and|except|but not)\b|[,;&/]|(?<!\d):/gi, " ")
    .trim();
  if (days.length === 0) throw new UserError(HOW);
  if ((hours.match(/\d+(?:[:.h]\d\d)?/g) ?? []).length > 3)
    throw new UserError(`I keep one span of hours for all working days. ${HOW}`);

  return { ...stored, days, ...((hours !== "" || named.length + excepted.length === 0) && spanIn(hours)) };
}

/** The two ends of a span of quiet hours. A bare hour, as in "11pm-7", is one of the night. */
export function nightEnds(text: string): [from: string, to: string] {
  const [from = "", to = ""] = text
    .replace(/^from\s+/i, "")
    .split(/[-–—]|['’]?\b(?:to|until|till?)\b/i)
    .map((end) => end.trim());
  const isBare = (end: string): boolean => /^(?:[1-9]|1[0-2])(?:[:.]\d\d)?$/.test(end);

  const isOpenStart = isBare(from) && !/[:.]/.test(from) && (isBare(to) || /a\.?m/i.test(to));
  const start = isOpenStart ? `${from}${Number(from) % 12 >= 6 ? "pm" : "am"}` : from;
  const isAtNight =
    /^(?:(?:[6-9]|1[01])(?:[:.]\d\d)? ?p|(?:12|[1-4])(?:[:.]\d\d)? ?a|1[89]|2[0-4]|midnight)/i.test(start);

  return [start, isAtNight && isBare(to) ? `${to}am` : to];
}
