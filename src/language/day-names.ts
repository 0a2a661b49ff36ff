// The days that a text names in a language that no pack reads. Intl knows their names.
import { folded } from "../base/text/words.ts";
import { remember } from "../time/recurrence/remember.ts";
import { DAY, HOUR } from "../time/units.ts";

export interface DayName {
  word: string;
  english: string;
  /** 1 is Monday. Without it, the day is `daysAhead` from today. */
  weekday?: number;
  daysAhead?: number;
  /** Set instead for a part of any day. */
  half?: "am" | "pm";
}

// Loading a locale takes time and memory, so only those of the text's script are asked.
const LOCALES: [RegExp, string][] = [
  [/\p{sc=Latin}/u, "de es fr it pt nl pl tr sv"],
  [/\p{sc=Cyrillic}/u, "ru uk"],
  [/\p{sc=Han}/u, "zh ja"],
  [/\p{sc=Hangul}/u, "ko"],
  [/\p{sc=Arabic}/u, "ar"],
  [/\p{sc=Devanagari}/u, "hi"],
];

const A_MONDAY = Date.UTC(2024, 0, 1);

export const dayNamesIn = (text: string): DayName[] => namesIn(text).filter(({ half }) => !half);

export const halvesOfDayIn = (text: string): string[] => namesIn(text).flatMap(({ half }) => half ?? []);

const localesOf = (text: string): string[] =>
  LOCALES.flatMap(([script, locales]) => (script.test(text) ? locales.split(" ") : []));

/** Whether the text has this length, as a figure and its unit. */
export function namesLength(text: string, amount: number, unit: string): boolean {
  const dense = (words: string): string => folded(words).replace(/\s/g, "");
  const written = localesOf(text).flatMap((locale) =>
    // "17 h" is more often an hour of the day.
    (unit === "minute" ? (["long", "short"] as const) : (["long"] as const)).map((unitDisplay) =>
      new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay, numberingSystem: "latn" }).format(
        amount,
      ),
    ),
  );

  return written.some((words) => dense(text).includes(dense(words).replace(/\.$/, "")));
}

/** Whether it has a word for hours or minutes with no figure beside it: "eine Stunde", "за час". */
export function spellsLength(text: string): boolean {
  const units = localesOf(text).flatMap(unitsOf);
  const words = folded(text).match(/[\p{L}\p{M}]+|\d+/gu) ?? [];

  return words.some((word, at) => units.includes(word) && !/\d/.test(`${words[at - 1]}${words[at + 1]}`));
}

/** Its longer words that name no day, part of a day, hour or minute. Scripts without spaces have none. */
export function wordsBesideTime(text: string): string[] {
  const rest = namesIn(text).reduce((left, { word }) => left.replace(patternOf(word), " "), folded(text));
  const units = localesOf(text).flatMap((locale) => [...unitsOf(locale), ...daysOf(locale)]);

  return (rest.match(/[\p{sc=Latin}\p{sc=Cyrillic}]{4,}/gu) ?? []).filter((word) => !units.includes(word));
}

const unitsOf = remember((locale) => unitNames(locale, ["hour", "minute"]));
const daysOf = remember((locale) => unitNames(locale, ["day"]));

const unitNames = (locale: string, units: string[]): string[] =>
  units
    .map((unit) => new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay: "long" }))
    .flatMap((format) => [1, 2, 5].flatMap((amount) => format.formatToParts(amount)))
    .flatMap(({ type, value }) => (type === "unit" ? folded(value) : []));

/** Whether the text has the name of this month, where 1 is January. */
export function namesMonth(text: string, month: number): boolean {
  return localesOf(text).some((locale) => {
    const date = new Intl.DateTimeFormat(locale, { day: "numeric", month: "long", timeZone: "UTC" });
    const name = date.formatToParts(Date.UTC(2024, month - 1)).find(({ type }) => type === "month");

    return folded(text).includes(folded(name?.value ?? ""));
  });
}

function namesIn(text: string): DayName[] {
  const known = localesOf(text).flatMap(namesOf);
  const words: DayName[] = [];
  let rest = folded(text);

  // The longest goes first, so that "pasado mañana" is not also "mañana".
  for (const name of known.sort((one, other) => other.word.length - one.word.length)) {
    if (patternOf(name.word).test(rest) || words.some(({ word }) => word === name.word)) words.push(name);
    rest = rest.replace(patternOf(name.word), " ");
  }

  return words;
}

/** A long word's ending varies with its case: "пятница", "в пятницу". */
const patternOf = remember((word): RegExp => {
  const stem = word.length > 5 ? `${word.replace(/[ая]$/, "")}\\p{L}?` : word;

  return new RegExp(
    /^[\p{sc=Latin}\p{sc=Cyrillic}]/u.test(word) ? `(?<!\\p{L})${stem}(?!\\p{L})` : word,
    "u",
  );
});

const namesOf = remember((locale): DayName[] => {
  const named = (name: (locale: string) => string): DayName => ({
    word: folded(name(locale)).replace(/-feira$/, ""),
    english: name("en"),
  });

  const weekdays = [1, 2, 3, 4, 5, 6, 7].map((weekday) => ({
    weekday,
    ...named((each) =>
      new Intl.DateTimeFormat(each, { weekday: "long", timeZone: "UTC" }).format(
        A_MONDAY + (weekday - 1) * DAY,
      ),
    ),
  }));
  const nearDays = [-1, 0, 1, 2].map((daysAhead) => ({
    daysAhead,
    ...named((each) => new Intl.RelativeTimeFormat(each, { numeric: "auto" }).format(daysAhead, "day")),
  }));

  // Some languages have words for am and pm beside those for morning and evening.
  const halves = [{ dayPeriod: "long" as const }, {}].flatMap((options) =>
    [9, 16, 19].map((hour) => ({
      half: hour < 12 ? ("am" as const) : ("pm" as const),
      ...named(
        (each) =>
          new Intl.DateTimeFormat(each, { ...options, hour: "numeric", hour12: true, timeZone: "UTC" })
            .formatToParts(A_MONDAY + hour * HOUR)
            .find(({ type }) => type === "dayPeriod")?.value ?? "",
      ),
    })),
  );

  return [
    ...weekdays,
    ...nearDays,
    ...halves.filter(({ word }) => !/^[\p{sc=Latin}\p{sc=Cyrillic}.\s]{0,3}$|\.|^.$/u.test(word)),
  ];
});
