// Signs of what a free sentence is about. They change nothing by themselves, but guide a model and mend its calls.
import type { Topic } from "../../clause.ts";
import { Cursor, isOneOf } from "../../time/cursor.ts";
import type { Token } from "../../time/tokens.ts";
import { foreignTimeAt } from "../time/leftovers/other-languages.ts";
import { isTimeWord } from "../time/sentence/time-words.ts";
import { tokenize } from "../time/tokens.ts";
import { isKindWord, setOf } from "./names.ts";

const TOPICS: Record<Topic, RegExp> = {
  rules:
    /\b(?:rules?|webhooks?|ntfy|whenever|monitors?|automatically|(?:each|every|any) time|(?:any|every|all(?: my)?|each|(?:if|when) an?)(?: [\w-]+){0,2} (?:tasks?|deadlines?|note|charge))\b/i,
  calendars: /(?<!\b(?:on|in|to) (?:my|the|our) (?:\w+ )?)\bcalendars?\b/i,
  feeds: /\b(?:feeds?|rss|blogs?|posts|channels?|youtube|(?:un)?subscribe|unfollow|unread|to read|i read)\b/i,
  money:
    /\b(?:spent|spend(?:ing)?|costs?|charge[ds]?|expenses?|subscriptions?|euros?|dollars?|bucks|pounds|quid)\b/i,
  lists: /\b(?:(?:shopping|grocery|packing|wish) ?list|lists|(?:ran|run|we['’]?re|we are) out of)\b/i,
  details:
    /\b(?:waiting (?:for|on)|blocked|stuck|checklist|(?:un)?tick|follow[- ]up|estimate|notices|agreements?|(?:tell|alert|notify) (?!me\b)\w+ if|remind (?!me\b|us\b)\w+|stock|refill(?:ed)?|streak|(?:pills|tablets|doses) left)\b/i,
};

/** Common words that English does not share with its neighbours. */
const OWN_WORDS = setOf(
  "the to and my is it its that this for at of you your i ive id ill we our please pls every each with what whats " +
    "when which how be have has had are can could would should about from by up out them they there now if but one " +
    "some any thanks want need like pm daily weekly monthly actually really only just make instead not dont were",
);
/** As common, but they may be a part of a title. */
const OWN_VERBS = setOf(
  "theyve theyre theyll weve youre thats theres been got his she him he gave give said says needs wants took skip cancel cancelled delete done finished move moved keep stop sorted",
);
const SHARED_WORDS = setOf("a an in on me no so am as do was will also im ok okay all get got too then");
const LEAST_OWN_SHARE = 0.2;

const QUESTION_WORDS =
  "what|whats|when|whens|which|where|who|why|how|did|do|does|is|are|was|were|am|have i|has";
const PROPOSALS =
  "how about|what about|why dont|why not|do you mind|is it possible|do you think|are you able";

const POINTERS = "it|its|that|this|them|those|these|one|instead|actually|again";
const PARTS_OF_ITEM =
  "same|deadline|title|name|priority|last|next|new|whole|rest|date|day|time|morning|afternoon|evening|night|week|" +
  "weekend|month|moment|slot|booking|class|lesson|note|feed|rule|charge";

const isPartOfItem = (word: Token | undefined): boolean =>
  isOneOf(word, PARTS_OF_ITEM) || word?.kind !== "word" || isKindWord(word.text);

export function hasPhrase(text: string, phrases: string): boolean {
  const tokens = tokenize(text);

  return tokens.some((_, at) => new Cursor(tokens, at).sees(phrases));
}

/** It tells no item from another. */
export const isSmallWord = (word: string): boolean =>
  OWN_WORDS.has(word) || SHARED_WORDS.has(word) || /^[a-z]$/.test(word);

/** Whether the text is in this pack's language, so that what the pack does not find in it is not there. */
export function isReadable(text: string): boolean {
  const tokens = tokenize(text);
  const words = tokens.filter(({ kind }) => kind === "word");
  const own = words.filter(
    (word) =>
      OWN_WORDS.has(word.text) ||
      OWN_VERBS.has(word.text) ||
      /^[a-z]{4,}(?:ed|ing)$/.test(word.text) ||
      (word.text.length > 4 && isTimeWord(word)),
  );
  const foreign = tokens.filter(
    (token, at) => /^(?=\p{Ll}|\p{Lo}).*[^ -~’]/u.test(token.raw) || foreignTimeAt(tokens, at) > 0,
  );
  const shared = words.filter((word) => SHARED_WORDS.has(word.text));

  return own.length > foreign.length * 3 && own.length + shared.length / 2 >= words.length * LEAST_OWN_SHARE;
}

export const topicIn = (text: string): Topic | undefined =>
  (Object.keys(TOPICS) as Topic[]).find((topic) => TOPICS[topic].test(text));

/** "When is the dentist?" asks for nothing to be done. "Can you move it?" does. */
export function onlyAsks(text: string): boolean {
  return text.split(/(?<=[.!?,;])\s+/).every((sentence) => {
    const cursor = new Cursor(tokenize(sentence));
    cursor.accept("and|so|hey|ok");

    const isQuestion =
      /\?\s*$/.test(text) || cursor.sees("whats|whens|what is|when is|did i|do i|have i|am i");
    return isQuestion && cursor.sees(QUESTION_WORDS) && !cursor.sees(PROPOSALS);
  });
}

/** Whether it speaks of "the" or "my" something, other than a part of an item. */
export const namesThing = (text: string): boolean =>
  tokenize(text).some((word, at, words) => isOneOf(words[at - 1], "the|my|our") && !isPartOfItem(word));

/** "Make that 9" and "only on weekdays" go on from the last message, and "cancel my appointment" need not. */
export function pointsBack(text: string): boolean {
  const words = tokenize(text).filter(({ kind }) => kind === "word");
  const subjects = words.filter(
    (word) => !isSmallWord(word.text) && !isTimeWord(word) && !isKindWord(word.text),
  );

  return !namesThing(text) && (subjects.length <= 1 || hasPhrase(text, POINTERS));
}

/** Stricter than `pointsBack`: the "it" of "a parcel is coming, so tell me about it" is the parcel. */
export function goesOnFromLast(text: string): boolean {
  const words = tokenize(text).filter(({ kind }) => kind === "word");
  const pointer = words.findIndex((word) => isOneOf(word, `${POINTERS}|they`));
  const bringsUpThing = (pointer < 0 ? words : words.slice(0, pointer)).some(
    (word, at) =>
      isOneOf(words[at - 1], "a|an|the|my|our") &&
      !isPartOfItem(word) &&
      !isOneOf(words[at + 1], PARTS_OF_ITEM),
  );

  return isOneOf(words.at(-1), "that") || (!bringsUpThing && (pointer >= 0 || pointsBack(text)));
}
