const SECOND_THOUGHT = /^(?:(?:actually|no|nope|sorry|oops|whoops|wait|hang on|my bad)\b[\s,.!:–—-]*)+/i;
const MEANT = /^(?:i meant?|(?:it|that) should (?:be|have been)|should be)(?: to say)? /i;
const IT_IS = /^(?:it['’]?s|it is) /i;
const CHANGES_IT =
  /^(?:(?:can|could) you |please |let['’]s )?(?:make|move|change|set|push) (?:it|that) (?:to )?/i;

/**
 * Null for words that change nothing said before. `isCorrection` is for those that plainly do, and
 * `isOfEvent` for those that say when the thing itself is, which may be later than its reminder.
 */
export function readSecondThought(
  text: string,
): { time: string; isCorrection: boolean; isOfEvent?: boolean } | null {
  const rest = text.replace(SECOND_THOUGHT, "");
  if (rest !== text && IT_IS.test(rest))
    return { time: rest.replace(IT_IS, ""), isCorrection: true, isOfEvent: true };

  const changesIt = CHANGES_IT.test(rest) || /\binstead\W*$/i.test(rest);
  const isCorrection = MEANT.test(rest) || (rest !== text && changesIt);
  if (!isCorrection && !changesIt && rest === text) return null;

  return { time: rest.replace(MEANT, "").replace(CHANGES_IT, ""), isCorrection };
}

/** Of a reminder's title: it names nothing new, as in "remind me again in an hour". */
export const pointsAtRing = (title: string): boolean => /^((this|it|that)( one)?)? ?(again)?$/i.test(title);

export const asksToSnooze = (text: string): boolean => /^snooze\b/i.test(text);

/** It says that a ring was seen, and not that the thing is done. */
export const acknowledges = (text: string): boolean =>
  /^((ok|okay|k|thanks|thank you|thx|ty|cheers|got it|will do|👍|🙏)[\s,.!]*){1,3}$/iu.test(text);

/** A few short words with a digit, such as a mistyped time. */
export const looksLikeTime = (text: string): boolean =>
  /^(?=.*\d)(?=in|at|\d)\S{1,12}( \S{1,12}){0,2}$/i.test(text);
