import { Cursor, isOneOf } from "../../../time/cursor.ts";
import { duration } from "../rules/durations.ts";
import { TITLE_OPENERS } from "../sentence/bare-request.ts";
import { isNumber, isTimeWord } from "../sentence/time-words.ts";
import { foreignTimeAt } from "./other-languages.ts";
import type { Kind } from "./suspects.ts";
import * as words from "./vocabulary.ts";

const LANDMARKS = "before|bef|after|prior to|ahead of|during|until|till|til|untill";
const PREPOSITIONS =
  "at|on|in|within|around|over|through|thru|throughout|towards|starting|beginning|every|each|next|this|coming|" +
  "early|mid|late|end of|start of|middle of|beginning of|begin of|end|half";
/** These prepositions say nothing about when. */
const IDIOMS =
  "look after|looking after|look at|look over|work on|working on|focus on|comment on|decide on|check on|put on|" +
  "turn on|switch on|check in|hand in|fill in|help with|deal with|go over|go through|on time|in time";
const ALL_DAYS = `${words.HOLIDAYS}|${words.SEASONS}|${words.DAY_NOUNS}|${words.RARE_DAY_NOUNS}|${words.YEARLY}`;
const LONGEST_PHRASE = 5;

/** The part of the time that the word at the cursor names. */
function timeNoun(cursor: Cursor): Kind["about"] | undefined {
  // "This week's numbers".
  if (/['’]s$/.test(cursor.peek()?.raw ?? "")) return undefined;
  if (cursor.accept("year|yr")) return "year";
  if (cursor.accept(words.HOUR_WORDS) ?? cursor.accept(words.HOUR_NOUNS)) return "hour";
  if (cursor.accept(ALL_DAYS)) return "day";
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
    const secondNoun = (): Kind["about"] | undefined =>
      cursor.accept("of|of the|of my") || words.isNoun(cursor.peek()) ? timeNoun(cursor) : undefined;
    const rest = about && cursor.read(secondNoun);

    // "On my night guard" ends in a thing. "At lunch call Bo" does not.
    if (about && !mayEnd && !rest && words.isNoun(cursor.peek()) && !cursor.sees(TITLE_OPENERS))
      return undefined;
    // "School night" and "term time" are days.
    if (about)
      return (rest ?? about) !== about || (!isFirst && isOneOf(cursor.peek(-1), "night")) ? "either" : about;

    const isInside =
      words.isNoun(cursor.peek()) || isNumber(cursor.peek()) || cursor.sees(`${words.DETERMINERS}|-|.|or|of`);
    if (!isInside) return undefined;
  }

  return undefined;
}

/** "Pack for the next day" and "plan for next year" say what it is for, and not when. */
function namesPurpose(cursor: Cursor): boolean {
  return words.follows(cursor, "for|about|for the|about the");
}

export function change(cursor: Cursor): Kind | undefined {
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
  return (
    duration(cursor) && cursor.accept("before|prior|earlier|early|ahead|in advance|after|later|from|time")
  );
}

export function phrase(cursor: Cursor): Kind | undefined {
  if (cursor.accept(words.VAGUE)) return { form: "phrase", about: "hour" };

  const isIdiom =
    words.follows(new Cursor(cursor.tokens, cursor.position + 1), IDIOMS) || cursor.sees(IDIOMS);
  if (isIdiom || (namesPurpose(cursor) && cursor.sees("next|this|coming|end|start"))) return undefined;

  const opensTitle = cursor.position === 0 || isOneOf(cursor.peek(-1), words.TIME);
  if (cursor.accept("with")) {
    const isMeal = cursor.accept("breakfast|lunch|dinner|supper|meals|my breakfast|my lunch|my dinner");

    return isMeal && (opensTitle || !words.isNoun(cursor.peek()))
      ? { form: "phrase", about: "hour" }
      : undefined;
  }

  const landmark = cursor.accept(LANDMARKS);
  const preposition = landmark ?? cursor.accept(PREPOSITIONS);
  if (!preposition) return undefined;

  const about = cursor.read(() => timeSoon(cursor, opensTitle));
  if (about) return { form: "phrase", about };
  if (!landmark) return preposition === "every" ? { form: "phrase", about: "hour" } : undefined;

  // Anything can be a landmark: "after work", "before the match".
  const isEvent = cursor.accept(words.DETERMINERS) === "the" && landmark === "after";
  if (cursor.peek()?.kind === "word") cursor.position += 1;

  return { form: "phrase", about: isEvent || /^(during|unt|til)/.test(landmark) ? "either" : "hour" };
}
