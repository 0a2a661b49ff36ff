// A time in a language that no pack reads. The model's translation and the message must account for each other:
// in their figures, their days, the half of the day, and whether it repeats.
import { type Scope, zoneOf } from "../../../engine/scope.ts";
import {
  dayNamesIn,
  halvesOfDayIn,
  namesLength,
  namesMonth,
  spellsLength,
  wordsBesideTime,
} from "../../../language/day-names.ts";
import {
  isAside,
  saysEvery,
  saysMorning,
  saysRemind,
  saysWorkdays,
  shiftsTime,
} from "../../../language/foreign.ts";
import { wholeTime } from "../../../language/index.ts";
import { wordsSharedWith } from "../../../language/mentions.ts";
import { roughMs } from "../../../language/time/lengths.ts";
import { type Clock, hasOnly, type Parts, repeats } from "../../../language/time/parts.ts";
import { DAY, HOUR, MINUTE } from "../../../time/units.ts";
import { toWall } from "../../../time/wall.ts";
import { figuresIn } from "./figures.ts";
import { contains, type Heard, textOf } from "./heard.ts";

const UNITS = Object.entries({ minute: MINUTE, hour: HOUR, day: DAY, week: 7 * DAY });
const COMPARED: (keyof Parts)[] = [
  "clocks",
  "periods",
  "offset",
  "monthsAhead",
  "daysAhead",
  "weekdays",
  "working",
  "dates",
  "monthDays",
  "recurs",
  "every",
  "zones",
];

export const hasForeignTime = (text: string): boolean =>
  figuresIn(text).length > 0 || dayNamesIn(text).length > 0 || saysEvery(text);

export function fitsForeignWords(scope: Scope, heard: Heard, mustRepeat: boolean): boolean {
  const { text } = heard.said;
  const parts = wholeTime(textOf(heard.args.when));
  if (!parts || repeats(parts) !== saysEvery(text) || (mustRepeat && !repeats(parts))) return false;
  if (shiftsTime(text) || spellsLength(text) || !usesFigures(heard)) return false;

  // A time in another clause than the wish to be reminded may be the event's, or may take back the first.
  const timed = text.split(/[,;!?，、。]|\.\s/).filter(hasForeignTime);
  if (heard.others.length === 0 && saysRemind(text) && !timed.every(saysRemind)) return false;

  const { offset, clocks = [] } = parts;
  // Another call's hour does not account for this one's lack of it.
  if (clocks.length === 0 && !offset && !usesFigures({ ...heard, others: [] })) return false;

  // A day alone is a morning for a reminder, and a deadline for a task.
  const isDayOnly = clocks.length === 0 && !offset?.ms && !repeats(parts);
  if (isDayOnly && saysRemind(text) === heard.tool.endsWith("_task")) return false;

  if (offset && hasOnly(parts, "offset") && dayNamesIn(text).length === 0)
    return UNITS.some(
      ([unit, ms]) => roughMs(offset) % ms === 0 && namesLength(text, roughMs(offset) / ms, unit),
    );

  return (
    (mustRepeat || usesWords(heard, parts)) &&
    hasOnly(parts, ...COMPARED) &&
    (parts.every?.amount ?? 1) === 1 &&
    (parts.monthsAhead ?? "any") === "any" &&
    (clocks.length > 0
      ? clocks.every((clock) => namesClock(text, clock))
      : halvesOfDayIn(text).length === 0 || "periods" in parts) &&
    namesDays(scope, text, parts)
  );
}

/** A word that is in neither the title nor the time may say "every other", "for a week" or "in London". */
function usesWords({ said, args }: Heard, { dates = [] }: Parts): boolean {
  // A title that has taken in the time accounts for nothing.
  const hours = figuresIn(textOf(args.when));
  const given = textOf(args.title);
  const title = saysRemind(given) || figuresIn(given).some((figure) => hours.includes(figure)) ? "" : given;
  const inTitle = (word: string): boolean =>
    contains(title, word) || wordsSharedWith(word, true)(title).length > 0;

  return wordsBesideTime(said.text).every(
    (word) =>
      [inTitle, saysRemind, saysEvery, saysMorning, isAside].some((knows) => knows(word)) ||
      dates.some(({ month }) => namesMonth(word, month)),
  );
}

function namesClock(text: string, { hour, minute, form }: Clock): boolean {
  const figures = figuresIn(text);
  const halves = [...halvesOfDayIn(text), ...(saysMorning(text) ? ["am"] : [])];
  // As in English, a bare "7" may be either half of the day, and "07:30", "10:00" and "9h" are not.
  const isPlain =
    hour >= 12 ||
    new RegExp(`(?<!\\d)(?:${String(hour).padStart(2, "0")}[:.]\\d\\d|0?${hour} ?h(?!\\p{L}))`, "u").test(
      text,
    );
  const isHalf = halves.length > 0 ? halves.includes(hour < 12 ? "am" : "pm") : isPlain;
  const isHour = figures.includes(hour)
    ? isHalf || form === "open"
    : halves.includes("pm") && figures.includes(hour - 12);

  return isHour && (minute === 0 || figures.includes(minute));
}

function namesDays(scope: Scope, text: string, parts: Parts): boolean {
  const {
    weekdays = [],
    dates = [],
    monthDays = [],
    offset,
    daysAhead = offset && roughMs(offset) / DAY,
    every,
  } = parts;
  const figures = figuresIn(text);
  const names = dayNamesIn(text);
  const named = saysWorkdays(text) ? [1, 2, 3, 4, 5] : names.flatMap(({ weekday }) => weekday ?? []);
  // "Morgen" and "mañana" are also the morning of a repeat, or of a named day.
  const near = repeats(parts) || named.length > 0 ? [] : names.flatMap((name) => name.daysAhead ?? []);

  const today = Math.floor(toWall(scope.now, zoneOf(scope)) / DAY);
  const isSaid = ({
    year = new Date(today * DAY).getUTCFullYear(),
    month,
    day,
  }: (typeof dates)[number]): boolean =>
    (figures.includes(day) && (figures.includes(month) || namesMonth(text, month))) ||
    [...near, ...named.map((weekday) => (weekday + 7 - new Date(today * DAY).getUTCDay()) % 7)].includes(
      Date.UTC(year, month - 1, day) / DAY - today,
    );

  if (dates.length > 0) return dates.every(isSaid);
  if (monthDays.length > 0) return monthDays.every((day) => figures.includes(day));
  if (named.length + weekdays.length > 0)
    return String([...new Set(named)].sort()) === String(weekdays.toSorted());

  return repeats(parts)
    ? (every?.unit ?? "days") === "days"
    : daysAhead === undefined
      ? near.every((ahead) => ahead === 0)
      : near.includes(daysAhead);
}

/** Whether the calls make use of each figure in the message. */
function usesFigures({ said, args, others }: Heard): boolean {
  const calls = [args, ...others.map((other) => other.args)];
  const times = calls.flatMap(({ when }) => wholeTime(textOf(when)) ?? []);
  const used = [
    ...figuresIn(textOf(calls.map(({ id: _id, title: _title, ...rest }) => rest))),
    ...times.flatMap(({ clocks = [] }) => clocks.flatMap(({ hour }) => [hour, hour - 12, 0])),
    ...times.flatMap(({ dates = [] }) => dates.map(({ month }) => month)),
  ];

  // A title's figures count too, unless the title has taken in the time.
  const inTitle = figuresIn(textOf(args.title));
  const isOwn = used.length > 0 && !inTitle.some((figure) => used.includes(figure));

  return figuresIn(said.text).every((figure) => used.includes(figure) || (isOwn && inTitle.includes(figure)));
}
