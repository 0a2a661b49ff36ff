import { Cursor, isOneOf } from "../cursor.ts";
import { hasAny, hasOnly, namesDay, type Parts } from "../parts.ts";
import { duration } from "../rules/durations.ts";
import { ordinal } from "../rules/numbers.ts";
import { MONTHS, PERIODS, PLURAL_WEEKDAYS, WEEKDAYS } from "../rules/words.ts";
import { TITLE_OPENERS } from "../sentence/bare-request.ts";
import { CLAUSE_WORDS, endOfRun, partsOf, type Run } from "../sentence/spans.ts";
import { isDayPossessive, isNumber, isTimeWord } from "../sentence/time-words.ts";
import type { Token } from "../tokens.ts";
import { foreignTimeAt } from "./other-languages.ts";
import * as words from "./vocabulary.ts";

/** Words in a title that could say when. */
export interface Suspect {
  from: number;
  to: number;
  /** The part of the time that they would give. */
  about: "year" | "day" | "hour" | "either";
  /**
   * - `change` alters any time: "except in term time", "an hour before", "завтра".
   * - `phrase` answers "when?" by its form: "after work", "on Diwali", "mid April".
   * - `time` is a plain day or hour: "Friday", "7pm".
   * - `occasion` names both a time and a thing: "Christmas", "sunset".
   * - `faint` is more often something else: "7", "May", "weekly".
   */
  form: "change" | "phrase" | "time" | "occasion" | "faint";
  /** What the rules read in them. */
  parts?: Parts | undefined;
}

type Kind = Omit<Suspect, "from" | "to">;

const LANDMARKS = "before|bef|after|prior to|ahead of|during|until|till|til|untill";
const PREPOSITIONS =
  "at|on|in|within|around|over|through|throughout|towards|starting|beginning|every|each|next|this|coming|" +
  "early|mid|late|end of|start of|middle of|beginning of|begin of|end|half";
/** With these the preposition is part of the verb, and says nothing about when. */
const PHRASAL = "look|looking|work|working|focus|comment|decide|check|hand|fill|help|deal|go|turn|switch";
const ORDINAL_THINGS =
  "floor|street|st|avenue|ave|row|grade|birthday|bday|anniversary|edition|century|chapter|page|episode|dose";
const LONGEST_PHRASE = 5;

/** A word that the one before it could describe or count. */
export function isNoun(token: Token | undefined): boolean {
  return token?.kind === "word" && !isOneOf(token, `${CLAUSE_WORDS}|then|or|off|not|too|please|is|are`);
}

/** The part of the time that the word at the cursor names. */
function timeNoun(cursor: Cursor): Kind["about"] | undefined {
  // "This week's numbers".
  if (/['’]s$/.test(cursor.peek()?.raw ?? "")) return undefined;
  if (cursor.accept("year|yr")) return "year";
  if (cursor.accept(words.HOUR_WORDS) ?? cursor.accept(words.HOUR_NOUNS)) return "hour";
  if (cursor.accept(words.HOLIDAYS) ?? cursor.accept(words.DAY_NOUNS)) return "day";
  if (!isTimeWord(cursor.peek())) return undefined;

  cursor.position += 1;
  return "day";
}

/** The rest of "on my mum's birthday" or "in the first week of April": a few words that end in a time. */
function timeSoon(cursor: Cursor, opensTitle = false): Kind["about"] | undefined {
  const from = cursor.position;

  for (; cursor.position < from + LONGEST_PHRASE; cursor.position += 1) {
    const isFirst = cursor.position === from;
    const mayEnd = isFirst || opensTitle;
    const about = cursor.read(timeNoun);
    const rest =
      about &&
      cursor.read(() =>
        cursor.accept("of|of the|of my") || isNoun(cursor.peek()) ? timeNoun(cursor) : undefined,
      );

    // "On my night guard" ends in a thing. "At lunch call Bo" does not.
    if (about && !mayEnd && !rest && isNoun(cursor.peek()) && !cursor.sees(TITLE_OPENERS)) return undefined;
    // "School night" and "term time" are days.
    if (about)
      return (rest ?? about) !== about || (!isFirst && isOneOf(cursor.peek(-1), "night")) ? "either" : about;

    const isInside =
      isNoun(cursor.peek()) || isNumber(cursor.peek()) || cursor.sees(`${words.DETERMINERS}|-|.|or|of`);
    if (!isInside) return undefined;
  }

  return undefined;
}

/** "Pack for the next day" and "plan for next year" say what it is for, and not when. */
function namesPurpose(cursor: Cursor): boolean {
  return words.follows(cursor, "for|about|for the|about the");
}

function change(cursor: Cursor): Kind | undefined {
  const foreign = foreignTimeAt(cursor.tokens, cursor.position);
  cursor.position += foreign;

  const isChange =
    foreign > 0 ||
    (!namesPurpose(cursor) && cursor.accept(words.SHIFTS)) ||
    cursor.read<unknown>(exception, countedFromSomething);
  return isChange ? { form: "change", about: "either" } : undefined;
}

function exception(cursor: Cursor): true | undefined {
  const isCertain = cursor.accept(words.EXCEPTING) !== undefined;
  const word = isCertain ? undefined : cursor.accept(words.NARROWING);
  if (!isCertain && !word) return undefined;

  const hasPreposition = cursor.accept("on|in|at|during|over|from|between|for|while|before|after|until");
  const isDay = (cursor.read(timeSoon) ?? "hour") !== "hour";
  const isNegated = (word === "not" || word === "never") && hasPreposition && hasPreposition !== "for";

  return isCertain || isDay || isNegated ? true : undefined;
}

/** "An hour before", "2 days early". */
function countedFromSomething(cursor: Cursor): string | undefined {
  return duration(cursor) && cursor.accept("before|prior|earlier|early|ahead|in advance|after|later|from");
}

function phrase(cursor: Cursor): Kind | undefined {
  if (cursor.accept(words.VAGUE)) return { form: "phrase", about: "hour" };
  if (isOneOf(cursor.peek(-1), PHRASAL) && cursor.sees("on|in|with|after|over|at|through")) return undefined;
  if (cursor.sees("on time|in time") || (namesPurpose(cursor) && cursor.sees("next|this|coming|end|start")))
    return undefined;

  const opensTitle = cursor.position === 0 || isOneOf(cursor.peek(-1), words.TIME);
  if (cursor.accept("with")) {
    const isMeal = cursor.accept("breakfast|lunch|dinner|supper|meals|my breakfast|my lunch|my dinner");

    return isMeal && (opensTitle || !isNoun(cursor.peek())) ? { form: "phrase", about: "hour" } : undefined;
  }

  const landmark = cursor.accept(LANDMARKS);
  const preposition = landmark ?? cursor.accept(PREPOSITIONS);
  if (!preposition) return undefined;

  const about = cursor.read(() => timeSoon(cursor, opensTitle));
  if (about) return { form: "phrase", about };
  if (!landmark) return preposition === "every" ? { form: "phrase", about: "hour" } : undefined;

  // Anything can be a landmark: "after work", "before the match".
  cursor.accept(words.DETERMINERS);
  if (cursor.peek()?.kind === "word") cursor.position += 1;

  return { form: "phrase", about: /^(during|unt|til)/.test(landmark) ? "either" : "hour" };
}

function holiday(cursor: Cursor): Kind | undefined {
  const isOwned =
    /['’]s$|s['’]$/.test(cursor.peek()?.raw ?? "") || /^\p{Lu}/u.test(cursor.peek(1)?.raw ?? "");
  const isNamedDay =
    isOneOf(cursor.peek(1), "day|eve") &&
    isNoun(cursor.peek()) &&
    (isOwned ||
      cursor.sees("mothers|fathers|labor|labour|memorial|independence|veterans|presidents|may|pay"));

  if (isNamedDay) cursor.position += 2;
  else if (cursor.accept(`${words.HOLIDAYS}|bank holiday|public holiday`))
    cursor.accept("day|eve|monday|sunday");
  else return undefined;

  return { form: "occasion", about: "day" };
}

/** Time words that the rules read, and that the sentence gave to the title. */
function mention(cursor: Cursor, run: Run): Kind | undefined {
  const parts = partsOf(run);
  const first = cursor.peek();
  const opensPhrase = cursor.sees("at|on|in|from|until|till|starting|every");
  cursor.position = endOfRun(run);

  if (!parts || parts.except) return { form: "change", about: "either" };
  // How long or how often a thing is done is not when: "run for 20 minutes", "knock 3 times".
  if (hasOnly(parts, "span", "count", "zones")) return undefined;

  if (parts.faint && /^20[2-9]\d$/.test(first?.text ?? ""))
    return { form: "faint", about: "year", parts: { year: Number(first?.text) } };

  const isDay = namesDay(parts) || hasAny(parts, "start", "until");
  const isHour = hasAny(parts, "clocks", "periods", "window", "sameTime");
  const mayBeDate = /^\d\d?\.(0?[1-9]|1[0-2])$/.test(first?.text ?? "") || (parts.window && parts.faint);
  const about = hasOnly(parts, "year")
    ? "year"
    : mayBeDate || isDay === isHour
      ? "either"
      : isDay
        ? "day"
        : "hour";

  if (opensPhrase) return { form: "phrase", about, parts };

  const isPlainDay =
    isOneOf(first, "mon|wed|sat") || (parts.dates && !/^[1-3]\/[2-4]$/.test(first?.text ?? ""));
  return { form: parts.faint && !isPlainDay ? "faint" : "time", about, parts };
}

/** Digits that no rule read, such as the hour in "14:30h-ish". */
function figure(digits: string, cursor: Cursor): Kind | undefined {
  if (/^\d\d?:\d\d$/.test(digits) || cursor.accept("am|pm")) return { form: "time", about: "hour" };

  return /^\d\d?[./]\d\d?$/.test(digits) ? { form: "faint", about: "day" } : undefined;
}

function word(cursor: Cursor): Kind | undefined {
  const token = cursor.peek();
  if (!token) return undefined;
  if (token.raw !== "Dawn" && cursor.accept(words.HOUR_WORDS)) return { form: "occasion", about: "hour" };

  const hasOn = cursor.accept("on the|on") !== undefined;
  const hasThe = cursor.accept("the") !== undefined;
  const place = cursor.read(ordinal);
  if (place !== undefined) {
    const isDay =
      place <= 31 && !cursor.sees(ORDINAL_THINGS) && (place > 3 || hasOn || isOneOf(cursor.peek(), "of"));

    return isDay ? { form: hasOn ? "phrase" : "time", about: "day" } : undefined;
  }
  if (hasOn || hasThe) return undefined;

  cursor.position += 1;
  const { text } = token;
  const hasNumber = [-2, 0].some((step) => cursor.peek(step)?.kind === "number" || cursor.peek(step)?.glued);

  if (MONTHS.has(text))
    return { form: hasNumber && !isOneOf(cursor.peek(), ",|.") ? "time" : "faint", about: "day" };
  if (
    isDayPossessive(token) ||
    PLURAL_WEEKDAYS.has(text) ||
    (WEEKDAYS.has(text) && text.endsWith("day") && !cursor.peek()?.glued)
  )
    return { form: "time", about: "day" };
  if (token.kind === "number") return figure(text, cursor);
  if (isOneOf(token, `${words.DAY_STEMS}|${words.YEARLY}`)) return { form: "faint", about: "day" };

  return PERIODS.has(text) ? { form: "faint", about: "hour" } : undefined;
}

/** Everything in the tokens that could say when, whether or not it does. */
export function findSuspects(tokens: Token[], mentions: Run[]): Suspect[] {
  const suspects: Suspect[] = [];
  const mentionAt = new Map(mentions.map((run) => [run[0]?.from, run]));

  for (let from = 0; from < tokens.length; ) {
    const cursor = new Cursor(tokens, from);
    const run = mentionAt.get(from);
    const kind = cursor.read(change, holiday, run ? () => mention(cursor, run) : phrase, word);

    if (kind) suspects.push({ ...kind, from, to: cursor.position });
    from = Math.max(from + 1, kind ? cursor.position : endOfRun(run ?? []));
  }

  return suspects;
}
