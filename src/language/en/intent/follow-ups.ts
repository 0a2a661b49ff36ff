import type { TypedChoice } from "../../selection.ts";
import { readPositions } from "../answers/positions.ts";
import { corrects, prefers, SHIFTS, timeAmidAsides } from "./changes/asides.ts";
import { corrected, length, OLD_TIME } from "./changes/slots.ts";

const SECOND_THOUGHT =
  /^(?:(?:actually|no|nope|nah|sorry|sry|oops|whoops|wait|hang on|my bad|oh|hmm+|um+|correction|on second thoughts?)\b[\s,.!:–—-]*)+/i;
const MEANT = /^(?:(?:i )?meant?|(?:it|that) should (?:be|have been)|should be)(?: to say)? /i;
const IT_IS = /^(?:it['’]?s|it is) /i;
const CHANGES_IT =
  /^(?:(?:can|could) (?:you|u|we) |please |pls |let['’]?s |better )?(?:make|move|change|set|push) (?:it|that) (?:to )?/i;
const PUSHES_IT =
  /^(?:(?:can|could) (?:you|u|we) |please |pls |let['’]?s |just |maybe )*(?:push|move|bump|shift|delay|postpone) (?:it|that) (?:by )?(.+?)(?:,? (?:please|pls))?[.!?]*$/i;
const NOT_THEN = /^not (?:at )?(?:\d\S*|today|tomorrow), /i;
const STARRED = /^\*|\*$/g;
const AFTERTHOUGHT = /,? (?:sorry|actually|i meant?|rather)[.!]*$/i;

/** Null for words that change nothing said before. `isCorrection` is for those that plainly do. */
export function readSecondThought(text: string): { time: string; isCorrection: boolean } | null {
  const rest = text.replace(SECOND_THOUGHT, "").replace(NOT_THEN, "").replace(AFTERTHOUGHT, "");
  const mended = (corrected(rest) ? rest.replace(OLD_TIME, "$1") : rest).replace(STARRED, "").trim();
  const hasSecondThought = rest !== text;
  if (hasSecondThought && IT_IS.test(rest)) return { time: mended.replace(IT_IS, ""), isCorrection: true };

  const changesIt = CHANGES_IT.test(rest) || /\binstead\W*$/i.test(rest) || SHIFTS.test(rest);
  const isCorrection = MEANT.test(rest) || mended !== rest || (hasSecondThought && changesIt);
  // "Push it an hour" counts from its time, where "make it an hour" counts from now.
  const by = PUSHES_IT.exec(mended)?.[1];
  if (by && length(by)) return { time: `${by} later`, isCorrection };

  const time = timeAmidAsides(mended) ?? timeAmidAsides(text);
  if (isCorrection || changesIt || hasSecondThought)
    return { time: time ?? mended.replace(MEANT, "").replace(CHANGES_IT, ""), isCorrection };

  return time && (corrects(text) || prefers(text)) ? { time, isCorrection: corrects(text) } : null;
}

const TAKES_BACK =
  /^(?:(?:never ?mind|nvm|(?:cancel|scrap|scratch|forget|ignore) that|forget (?:about )?it|don['’]?t bother|cancel|(?:undo|revert)(?: (?:that|it|this))?|take (?:that|it) back|(?:put|move|change) it back|please|pls)\b[\s,.!]*){1,3}$/i;

/** "Never mind", "oops, cancel that". */
export const takesBack = (text: string): boolean =>
  TAKES_BACK.test(text.replace(SECOND_THOUGHT, "")) && !/^(please|pls)\W*$/i.test(text);

/** "Oops, no" and "wrong one" regret something, and do not say what to do about it. */
export const regrets = (text: string): boolean =>
  /^(?:(?:oo+ps|whoops|oh|no+|wait|sorry|(?:not that|wrong) one|my bad|(?:i )?didn['’]?t mean (?:to|that))\b[\s,.!]*){1,4}$/i.test(
    text,
  ) && !/^(?:no|oh|wait|sorry)\W*$/i.test(text);

/** The name in "bring back the haircut". */
export function restoredIn(text: string): string | undefined {
  const [, after, within] =
    /^(?:please |can you )?(?:(?:bring back|restore|undelete|uncancel) (.{1,80}?)|bring (.{1,80}?) back)(?: please)?[.!?]*$/i.exec(
      text.replace(SECOND_THOUGHT, ""),
    ) ?? [];

  return after ?? within;
}

export const isTheRest = (words: string): boolean =>
  /^(?:(?:all )?the (?:rest(?: of them)?|others|other ones|remaining ones)|everything else)$/i.test(words);

/** It does not say whether they are done or dropped. */
export const clearsOverdue = (text: string): boolean =>
  /^(?:please |can you )?clear (?:up |out )?(?:everything |all (?:of )?)?(?:my |the |that['’]?s |that is )?overdue(?: tasks| items| stuff| ones| things| list)?(?: please)?[.!?]*$/i.test(
    text,
  );

const CHOICES: [TypedChoice, string][] = [
  ["done", "done|did"],
  ["drop", "drop|delete|remove|bin"],
  ["today", "today"],
  ["tomorrow", "tomorrow|tmrw?|tmw"],
  ["week", "next week"],
  ["skip", "skip|next|later|not now|not yet|leave"],
  ["stop", "stop|enough"],
];

/** A button's word, typed in place of a press. */
export function choiceIn(text: string): TypedChoice | undefined {
  const words = text
    .slice(0, 60)
    .replace(
      /^(?:ok,? |all |they['’]?re )+|(?: (?:it|this|one|them|all))*(?:,? (?:please|pls))?[.!]?$/gi,
      "",
    );

  return CHOICES.find(([, pattern]) => new RegExp(`^(?:${pattern})$`, "i").test(words))?.[0];
}

/** The time that "later" or "not now" snoozes for. */
export function putsOff(text: string): string | undefined {
  const isVague =
    /^(?:(?:ok|okay|no|sorry|maybe|busy|(?:remind|ask|tell) me(?: again)?|(?:i['’]?ll |will )?do it)[, ]+)*(?:later(?: on)?|not (?:right )?now|not yet|in a (?:bit|while)|snooze(?: it)?)(?:,? (?:please|pls|thanks))?[.!]*$/i;

  return isVague.test(text) ? "in 1 hour" : undefined;
}

export const asksToSkip = (text: string): boolean =>
  /^(?:ok,? |please )?(?:skip(?: it| that| this)?(?: one| time)?|not this time)(?:,? (?:please|pls))?[.!]*$/i.test(
    text,
  );

export const asksForQuiet = (text: string): boolean =>
  /^(?:ok,? |please )?(?:stop(?: it| that| this)?|enough|dismiss|shut up|leave me alone)(?:,? (?:please|pls))?[.!]*$/i.test(
    text,
  );

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

const positionsIn = (text: string): ReturnType<typeof readPositions> =>
  readPositions(
    text
      .toLowerCase()
      .replace(/\bthe |(?<=st|nd|rd|th) one\b|,? (?:please|pls)\b|(?<=both) of them/g, "")
      .replace(/(?<=\d)(?:st|nd|rd|th)/g, "")
      .replace(/[a-z]+/g, (word) => String(ORDINALS.indexOf(word) + 1 || word)),
  );

/** The places, from 0, that "2", "the first one", "1 and 3", "both" or "yes" picks among so many. */
export function readPicks(text: string, offered: number): number[] | null {
  const isYes =
    offered === 1 &&
    /^(?:y|yes|yep|yeah|yup|sure|do it|move(?: it)?|that one)(?:,? please)?[.!]*$/i.test(text);
  const positions = isYes ? "all" : positionsIn(text);
  if (positions === "all") return Array.from({ length: offered }, (_, place) => place);

  return positions?.every((each) => each >= 1 && each <= offered) ? positions.map((each) => each - 1) : null;
}

/** An answer to "Which is done?" as a whole sentence. */
export function asDone(answer: string): string {
  const positions = positionsIn(answer);

  return `done ${Array.isArray(positions) ? positions.join(" ") : answer}`;
}

/** The numbers in "done 1 2 3" or "1 and 3 are done", as they were typed. */
export function doneNumbersIn(text: string): string | undefined {
  const [, after, before] =
    /^(?:done|finished|did)[:,]? (.+)$|^(.+?)(?: is| are)? done[.!]?$/i.exec(text) ?? [];
  const words = after ?? before;

  return words && Array.isArray(readPositions(words)) ? words : undefined;
}

const EXCUSE =
  /^(?:(?:no|ok|okay|sorry|not (?:yet|(?:right )?now)|busy|i['’]?m (?:busy|driving|out|in a meeting)|(?:i['’]?ll|i will|will) do (?:it|that|this)(?= \S))\b[\s,.!]*)+/i;

/** "Not yet, in an hour" says why before it says when. */
export const withoutExcuse = (text: string): string => text.replace(EXCUSE, "");

/** Of a reminder's title: it names nothing new, as in "not yet, remind me again in an hour". */
export const pointsAtRing = (title: string): boolean =>
  /^((this|it|that)( one)?)? ?(again)?$/i.test(withoutExcuse(title));

export const asksToSnooze = (text: string): boolean => /^snooze\b|\b(?:me|try) again\b/i.test(text);

/** It says that a ring was seen, and not that the thing is done. */
export const acknowledges = (text: string): boolean =>
  /^((ok|okay|k|thanks|thank you|thx|ty|cheers|got it|will do|👍|🙏)[\s,.!]*){1,3}$/iu.test(text);

/** A few short words with a digit, such as a mistyped time. */
export const looksLikeTime = (text: string): boolean =>
  /^(?=.*\d)(?=in|at|\d)\S{1,12}( \S{1,12}){0,2}$/i.test(text);
