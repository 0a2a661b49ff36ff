import { Cursor, isOneOf } from "../cursor.ts";
import { namesDay, namesHour, type Parts } from "../parts.ts";
import { seesPlace, zone } from "../rules/zone-names.ts";
import type { Token } from "../tokens.ts";
import { CLAUSE_WORDS, endOfRun, LABELS, partsOf, type Run, startOfRun } from "./spans.ts";
import { isNumber, isTimeWord } from "./time-words.ts";

// A word that touches a time, and that no rule read, may be the rest of that time.

const BEFORE_A_TIME =
  "before|after|until|till|since|not|or|except|past|early|late|between|within|than|every|each|other|next|last|" +
  "following|previous|end|start|beginning|middle|mid|half|quarter|sometime|around|maybe|either|no|actually|" +
  "instead|through|thru|prior|earlier|later|ago|again|then";
const AFTER_A_TIME =
  "or|before|after|prior|ago|earlier|later|early|late|ish|time|standard|until|till|through|thru|except|" +
  "excluding|every|each|next|last|following|am|pm|oclock|utc|gmt|onwards|during|around|by|between|starting|" +
  "not|no|actually|instead|maybe|sometime|plus|minus|week|fortnight|past|twice|once|ahead|beforehand|" +
  "weekdays|weekends|latest|lunchtime|+|/|~";
const CONNECTORS = "to|about|that";

/** Words that take "to" or "about", so that "9am talk to Bo" is not mistaken for an unread zone. */
export const TITLE_OPENERS =
  "go|talk|speak|reply|respond|write|head|drive|walk|run|get|listen|remember|need|have|i|we|call|ask|think|" +
  "read|send|give|move|return|switch|upgrade|fly|leave|bring|take|try|time|learn|add|subscribe|chat|email|" +
  "text|tell|pay|come|travel|cycle|ride|report|apply|submit|post|push|deploy|log|check|buy|pick|drop|say|back|" +
  "flight|train|bus|trip|meeting|letter|visit|transfer|message|remind|start|forward|ship|mail|upload|book|" +
  "about|that|for|with|re|please|only";

/** The word before a time that stands in a title, if it could be part of that time. */
export function doubtBefore(tokens: Token[], run: Run, parts: Parts): Token | undefined {
  const [label, word] = [tokens[startOfRun(run) - 2], tokens[startOfRun(run) - 1]];
  if (!word) return undefined;

  // The "8" of "8 : 10 pm".
  if (isOneOf(word, ":|.|/") && label?.kind === "number" && tokens[startOfRun(run)]?.kind === "number")
    return label;

  // "Get a head start tomorrow" and "try again at 5pm" are ordinary titles.
  const isOrdinary = isOneOf(word, "start|end|again|early|late|around|next|last|other|half|quarter|through");
  const standsApart = isOneOf(tokens[startOfRun(run)], "at|on|in|every|today|tomorrow|tonight");
  if (isOneOf(word, BEFORE_A_TIME)) return isOrdinary && standsApart && namesHour(parts) ? undefined : word;

  const couldBeHour = word.kind === "number" ? /^(\d|1[0-2]|\d\d?[:./-].*)$/.test(word.text) : isNumber(word);
  return couldBeHour && !isOneOf(label, LABELS) && !namesHour(parts) ? word : undefined;
}

/** The word after a time, if it could be part of that time. */
export function doubtAfter(tokens: Token[], run: Run, isLead: boolean): Token | undefined {
  const cursor = new Cursor(tokens, endOfRun(run));
  const isSetOff = cursor.accept(":|-|.|!") !== undefined;
  cursor.skip(",|(");

  const next = cursor.peek();
  if (!next || (isSetOff && !isNumber(next))) return undefined;

  const endsInClock = run.at(-1)?.parts.clocks !== undefined;
  const isDoubtful =
    continuesTime(cursor, partsOf(run) ?? {}, isLead) ||
    (endsInClock && mayBeZone(cursor, isLead)) ||
    cursor.sees(() => opensTimePhrase(cursor, isLead) || undefined) ||
    (isLead && isStray(cursor));

  return isDoubtful ? next : undefined;
}

function continuesTime(cursor: Cursor, parts: Parts, isLead: boolean): boolean {
  const [next, after] = [cursor.peek(), cursor.peek(1)];
  const startsPhrase = after?.kind === "word" && !isOneOf(after, "to|about|at") && !isTimeWord(after);

  if (isOneOf(next, AFTER_A_TIME)) return !(isLead && cursor.sees("time to|time for|not to"));
  if (isOneOf(next, "this")) return isTimeWord(after);
  if (isTimeWord(next)) return !startsPhrase;

  // "Tomorrow 9am 2 sun hats" has no room for another number.
  return isNumber(next) && !(namesHour(parts) && namesDay(parts) && after?.kind === "word");
}

/** "WAT", "London", "in Lisbon", "Narnia time". */
function mayBeZone(cursor: Cursor, isLead: boolean): boolean {
  const next = cursor.peek();
  if (next?.kind !== "word" || cursor.sees(CONNECTORS)) return false;

  const isShouted = cursor.tokens.every(
    (token) => token.kind !== "word" || token.raw === token.raw.toUpperCase(),
  );
  const isAbbreviation = /^[A-Z]{1,4}T$/.test(next.raw) && !isShouted;
  const isName = /^\p{Lu}/u.test(next.raw) || cursor.sees("in|their|his|her|your|server|ship");
  const hasTime = isName && [1, 2, 3].some((ahead) => isOneOf(cursor.peek(ahead), "time|timezone"));

  return isAbbreviation || hasTime || seesPlace(cursor) || (!isLead && !cursor.sees(CLAUSE_WORDS));
}

/** "to 6", "at sunset to …", "and the day after". */
function opensTimePhrase(cursor: Cursor, isLead: boolean): boolean {
  if (cursor.accept("to")) {
    const isWhole = cursor.peek(1)?.kind !== "word" || isOneOf(cursor.peek(1), "am|pm|to|about|st|nd|rd|th");
    return (
      (isNumber(cursor.peek()) || isTimeWord(cursor.peek()) || cursor.sees(zone)) &&
      isWhole &&
      !cursor.sees("march")
    );
  }

  if (isLead && cursor.sees("in place of")) return true;

  const preposition = cursor.accept("at|on|in|from|and|but|then|of|the|for");
  if (!preposition) return false;

  const soon = cursor.tokens.slice(cursor.position, cursor.position + 6);
  const delaysTitle =
    !["the", "of", "for"].includes(preposition) && soon.some((token) => isOneOf(token, CONNECTORS));
  if (isLead && (delaysTitle || preposition === "and")) return true;

  cursor.accept("the|a|my");
  if (preposition === "for")
    return isLead && (isTimeWord(cursor.peek()) || cursor.sees("next|this")) && soon.length < 3;

  return isNumber(cursor.peek()) || isTimeWord(cursor.peek()) || cursor.sees(`${BEFORE_A_TIME}|at|on|in`);
}

/** "At 5pm Narnia to call": a word between the time and its connector. */
function isStray(cursor: Cursor): boolean {
  const isUnknown = cursor.peek()?.kind === "word" && !cursor.sees(`to|${TITLE_OPENERS}`);

  return isUnknown && isOneOf(cursor.peek(1), CONNECTORS);
}

/** "Remind me bright and early tomorrow to…": words that stand where the time should, before its rest. */
export function doubtAtStart(tokens: Token[], from: number, used: Run[]): Token | undefined {
  const word = tokens[from];
  if (used.some((run) => startOfRun(run) === from)) return undefined;
  if (isOneOf(word, "at|on|in|within|after|before|during|every|next|now")) return word;

  const isTitleFirst = word?.kind !== "word" || isOneOf(word, `to|of|${TITLE_OPENERS}`);
  return !isTitleFirst && used.some((run) => isOneOf(tokens[endOfRun(run)], "to")) ? word : undefined;
}
