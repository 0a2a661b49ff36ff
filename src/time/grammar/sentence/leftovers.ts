import { Cursor, isOneOf } from "../cursor.ts";
import { hasAny, namesDay, namesHour, type Parts } from "../parts.ts";
import { duration } from "../rules/durations.ts";
import {
  MONTHS,
  NEAR_DAYS,
  ORDINALS,
  PERIODS,
  PLURAL_WEEKDAYS,
  SMALL_NUMBERS,
  UNITS,
  WEEKDAYS,
} from "../rules/words.ts";
import type { Token } from "../tokens.ts";
import { endOfRun, LABELS, type Run } from "./spans.ts";

// Words that no rule read stay in the title only if they cannot change the time.

const BEFORE_A_TIME =
  "before|after|until|till|since|not|or|except|past|early|late|between|within|than|every|each|other|next|last|" +
  "following|previous|end|start|beginning|middle|mid|half|quarter|sometime|around|maybe|either|no|actually|" +
  "instead|through|thru|prior|earlier|later|ago|again|then";
const AFTER_A_TIME =
  "or|before|after|prior|ago|earlier|later|early|late|ish|time|standard|until|till|through|thru|except|" +
  "excluding|every|each|next|last|this|following|am|pm|oclock|utc|gmt|onwards|during|around|by|between|" +
  "starting|not|no|actually|instead|maybe|sometime|plus|minus|week|fortnight|past|twice|once|ahead|beforehand|" +
  "weekdays|weekends|latest|lunchtime|+|/|~";
const PREPOSITIONS = "at|on|in|from|and|but|then|of|the";
const EVENTS =
  "lunch|lunchtime|dinner|dinnertime|breakfast|supper|teatime|bedtime|sunrise|sunset|sundown|dawn|dusk|noon|" +
  "midnight|christmas|xmas|easter|thanksgiving|halloween|payday|holiday|holidays|birthday|valentines|ramadan|" +
  "spring|summer|autumn|winter|weekend|weekday|moon|while|bit|moment|sec|advance|cob|eow|eom";
const VAGUE =
  "later|soon|sometime|someday|asap|shortly|eventually|now|right now|tonight|biweekly|bimonthly|bi - weekly|" +
  "bi - monthly|semiannually|regularly|occasionally|periodically|repeatedly|beforehand|in advance|" +
  "ahead of time|next year|new years|so often|the day before|the night before|the day after|the next day";
const CONDITIONS =
  "if|unless|when|whenever|once|as soon as|next time|the next time|in case|provided|as long as";
const REPORTING =
  "ask|check|see|know|find|tell|confirm|decide|wonder|verify|look|figure|remember|note|test|say";

/** Verbs that take "to" or "about", so that "9am talk to Bo" is not mistaken for an unread zone. */
const VERBS =
  "go|talk|speak|reply|respond|write|head|drive|walk|run|get|listen|remember|need|have|i|we|call|ask|think|" +
  "read|send|give|move|return|switch|upgrade|fly|leave|bring|take|try|time|learn|add|subscribe|chat|email|text|" +
  "tell|pay|come|travel|cycle|ride|report|apply|submit|post|push|deploy|log|check|buy|pick|drop|say|back|" +
  "flight|train|bus|trip|meeting|letter|visit|transfer|message|remind|start|forward|ship|mail|upload|book";

const DAY_NAMES = ["tomorrow", "tonight", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

function isTimeWord(token: Token | undefined): boolean {
  const text = token?.text ?? "";
  const tables = [MONTHS, NEAR_DAYS, WEEKDAYS, PLURAL_WEEKDAYS, PERIODS];

  return tables.some((words) => words.has(text)) || (text.length > 2 && UNITS.has(text));
}

function isNumber(token: Token | undefined): boolean {
  return (
    token !== undefined &&
    (token.kind === "number" || SMALL_NUMBERS.has(token.text) || ORDINALS.has(token.text))
  );
}

/** One slip away from the name of a day: "tomorrw", "firday". */
function isMisspeltDay({ text, kind }: Token): boolean {
  if (kind !== "word" || text.length < 5 || text.length > 10 || WEEKDAYS.has(text) || NEAR_DAYS.has(text))
    return false;

  const shortened = (word: string): string[] => [
    word,
    ...[...word].map((_, at) => word.slice(0, at) + word.slice(at + 1)),
  ];
  const own = shortened(text);

  return DAY_NAMES.some(
    (name) =>
      name[0] === text[0] && !text.startsWith(name) && shortened(name).some((form) => own.includes(form)),
  );
}

/** A word beside a run that would change it if it were read. */
export function doubtBeside(tokens: Token[], run: Run, parts: Parts, isLead: boolean): Token | undefined {
  const from = run[0]?.from ?? 0;
  const before = isLead ? undefined : tokens[from - 1];
  const isBareNumber = isNumber(before) && !hasAny(parts, "clocks") && !isOneOf(tokens[from - 2], LABELS);
  const couldBeHour = before?.kind !== "number" || /^(\d|1[0-2]|\d\d?[:./-].*)$/.test(before.text);
  if (isOneOf(before, BEFORE_A_TIME) || (isBareNumber && couldBeHour && !namesHour(parts))) return before;

  const cursor = new Cursor(tokens, endOfRun(run));
  const isSetOff = cursor.accept(":|-|.|!") !== undefined;
  cursor.skip(",|(");

  const next = cursor.peek();
  if (isSetOff && !isNumber(next)) return undefined;
  if (isOneOf(next, AFTER_A_TIME) && !(isLead && cursor.sees("time to|time for"))) {
    return cursor.sees("this") && !isTimeWord(cursor.peek(1)) ? undefined : next;
  }
  if (isTimeWord(next) && (cursor.peek(1)?.kind !== "word" || isOneOf(cursor.peek(1), "to|about|at")))
    return next;
  if (isNumber(next) && !(namesHour(parts) && namesDay(parts) && cursor.peek(1)?.kind === "word"))
    return next;
  if (
    next?.kind === "word" &&
    ((/^[A-Z]{1,4}T$/.test(next.raw) && !isShouted(tokens)) || hasTimeSoon(cursor))
  )
    return next;

  if (cursor.accept(PREPOSITIONS)) {
    const object = cursor.peek(cursor.sees("the|a|my") ? 1 : 0);
    const opensTitle =
      isLead &&
      !isOneOf(next, "the|of") &&
      cursor.tokens
        .slice(cursor.position, cursor.position + 6)
        .some((token) => isOneOf(token, "to|about|that"));

    return opensTitle ||
      isNumber(object) ||
      isTimeWord(object) ||
      isOneOf(object, `${BEFORE_A_TIME}|at|on|in`)
      ? next
      : undefined;
  }

  if (cursor.accept("to"))
    return isNumber(cursor.peek()) ||
      (isTimeWord(cursor.peek()) && !cursor.sees("march|may|sun|sat|wed|second"))
      ? cursor.peek()
      : undefined;

  // "At 5pm Narnia to call": a word or two that stand between the time and its connector.
  const isStray = isLead && next?.kind === "word" && !isOneOf(next, `${VERBS}|about|that|for|with|re`);
  return isStray && (isOneOf(cursor.peek(1), "to|about|that") || isOneOf(cursor.peek(1), "time"))
    ? next
    : undefined;
}

function isShouted(tokens: Token[]): boolean {
  return tokens.every((token) => token.kind !== "word" || token.raw === token.raw.toUpperCase());
}

/** "Narnia time", "New Narnia time". */
function hasTimeSoon(cursor: Cursor): boolean {
  const isName = /^\p{Lu}/u.test(cursor.peek()?.raw ?? "") || cursor.sees("their|his|her|your|server|ship");

  return (
    isName && !cursor.sees("to|about") && [1, 2].some((ahead) => isOneOf(cursor.peek(ahead), "time|timezone"))
  );
}

/** A word in the title that speaks of a time which no rule read. `title` holds no mentions. */
export function doubtWithin(title: Token[], parts: Parts, isSettled: boolean): Token | undefined {
  const hasHour = namesHour(parts);

  return title.find((token, at) => {
    const cursor = new Cursor(title, at);
    if (isMisspeltDay(token)) return true;
    if (
      cursor.read(duration) &&
      cursor.sees("before|prior|earlier|early|ahead|beforehand|in advance|after|later")
    ) {
      return true;
    }

    cursor.position = at;
    if (cursor.sees(VAGUE))
      return !isSettled || cursor.sees("biweekly|bimonthly|the day before|the night before");
    if (cursor.accept("every|each|except")) return !isSettled || seesTimeSoon(cursor);
    if (cursor.accept("before|after|during|until|till|prior")) return !hasHour || !isSettled;
    if (cursor.accept("and again|then again|or|actually|instead|no wait|i mean"))
      return seesNumberedTime(cursor);
    if (!cursor.accept("at|on|in|by|around|next")) return false;

    const isDayWord = isOneOf(token, "on|next|in");
    if (isSettled && (isDayWord ? namesDay(parts) : hasHour)) return false;

    cursor.accept("the|a|my|a few|few|several|some");
    const isHour = isOneOf(token, "at|around") && isNumber(cursor.peek()) && !hasHour;
    return isHour || cursor.sees(EVENTS) || (isTimeWord(cursor.peek()) && cursor.peek(1)?.kind !== "word");
  });
}

function seesTimeSoon(cursor: Cursor): boolean {
  return [0, 1, 2].some(
    (ahead) => isTimeWord(cursor.peek(ahead)) || isOneOf(cursor.peek(ahead), `${EVENTS}|time|often`),
  );
}

function seesNumberedTime(cursor: Cursor): boolean {
  cursor.skip(",|at|on|in|make it|make that");
  return isTimeWord(cursor.peek()) || (isNumber(cursor.peek()) && isOneOf(cursor.peek(1), "am|pm"));
}

/** Where a condition starts, unless it is something to find out: "check if the oven is off". */
export function conditionIn(title: Token[]): number | undefined {
  const at = title.findIndex((_, index) => {
    const cursor = new Cursor(title, index);
    const word = cursor.accept(CONDITIONS);

    return word !== undefined && (word !== "once" || cursor.sees("i|im|ive|we|it|its|the|he|she|they|you"));
  });
  const isReported =
    title.slice(0, at).some((token) => isOneOf(token, REPORTING)) && !isOneOf(title[at], "unless");

  return at < 0 || isReported ? undefined : at;
}
