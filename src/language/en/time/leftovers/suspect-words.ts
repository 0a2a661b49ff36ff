import { type Cursor, isOneOf } from "../../../time/cursor.ts";
import { hasAny, hasOnly, namesDay, type Parts } from "../../../time/parts.ts";
import type { Token } from "../../../time/tokens.ts";
import { ordinal } from "../rules/numbers.ts";
import { MONTHS, ORDINAL_THINGS, PERIODS, PLURAL_WEEKDAYS, WEEKDAYS } from "../rules/words.ts";
import { endOfRun, partsOf, type Run } from "../sentence/spans.ts";
import { isDayPossessive, isTimeWord } from "../sentence/time-words.ts";
import type { Kind } from "./suspects.ts";
import * as words from "./vocabulary.ts";

/** A known holiday, or one by its form: "Arbor Day", "boss's day". */
export function holiday(cursor: Cursor): Kind | undefined {
  const isName = /['’]s$|^\p{Lu}/u.test(cursor.peek()?.raw ?? "") && isOneOf(cursor.peek(1), "day|eve");

  if (cursor.accept(words.HOLIDAYS)) cursor.accept("day|eve|night|monday|friday|saturday|sunday");
  else if (isName && words.isNoun(cursor.peek())) cursor.position += 2;
  else return undefined;

  return { form: "occasion", about: "day" };
}

/** Time words that the rules read, and that the sentence gave to the title. */
export function mention(cursor: Cursor, run: Run): Kind | undefined {
  const parts = partsOf(run);
  const first = cursor.peek()?.text ?? "";
  const opensPhrase = cursor.sees("at|on|in|from|until|till|starting|every");
  const isPlainDay = cursor.sees("mon|wed|sat") || (parts?.dates && !/^[1-3]\/[2-4]$/.test(first));
  cursor.position = endOfRun(run);

  if (!parts || parts.except) return { form: "change", about: "either" };
  // How long or how often a thing is done is not when: "run for 20 minutes", "knock 3 times".
  if (hasOnly(parts, "span", "count", "zones")) return undefined;
  if (parts.faint && /^20[2-9]\d$/.test(first))
    return { form: "faint", about: "year", parts: { year: Number(first) } };

  const about = /^\d\d?\.(0?[1-9]|1[0-2])$/.test(first) ? "either" : aboutOf(parts);
  if (opensPhrase) return { form: "phrase", about, parts };

  return { form: parts.faint && !isPlainDay ? "faint" : "time", about, parts };
}

function aboutOf(parts: Parts): Kind["about"] {
  if (hasOnly(parts, "year")) return "year";

  const isDay = namesDay(parts) || hasAny(parts, "start", "until");
  const isHour = hasAny(parts, "clocks", "periods", "window", "sameTime");

  // "6-15" may be a date as well as two hours.
  if (isDay === isHour || (parts.window && parts.faint)) return "either";

  return isDay ? "day" : "hour";
}

/** A word or a number that no rule read. */
export function word(cursor: Cursor): Kind | undefined {
  return cursor.read(dayOfMonth, figure, hourWord, dayWord);
}

/** "The 23rd", but not "the 5th floor" or "the 2nd coat". */
function dayOfMonth(cursor: Cursor): Kind | undefined {
  const hasOn = cursor.accept("on") !== undefined;
  cursor.accept("the");

  const place = cursor.read(ordinal);
  if (place === undefined || place > 31 || cursor.sees(ORDINAL_THINGS)) return undefined;

  if (place <= 3 && !hasOn && !cursor.sees("of")) return undefined;

  return { form: hasOn ? "phrase" : "time", about: "day", parts: { monthDays: [place] } };
}

/** The hour in "14:30 sharp-ish" or "17h", and the date in "15.3". */
function figure(cursor: Cursor): Kind | undefined {
  const [digits] = cursor.digits(/^(.+)$/) ?? [];
  if (digits === undefined) return undefined;

  const suffix = /^(1[3-9]|2[0-3])$/.test(digits) ? "h" : "am|pm";
  if (/^\d\d?:\d\d$/.test(digits) || cursor.accept(suffix)) return { form: "time", about: "hour" };

  return /^\d\d?[./]\d\d?$/.test(digits) ? { form: "faint", about: "day" } : undefined;
}

function hourWord(cursor: Cursor): Kind | undefined {
  if (cursor.peek()?.raw !== "Dawn" && cursor.accept(words.HOUR_WORDS))
    return { form: "occasion", about: "hour" };

  const isHint =
    cursor.lookUp(PERIODS) ?? (cursor.accept(words.HOUR_STEMS) && cursor.peek()?.kind !== "word");

  return isHint ? { form: "faint", about: "hour" } : undefined;
}

function dayWord(cursor: Cursor): Kind | undefined {
  const [before, token, after] = [cursor.peek(-1), cursor.peek(), cursor.peek(1)];
  const form = token && formOfDay(token, before, after);
  cursor.position += 1;

  return form && { form, about: "day" };
}

function formOfDay(
  token: Token,
  before: Token | undefined,
  after: Token | undefined,
): Kind["form"] | undefined {
  const { text } = token;
  const isJoined = after?.glued && !isOneOf(after, ",|.");
  if (MONTHS.has(text))
    return isJoined || before?.kind === "number" || after?.kind === "number" ? "time" : "faint";

  // "Monday.com" is an address.
  const isWeekday = WEEKDAYS.has(text) && text.endsWith("day") && !after?.glued;
  if (isWeekday || isDayPossessive(token) || PLURAL_WEEKDAYS.has(text)) return "time";
  if (isOneOf(token, words.DAY_STEMS, words.DAY_NOUNS, words.YEARLY)) return "faint";

  // "Nextweek", "midapril".
  const isRunTogether = isTimeWord({ ...token, text: /^(?:next|this|mid|every)(.+)/.exec(text)?.[1] ?? "" });

  return isRunTogether || isOneOf(token, words.SEASONS) ? "occasion" : undefined;
}
