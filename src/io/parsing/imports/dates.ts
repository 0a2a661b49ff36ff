import { UserError } from "../../../base/errors.ts";
import { type Phrase, phrase } from "../../../base/text/t.ts";
import type { DateOrder, TimeContext } from "../../../time/context.ts";
import { localDate } from "../../../time/local.ts";
import { fromWall, wallFromIso } from "../../../time/wall.ts";
import { label } from "./links.ts";

const LONGEST = 80;
const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const TIME =
  /(?:t|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([ap])m)? ?(z|utc|gmt)? ?(?:([+-])(\d\d):?(\d\d)?)?$/;
const YEAR_FIRST = /^(\d{4})[-/._](\d\d?)[-/._](\d\d?)$/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:([01]\d|2[0-3])([0-5]\d)([0-5]\d)?)?$/;
const YEAR_LAST = /^(\d\d?)[-/._](\d\d?)[-/._](\d{4})$/;
const NAMED =
  /^(?:(\d\d?)(?:st|nd|rd|th|\.)?[ -]([a-z]{3,})\.?|([a-z]{3,})\.? (\d\d?)(?:st|nd|rd|th)?),?[ -](\d{4})$/;

const DATES_IN_NAME =
  /(?<![\p{L}\d])(?:(?:19|20)\d\d(?:[-._]\d\d?[-._]\d\d?|\d{4}(?:\d{4}|\d{6})?(?!\p{L}))|\d\d?[-._]\d\d?[-._](?:19|20)\d\d)(?!\d)/gu;

type Day = [year: number, month: number, day: number];

/** A Unix time or a written date, which is local to `zone` unless it names an offset. Null if blank. */
export function readDate(value: string, zone: string, order?: DateOrder): number | null {
  const text = value.replace(/\s+/g, " ").trim().toLowerCase();
  if (/^(?:0|-1|)$/.test(text)) return null;

  const instant = text.length > LONGEST ? null : (writtenDate(text, zone, order) ?? unixTime(text));
  if (instant === null) {
    throw new UserError(
      phrase('"{date}" is not a date that I can read. Write it as YYYY-MM-DD.', { date: label(value) }),
    );
  }

  return instant;
}

export interface SavedDate {
  savedAt: number | null;
  /** The date as written, if the day and the month could be either way round. */
  unsureDate?: string;
  remark?: Phrase;
}

/** When a note or link was saved. Nothing rings by that date, so a doubt about it is only a remark. */
export function savedDate(value: string, { zone, dateOrder = "dayFirst" }: TimeContext): SavedDate {
  try {
    const savedAt = readDate(value, zone, dateOrder);
    const isSure = readDate(value, zone, "dayFirst") === readDate(value, zone, "monthFirst");
    if (isSure || savedAt === null) return { savedAt };

    const remark = phrase("{date} could have the day or the month first, and I took {taken}", {
      date: label(value),
      taken: localDate(savedAt, zone),
    });
    return { savedAt, unsureDate: value, remark };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;

    return {
      savedAt: null,
      remark: phrase("I can't read the date “{date}”, so it is dated today", { date: label(value) }),
    };
  }
}

/** Digits that make no date are just part of the name. */
export function dateInName(name: string): string | undefined {
  return name.match(DATES_IN_NAME)?.find((text) => writtenDate(text, "UTC", "dayFirst") !== null);
}

function unixTime(text: string): number | null {
  if (/^\d(?:[.,]\d{1,6})?e\+?\d+$/.test(text)) {
    throw new UserError(
      phrase("A spreadsheet rounded this time to {text}. Import the file as it was exported.", { text }),
    );
  }

  // A spreadsheet may group the digits, or add decimals.
  const grouped = /^(\d{1,3}(?:[,.' ]\d{3}){2,})(?:[.,]\d\d?)?$/.exec(text)?.[1];
  const plain = grouped?.replace(/\D/g, "") ?? text.replace(",", ".");
  if (!/^\d+(?:\.\d+)?(?:e\+?\d+)?$/.test(plain)) return null;

  // Seconds, milliseconds or microseconds: only one of them lands between 1973 and 2100.
  const number = Number(plain);
  const instant = [number * 1000, number, number / 1000].find((at) => at >= 1e11 && at < Date.UTC(2100, 0));

  return instant === undefined ? null : Math.floor(instant);
}

function writtenDate(written: string, zone: string, order?: DateOrder): number | null {
  const text = written
    .replace(WEEKDAY, "")
    .replace(COMPACT, (_, year, month, day, hour = "00", minute = "00", second = "00") => {
      return `${year}-${month}-${day} ${hour}:${minute}:${second}`;
    });

  const day = dayOf(text.replace(TIME, ""), order);
  if (!day) return null;

  const [, hour = 0, minute = 0, second = 0, fraction = 0, half, utc, sign, offsetHours, offsetMinutes = 0] =
    TIME.exec(text) ?? [];
  const hours = half ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : hour;

  const wall = wallFromIso(`${day.map(padded).join("-")}T${[hours, minute, second].map(padded).join(":")}`);
  if (wall === null) return null;

  const exact = wall + Math.round(Number(`0.${fraction}`) * 1000);
  if (!sign) return utc ? exact : fromWall(exact, zone);

  const offset = (Number(offsetHours) * 60 + Number(offsetMinutes)) * 60_000;
  return sign === "+" ? exact - offset : exact + offset;
}

function dayOf(text: string, order: DateOrder | undefined): Day | null {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return [Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst[3])];

  const named = NAMED.exec(text);
  if (named) {
    const month = MONTHS.findIndex((name) => name.startsWith(String(named[2] ?? named[3]))) + 1;
    return [Number(named[5]), month, Number(named[1] ?? named[4])];
  }

  const yearLast = YEAR_LAST.exec(text);
  if (!yearLast) return null;

  const [first, second, year] = [Number(yearLast[1]), Number(yearLast[2]), Number(yearLast[3])];
  if (first > 12) return [year, second, first];
  if (second > 12 || first === second) return [year, first, second];

  if (order) return order === "dayFirst" ? [year, second, first] : [year, first, second];

  throw new UserError(
    phrase("{text} could have the day or the month first. Write it as YYYY-MM-DD.", { text }),
  );
}

function padded(part: number | string): string {
  return String(part).padStart(2, "0");
}
