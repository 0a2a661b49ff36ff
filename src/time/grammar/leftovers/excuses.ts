import { Cursor, isOneOf } from "../cursor.ts";
import { hasAny, lacksItsDay, namesDay, namesHour, type Parts, repeats } from "../parts.ts";
import { isBound, LABELS } from "../sentence/spans.ts";
import { isDayPossessive, isNumber } from "../sentence/time-words.ts";
import type { Token } from "../tokens.ts";
import { isNoun, type Suspect } from "./suspects.ts";
import { BEFORE_A_PERSON, DETERMINERS, follows, TIME, YEARLY } from "./vocabulary.ts";

/** A request, with the words of its own time replaced by `TIME`. */
export interface Title {
  tokens: Token[];
  /** The time that was read. */
  parts: Parts;
  /** The time came before the title, so the title is less likely to add to it. */
  isTimeFirst: boolean;
}

const SECOND_THOUGHTS = "and|or|again|then|actually|also|no|instead|wait|mean|sorry|,|;";

/** The only reasons for which words that could say when stay in a title. Quotes and links are never suspects. */
const EXCUSES = [isAnswered, isTopic, isThing, isOrdinaryWord];

export function mayStay(suspect: Suspect, title: Title): boolean {
  const isSecondTime =
    suspect.parts && !suspect.parts.faint && isOneOf(title.tokens[suspect.from - 1], SECOND_THOUGHTS);
  if (suspect.form === "change" || (isSecondTime && !hasAny(suspect.parts ?? {}, "until"))) return false;

  return EXCUSES.some((excuse) => excuse(suspect, title));
}

/** Whether the time that was read leaves room for the suspect. "Friday" and "every day" leave some for a date. */
function roomFor({ about, parts: own = {} }: Suspect, parts: Parts): "none" | "some" | "all" {
  const isDated = hasAny(
    parts,
    "daysAhead",
    "offset",
    "weeksAhead",
    "monthsAhead",
    "dates",
    "fromEaster",
    "months",
  );
  const forDay =
    isDated && !repeats(parts) ? "none" : namesDay(parts) && !lacksItsDay(parts) ? "some" : "all";
  const [clock] = parts.clocks ?? [];
  const lacksHalf = clock && !parts.periods && clock.form !== "exact" && clock.hour > 4 && clock.hour < 12;
  const fitsHalf =
    lacksHalf && own.periods && (clock.form === "open" || (clock.hour > 9 && own.periods[0] !== "morning"));
  const forHour = (namesHour(parts) || (parts.periods && !own.clocks)) && !fitsHalf ? "none" : "all";

  if (about === "year") return hasAny(parts, "dates", "months") && !parts.year ? "all" : forDay;
  if (about === "day") return forDay;

  return about === "hour" || forHour === "all" ? forHour : forDay;
}

/** The request gives that part of the time itself: "take pills with dinner at 6pm". */
function isAnswered(suspect: Suspect, { tokens, parts, isTimeFirst }: Title): boolean {
  // In "stretch before the run at 5pm" the hour may be the run's.
  const mayOwnTime = !isTimeFirst && isOneOf(tokens[suspect.from], "before|after|prior|ahead");

  return roomFor(suspect, parts) === "none" && !mayOwnTime;
}

/** It is what the reminder is about: "on Friday to ask about the trip in June". */
function isTopic(suspect: Suspect, { tokens, parts, isTimeFirst }: Title): boolean {
  const hasOpened = tokens.slice(0, suspect.from).some((token) => isOneOf(token, "about|that|re|for"));

  return isTimeFirst && hasOpened && !repeats(parts) && roomFor(suspect, parts) === "some";
}

/** It is a noun, or describes one: "the 7pm ferry", "a table for Friday", "Christmas cards". */
function isThing(suspect: Suspect, { tokens, parts, isTimeFirst }: Title): boolean {
  const { from, to, form, about } = suspect;
  const [before, first, next] = [tokens[from - 1], tokens[from], tokens[to]];
  if (
    form === "phrase" ||
    (about !== "hour" && (form !== "faint" || isOneOf(first, YEARLY)) && lacksItsDay(parts))
  )
    return false;

  const hasRoom = roomFor(suspect, parts) === "all";
  const isStated =
    isOneOf(before, "is|are|due") && !tokens.slice(0, from).some((token) => isOneOf(token, "to|that"));
  const isOwned = /['’]s$/.test(before?.raw ?? "") || (first !== undefined && isDayPossessive(first));
  const isTied =
    !isStated &&
    (isOwned ||
      isOneOf(before, DETERMINERS) ||
      isBound(tokens, { from, to, parts: suspect.parts ?? { dates: [] } }));

  // A repeat is easily narrowed: "every day, Sundays off", "every day, away 11 to 14 March".
  if (form === "time" && about === "day" && repeats(parts)) return isTied && !isNumber(tokens[from - 2]);
  // "Remind me daily vitamins at 8am".
  if (from === 0 && suspect.parts && repeats(suspect.parts)) return false;

  // In "the Friday meeting at 10am" and "evening pills at 8" the title holds the rest of the time.
  if (form === "time" || (suspect.parts?.periods && parts.clocks))
    return hasRoom ? isTimeFirst && (isTied || (form === "faint" && isNoun(next))) : isTied || isNoun(next);

  // In "at 6pm Christmas shopping" the holiday may be the day.
  const mayGoOn = form === "occasion" && hasRoom && isOneOf(before, TIME);
  return isTied || (isNoun(next) && !mayGoOn);
}

/** It is plainly a name, a label or an amount: "call May", "room 12", "2 of them". */
function isOrdinaryWord({ from, to, form, parts }: Suspect, title: Title): boolean {
  const { tokens } = title;
  const [before, first] = [tokens[from - 1], tokens[from]];
  if (form !== "faint") return false;
  if (isOneOf(first, YEARLY)) return !lacksItsDay(title.parts);

  if (!isNumber(first)) {
    const isName =
      /^\p{Lu}\p{Ll}/u.test(first?.raw ?? "") && isOneOf(first, "tom|tod|may|june|april|august|jan");

    return !parts && (isName || isNumber(before) || follows(new Cursor(tokens, from), BEFORE_A_PERSON));
  }

  const standsApart = to < tokens.length && !isOneOf(before, TIME) && !isOneOf(tokens[to], `${TIME}|,|.`);
  const isInList = isOneOf(before, "and|&|,|-|x") && isNumber(tokens[from - 2]);
  const hasTime = namesDay(title.parts) || namesHour(title.parts);

  return standsApart || isInList || isOneOf(before, LABELS) || !hasTime;
}
