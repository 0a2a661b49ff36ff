import { capitalised } from "../../../../base/text/words.ts";
import { Cursor, isOneOf } from "../../../time/cursor.ts";
import type { Token } from "../../../time/tokens.ts";
import { NEAR_DAYS, PERIODS, table, UNITS, VERBS, WEEKDAYS } from "../rules/words.ts";
import { DAY_NAMES, isNumber, isTimeWord } from "../sentence/time-words.ts";
import { firmPieces, readAs, withWord } from "./edits.ts";

/** The text as it was probably meant. Nothing is set from it without a question. */
export interface Respelling {
  tokens: Token[];
  changed: Token[];
  meant: string;
}

const LONG_MONTHS = "january february march april august september october november december".split(" ");
const ADVERBS = "daily weekly monthly everyday weekdays weekends".split(" ");
const REAL_WORDS =
  "money|moneys|sundae|sundry|sunray|frida|match|marsh|marc|mach|moaning|mourning|warning|minuet|" +
  "net|ours|tody|toady|toda|daly|dail|weekday|weekend|nigh|moths|ariel|" +
  "auguste|merch|macho|friary|mooring|eventing|mornay|hors|minuses";
const AFTER_EVERY = "day|week|month|other|weekday|weekend";
const GUESSES = table([
  ["tomo", "tomorrow"],
  ["evert", "every"],
  ["biweekly", "fortnightly"],
]);
const DAY_INITIALS = table([
  ["Tu", "tuesday"],
  ["Th", "thursday"],
  ["Sa", "saturday"],
]);
const PERIOD_STEMS = table([
  ["eve", "evening"],
  ["aft", "afternoon"],
]);

function withOneLetterLess(word: string): string[] {
  return [...word].map((_, at) => word.slice(0, at) + word.slice(at + 1));
}

/** A letter dropped, added, changed or moved. */
function isNear(typed: string, word: string): boolean {
  const forms = [typed, ...withOneLetterLess(typed)];

  return [word, ...withOneLetterLess(word)].some((form) => forms.includes(form));
}

/** A letter dropped or moved, which seldom makes another word: "dialy", but not "dairy". */
function isJumbled(typed: string, word: string): boolean {
  const sorted = (text: string): string => [...text].sort().join("");

  return withOneLetterLess(word).includes(typed) || (isNear(typed, word) && sorted(typed) === sorted(word));
}

/** The time words that fit between a token's neighbours. */
function expectedAt(tokens: Token[], at: number): string[] {
  const [before, after] = [tokens[at - 1], tokens[at + 1]];
  const followsDayNumber =
    isNumber(before) || isOneOf(tokens[at - (isOneOf(before, "of") ? 2 : 1)], "st|nd|rd|th");

  return [
    ...DAY_NAMES,
    ...(followsDayNumber || isNumber(after) ? LONG_MONTHS : []),
    ...(isOneOf(before, NEAR_DAYS, WEEKDAYS, "this|every|the") ? ["morning", "afternoon", "evening"] : []),
    ...(isNumber(before) ? ["minutes"] : []),
  ];
}

/** Short words have many neighbours, so only a jumble of one is corrected, and only where it would be read. */
function shortExpectedAt(tokens: Token[], at: number): string[] {
  const [before, after] = [tokens[at - 1], tokens[at + 1]];
  const opensDay = isOneOf(after, WEEKDAYS, PERIODS, AFTER_EVERY);

  return [
    ...ADVERBS,
    "today",
    ...(opensDay ? ["every", "each", "next"] : []),
    ...(isOneOf(before, NEAR_DAYS, WEEKDAYS) ? ["night"] : []),
    ...(isNumber(before) ? ["hours", "weeks", "months"] : []),
  ];
}

function meantAt(tokens: Token[], at: number): string | undefined {
  const token = tokens[at];
  if (token?.kind !== "word" || token.text.length > 10 || isTimeWord(token) || isOneOf(token, REAL_WORDS))
    return undefined;

  const { text, raw } = token;
  const isAbbreviation =
    !isNumber(tokens[at - 1]) && (isOneOf(tokens[at - 1], "on|every") || isOneOf(tokens[at + 1], "at"));
  const guess = GUESSES.get(raw) ?? (isAbbreviation ? DAY_INITIALS.get(raw) : undefined);
  if (guess) return guess;

  const isSlip = (word: string): boolean => word[0] === text[0] && text !== word && text !== `${word}s`;
  const long = text.length >= 5 ? expectedAt(tokens, at).filter(isSlip) : [];
  const short = shortExpectedAt(tokens, at).filter(isSlip);

  return long.find((word) => isNear(text, word)) ?? short.find((word) => isJumbled(text, word));
}

/** "In 5", with no unit and no other time. */
function withMinutes(tokens: Token[]): Respelling | undefined {
  const from = tokens.findIndex((_, at) => {
    const cursor = new Cursor(tokens, at);
    const hasCount = cursor.accept("in") && cursor.digits(/^([1-9]\d?)$/);

    return hasCount && (cursor.done || (cursor.accept("to|about|that") && !isNumber(cursor.peek())));
  });
  if (from < 0 || firmPieces(tokens).length > 0) return undefined;

  const meant = `in ${tokens[from + 1]?.text} minutes`;
  const longer = withWord(tokens, from + 2, "minutes");

  return { tokens: longer, changed: longer.slice(from + 2, from + 3), meant };
}

function shown({ text }: Token): string {
  return WEEKDAYS.has(text) || LONG_MONTHS.includes(text) ? capitalised(text) : text;
}

export function respelt(all: Token[]): Respelling | undefined {
  const words = all.map((_, at) => meantAt(all, at));
  if (!words.some(Boolean)) return withMinutes(all);

  const tokens = all.map((token, index) => ({ ...token, text: words[index] ?? token.text }));
  const changed = tokens.filter((_, at) => words[at]);

  return { tokens, changed, meant: changed.map(shown).join("” and “") };
}

/** Short forms that only their neighbours explain: "tomorrow eve", "remind me 2 call". */
export function withShortForms(all: Token[]): Token[] {
  return all.reduce((tokens, token, at) => {
    const before = tokens[at - 1];
    const period = PERIOD_STEMS.get(token.raw);
    if (period && isOneOf(before, NEAR_DAYS, WEEKDAYS, "this|every"))
      return readAs(tokens, at, at + 1, period);

    const followsCue = isOneOf(before, "me|am|pm|forget", UNITS);
    const isTo = token.text === "2" && followsCue && isOneOf(tokens[at + 1], VERBS);

    return isTo ? readAs(tokens, at, at + 1, "to") : tokens;
  }, all);
}
