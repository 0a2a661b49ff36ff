import { folded } from "../../../base/text/words.ts";

const STOPS_PODCAST =
  /^(?:please )?(?:stop|cancel|disable|pause|delete|remove|no more|(?:turn|switch) off)(?: [a-z]+){0,4} podcasts?[.!]?$/i;
const ASKS_WHY =
  /^(why (did ?n['’]?t|did not|did i not|have ?n['’]?t|has ?n['’]?t|was ?n['’]?t|was .{1,60} late)|what happened to my)\b/i;
const ASKS_TO_LISTEN =
  /^(?:please |can you )?(?:listen(?: to (?:this|it|that))?|read (?:this|it|that)(?: note)? (?:to me|aloud|out(?: loud)?(?: to me)?))(?:,? please)?[.!?]*$/i;
const POINTS_AT_LINK =
  /^(?:(?:i )?(?:must|need to|should|to) )?(?:read|watch|check|look at|listen to|buy|order|book|try|review|open)\b/i;

/** With no "that", only a statement is a fact: "remember the wifi password is…", but not "remember the milk". */
const STATES = String.raw`.*\b(?:is|are|was|has|have|likes?|loves?|hates?|prefers?|lives?|takes?|wears?|uses?|needs?)\b|.*[a-z]['’]s \S+ \d|.*[=:]\s`;
const REMEMBERS = new RegExp(
  String.raw`^(?:please,? )?remember(?:[\s:,]+that\b|:|,?\s+(?!(?:to|me|when|how|what|where|who|why|if)\b)(?=${STATES}))[\s:,]*(.*[^?\s])$`,
  "is",
);

/** Words of a question about a missing message that say nothing about which item is meant. */
const OF_THE_QUESTION = new Set(
  "why did didn didnt does not get got the was wasn were what happened with and today yesterday morning reminder remind receive send sent you come arrive about for late".split(
    " ",
  ),
);

export const asksWhy = (text: string): boolean => ASKS_WHY.test(text);

/** The words of "why didn't I get my digest?" that may name an item. */
export function askedAbout(question: string): string[] {
  return (folded(question).match(/[\p{L}\p{N}]{3,}/gu) ?? []).filter((word) => !OF_THE_QUESTION.has(word));
}

export const asksToStopPodcast = (text: string): boolean => STOPS_PODCAST.test(text);

export const asksToListen = (text: string): boolean => ASKS_TO_LISTEN.test(text);

/** Of the words beside a link: they say what to do with it. */
export const pointsAtLink = (remark: string): boolean => POINTS_AT_LINK.test(remark);

/** Of a reminder's title: "at 9pm show me my notes" asks the bot to do something, not to ring. */
export const addressesBot = (title: string): boolean =>
  /^(please )?(show|send|give|tell|bring|get|write|read) (me|us)\b/i.test(title);

/** What "remember that …" asks to keep. "Do you remember that …?" is a question. */
export const memoryIn = (text: string): string | undefined => REMEMBERS.exec(text)?.[1];

/** What "note: …" or "make a note that …" asks to keep. */
export const noteIn = (text: string): string | undefined =>
  /^(?:please )?(?:(?:(?:add|make|take|new)(?: a)? )?note(?: to self)?:|(?:add|make|take) a note,? that\b)\s*(\S.*)$/is.exec(
    text,
  )?.[1];

export const noteQueryIn = (text: string): string | undefined =>
  /^what (?:did|have) i (?:saved?|noted?|write|written) (?:about|on) (.{1,200}?)\??$/i.exec(text)?.[1];

export const subscriptionIn = (text: string): string | undefined =>
  /^(?:please )?(?:subscribe(?: me)?(?: to)?|follow)\s+(.*\..*?)!?$/is.exec(text)?.[1];

export const greets = (text: string): boolean => /^(hi|hello|hey)( there)?[.!]*$/i.test(text);

export const thanks = (text: string): boolean =>
  /^(thanks|thank you|thx|ok|okay|great|cool|👍)[.!]*$/iu.test(text);

/** "Paid rent 450" in the order that charges are read in. */
export const withAmountFirst = (text: string): string =>
  text.replace(
    /^((?:i )?(?:just )?paid) (\D{1,60}?),? (\p{Sc}?\d[\d.,]*(?: ?\p{Sc}| [a-z]{3,7})?)[.!]?$/iu,
    "$1 $3 for $2",
  );

const RULES = [
  /^(?:when(?:ever)?|if|every time) (?:i (?:finish|complete|add|create|save) an? (?:new )?(?:task|note)|an? task (?:is|gets|becomes) (?:done|finished|completed|added|created|overdue))\b/i,
  /^(?:send|post|push) (?:my |all )?(?:overdue|finished|completed|done|new) tasks to (?:my |an? )?(?:https?:|ntfy|webhook|home assistant)/i,
];

export const asksForRule = (text: string): boolean => RULES.some((form) => form.test(text));
