// Questions about what is planned or was done. One about a list has only words of the lists in words.ts beside its
// days. One about an item has an opening, and the rest names the item.

import type { AskedDays, ItemQuery, Query } from "../../query.ts";
import { onDay } from "../../spans.ts";
import { Cursor } from "../../time/cursor.ts";
import { hasAny, type Parts } from "../../time/parts.ts";
import { type Token, textOf } from "../../time/tokens.ts";
import { pastOf } from "../intent/names.ts";
import { DOSES } from "../time/rules/words.ts";
import { runAt } from "../time/scan.ts";
import { tokenize } from "../time/tokens.ts";
import { namesClock, splitDays, TODAY } from "./days.ts";
import * as words from "./words.ts";

const LONGEST = 200;
const POSSESSIVE =
  /\b(\w*day|tomorrow|tonight|week|weekend|month|morning|evening)['’]s\b|\b(today|tomorrow|tonight)s\b/gi;

const ANY_LIST_WORD = [words.OF_LISTS, ...Object.values(words.TELLING)].join("|");
const SIGNS_OF_A_LIST = [words.ASKS_WHEN, words.ASKS_FOR_LIST, words.SHOW, words.LIST_NOUNS, words.FREE]
  .concat(words.TELLING.reminder, words.TELLING.task, words.TELLING.schedules)
  .join("|");
const OPENS_ITEM_QUESTION = [...Object.values(words.ASKS), words.MAY_ASK].join("|");

type Telling = keyof typeof words.TELLING;

export function readQuery(typed: string): Query | null {
  if (typed.length > LONGEST || typed.includes("\n")) return null;

  const text = typed.replace(POSSESSIVE, "$1$2");
  const cursor = new Cursor(tokenize(text));
  cursor.skip(words.LEAD_IN);
  cursor.read(() => (cursor.accept(words.BEFORE_QUESTION) && cursor.sees(words.QUESTION_WORDS)) || undefined);

  const tokens = withoutEnding(cursor.tokens.slice(cursor.position), words.CLOSING);
  const isAsked = /\?\W*$/.test(text);
  if (tokens.length === 0) return null;

  return (
    aboutPaused(tokens) ??
    aboutList(tokens, isAsked) ??
    search(text, tokens) ??
    aboutWho(text, tokens) ??
    aboutItem(text, tokens, isAsked)
  );
}

function withoutEnding(tokens: Token[], endings: string): Token[] {
  const start = tokens.findIndex((_, index) => {
    const cursor = new Cursor(tokens, index);
    cursor.skip(endings);

    return cursor.done;
  });

  return start < 0 ? tokens : tokens.slice(0, start);
}

const opens = (tokens: Token[], openings: string): boolean => new Cursor(tokens).sees(openings);
const ends = (tokens: Token[], endings: string): boolean =>
  withoutEnding(tokens, endings).length < tokens.length;
const holds = (tokens: Token[], phrases: string): boolean =>
  tokens.some((_, index) => new Cursor(tokens, index).sees(phrases));

/** "What's paused", "which reminders are on hold", "show paused". */
function aboutPaused(tokens: Token[]): Query | null {
  const cursor = new Cursor(tokens);
  if (!cursor.accept(`${words.ASKS_FOR_LIST}|${words.SHOW}`) || !holds(tokens, words.PAUSED)) return null;

  cursor.skip([words.PAUSED, words.OF_LISTS, words.TELLING.reminder, "schedules|right now|now"].join("|"));
  return cursor.done ? { asks: "paused" } : null;
}

function aboutList(tokens: Token[], isAsked: boolean): Query | null {
  // Finding the days is slow, and most messages neither ask for a list nor name one.
  if (!isAsked && !holds(tokens, SIGNS_OF_A_LIST)) return null;

  const { days, rest } = splitDays(tokens);
  const cursor = new Cursor(rest);
  const asksWhen = cursor.accept(words.ASKS_WHEN) !== undefined;
  const isQuestion = asksWhen || cursor.accept(words.ASKS_FOR_LIST) !== undefined;
  const isOrder = !isQuestion && cursor.accept(words.SHOW) !== undefined;
  const isBare = cursor.done;

  cursor.skip(ANY_LIST_WORD);
  if (!cursor.done || (isBare && !days)) return null;

  const told = (kind: Telling): boolean => holds(rest, words.TELLING[kind]);
  if (asksWhen && holds(rest, words.FREE)) return { asks: "agenda", days };
  if (asksWhen && !told("next")) return null;

  const isNamed = holds(rest, words.LIST_NOUNS) || told("reminder") || told("task") || told("schedules");

  // With no question word it may be a remark, an answer or a request: "done", "later?", "agenda at 8am".
  if (!isQuestion) {
    const isLabel = isNamed && !holds(rest, words.OF_SENTENCES);
    const isShort = days
      ? (isAsked && !told("finished")) || (opens(rest, "is") && holds(rest, words.FREE))
      : isAsked && told("next");
    if (namesClock(days) || !(isOrder || isLabel || isShort)) return null;
  }

  return listQuery(rest, days, told);
}

function listQuery(
  rest: Token[],
  days: AskedDays | undefined,
  told: (kind: Telling) => boolean,
): Query | null {
  const only = told("reminder") === told("task") ? undefined : told("task") ? "task" : "reminder";

  if (told("overdue")) return days && told("past") ? { asks: "missed", days } : { asks: "overdue", only };
  if (told("missed")) return { asks: "missed", days };
  if (told("finished") && !holds(rest, words.STILL_TO_DO)) return { asks: "finished", days };
  if (told("next") && !days) return { asks: "next", only };
  if (days) return { asks: "agenda", days, only, isPast: told("past") };
  if (told("schedules")) return { asks: "command", name: "schedules", text: "" };
  if (holds(rest, words.OF_THE_WEEK)) return { asks: "agenda", only };
  if (only) return { asks: "command", name: `${only}s`, text: "" };

  // "What can you do" and "what is it" have only such words too.
  if (holds(rest, words.OF_TODAY)) return { asks: "agenda", days: { from: TODAY, until: TODAY } };
  return holds(rest, words.OF_ANY_DAY) && !told("past") ? { asks: "agenda" } : null;
}

/** "Find a plumber tomorrow at 9" is something to do. */
function search(text: string, tokens: Token[]): Query | null {
  const cursor = new Cursor(tokens);
  if (!cursor.accept(words.FIND) || cursor.sees("out|time")) return null;

  cursor.skip(words.BEFORE_SOUGHT);
  const sought = withoutEnding(tokens.slice(cursor.position), words.BEFORE_SOUGHT);
  const isTimed = sought.some((_, index) => runAt(sought, index).some(({ parts }) => !parts.faint));

  return sought.length === 0 || isTimed
    ? null
    : { asks: "command", name: "search", text: textOf(text, sought) };
}

/** "Who fed the cat". The title may have another verb, or none. */
function aboutWho(text: string, tokens: Token[]): ItemQuery | null {
  const cursor = new Cursor(tokens);
  if (!cursor.accept("who|whos")) return null;

  cursor.skip("has|last|just|already");
  const named = tokens.slice(cursor.position);
  if (!cursor.sees("did|done|put") && pastOf(named[0]?.text ?? "").length === 0) return null;

  const { days, rest } = splitDays(named.slice(1));
  const nameIn = (some: Token[]): string => textOf(text, nameTokens(some));

  return { asks: days ? "whether" : "last", words: nameIn(rest), days, whole: nameIn(named), needsFit: true };
}

function aboutItem(text: string, tokens: Token[], isAsked: boolean): ItemQuery | null {
  const cursor = new Cursor(tokens);
  const asksIfRang = opens(tokens, "did|has") && ends(splitDays(tokens).rest, words.RANG);
  const opening = cursor.accept(asksIfRang ? `${OPENS_ITEM_QUESTION}|did` : OPENS_ITEM_QUESTION);
  if (!opening && !isAsked) return null;

  const kinds = ["last", "whether", "when"] as const;
  const sure = kinds.find((kind) => words.ASKS[kind].split("|").includes(opening ?? ""));

  const named = tokens.slice(cursor.position);
  const { days, rest } = splitDays(named);
  const asksIfDone = !sure && (asksIfRang || holds(withoutName(rest), words.DONE_WORDS));
  const asks =
    sure === "when" && holds(withoutName(rest), "last")
      ? "last"
      : (sure ?? (asksIfDone ? "whether" : "when"));

  // "Dentist Friday 3pm?" proposes a time, and "show the flat at 3pm" is something to do.
  const isOrder = !opening || opens(tokens, words.SHOW);
  const repeats = named.some((_, index) => runAt(named, index).some(({ parts }) => hasAny(parts, "every")));
  if (isOrder && (namesClock(days) || repeats || (days && !isAsked))) return null;
  // "When is the dentist, remind me an hour before" asks for more than an answer.
  if (holds(named.slice(3), "remind me")) return null;

  const wantsEnd = sure === "when" && (opens(tokens, words.ASKS_END) || ends(rest, words.ENDS));
  const nameIn = (some: Token[]): string => textOf(text, nameTokens(some));
  const akin = holds(named, DOSES) ? "take" : undefined;

  return {
    asks,
    words: nameIn(rest),
    days,
    whole: nameIn(named),
    akin,
    needsFit: !sure,
    ...(wantsEnd && { wantsEnd }),
    ...(holds(rest, "next") && { wantsNext: true }),
  };
}

function nameTokens(tokens: Token[]): Token[] {
  const cursor = new Cursor(tokens);
  cursor.skip(words.BEFORE_NAME);

  const rest = tokens.slice(cursor.position);
  const name = withoutEnding(rest, words.AFTER_NAME);
  return name.length > 0 ? name : rest.slice(0, 1);
}

function withoutName(tokens: Token[]): Token[] {
  const name = nameTokens(tokens);

  return tokens.filter((token) => !name.includes(token));
}

/** Text that names days and nothing else, as after /today. A bare "morning" is then that of `day`. */
export function readDays(text: string, day: Parts): AskedDays | undefined {
  const { days, rest } = splitDays(text.length > LONGEST ? [] : tokenize(text));
  if (!days || withoutEnding(rest, `${words.CLOSING}|on|for|in|the`).length > 0) return undefined;

  if ("side" in days) return { ...days, on: onDay(days.on, day) };
  return "until" in days && days.from ? { ...days, from: onDay(days.from, day) } : days;
}
