import { Cursor, isOneOf } from "../cursor.ts";
import { namesDay, namesHour, type Parts, repeats } from "../parts.ts";
import { table } from "../rules/words.ts";
import type { Token } from "../tokens.ts";
import { CLAUSE_WORDS, endOfRun, type Run, startOfRun } from "./spans.ts";
import { isOccasion, isTimeWord } from "./time-words.ts";

/** Words that could change the time, and that no rule read. */
export interface Stretch {
  words: Token[];
  /** They speak only of the time, so the title does without them. */
  isTime: boolean;
}

const LONGEST = 5;
const PREPOSITIONS = "at|on|in|with|after|before|during|around|within|until|till|except|every|next";
const DAY_NOUNS = "day|days|night|nights|eve|birthday|bday|anniversary";
const ROUTINES = "on my lunch break|on my break|on my way home|on the way home|at close of business";
/** What follows one of these is the thing to do, and not when: "help with dinner". */
const TAKING_OBJECT = "help|work|working|focus|comment|decide|deal|for|about|plan";
const HOLIDAYS = /^(black friday|cyber monday)$/;

/** The hours to offer for a time of day that each person keeps differently. */
const USUAL_HOURS = table([
  ["breakfast", [7, 8, 9]],
  ["lunch|lunchtime", [12, 13]],
  ["dinner|dinnertime|supper", [18, 19, 20]],
  ["bedtime", [21, 22, 23]],
]);

const isInside = (runs: Run[], at: number): boolean =>
  runs.some((run) => at >= startOfRun(run) && at < endOfRun(run));

function endsTime(token: Token | undefined): boolean {
  return (
    isOccasion(token) ||
    isTimeWord(token) ||
    isOneOf(token, `${DAY_NOUNS}|time|work|school|bed|off|before|after|early`)
  );
}

/** All of "after work" or "on Labor Day", given its first word. */
export function stretchFrom(tokens: Token[], first: Token, used: Run[], mentions: Run[]): Stretch {
  const from = tokens.indexOf(first);
  const mention = mentions.find((run) => startOfRun(run) === from);
  if (mention && !isOneOf(first, PREPOSITIONS))
    return { words: tokens.slice(from, endOfRun(mention)), isTime: false };

  const isStop = (at: number): boolean =>
    isInside(used, at) || isOneOf(tokens[at], "to|about|that|and|,|.|)");
  let to = from + 1;
  while (to < Math.min(tokens.length, from + LONGEST) && !isStop(to)) to += 1;

  const words = tokens.slice(from, to);
  const length = words.findIndex((word, at) => at > 0 && endsTime(word) && !endsTime(words[at + 1])) + 1;
  const standsBeforeTitle =
    isOneOf(tokens[to], "to") && (from === 0 || (isInside(used, 0) && isInside(used, from - 1)));
  if (standsBeforeTitle && (length === 0 || length === words.length))
    return { words, isTime: length > 0 || words.length < 3 };
  if (length === 0) return { words, isTime: false };

  const time = words.slice(0, length);
  // "Work on the birthday card" keeps its words.
  const isMidTitle = length < words.length && from > 0 && !isInside(used, from - 1);
  if (isMidTitle) return { words, isTime: false };

  return { words: time, isTime: isOneOf(first, PREPOSITIONS) || isOneOf(time.at(-1), "time") };
}

/** "On Mother's Day", "on school nights", "with dinner": a day or an hour that only the user knows. */
export function occasionIn(tokens: Token[], used: Run[], parts: Parts): Stretch | undefined {
  for (const at of tokens.keys()) {
    if (isInside(used, at) || isOneOf(tokens[at - 1], TAKING_OBJECT)) continue;

    const words = namedDay(tokens, at, parts) ?? ownHour(tokens, at, parts);
    if (words) return { words, isTime: true };

    // "Call Dad Father's Day at 5pm".
    const isHoliday = /^\p{Lu}.*['’]s$/u.test(tokens[at]?.raw ?? "") && isOneOf(tokens[at + 1], "day|eve");
    if (isHoliday && isInside(used, at + 2) && !namesDay(parts))
      return { words: tokens.slice(at, at + 2), isTime: false };
  }

  return undefined;
}

function namedDay(tokens: Token[], from: number, parts: Parts): Token[] | undefined {
  if (!isOneOf(tokens[from], "on")) return undefined;

  const next = tokens.slice(from + 1, from + LONGEST);
  const isHoliday = HOLIDAYS.test(`${next[0]?.raw} ${next[1]?.raw}`.toLowerCase());
  const last = isHoliday ? 1 : next.findIndex((token) => isOneOf(token, DAY_NOUNS));
  const words = next.slice(0, last + 1);
  if (last < 1 || words.some((token) => isOneOf(token, `${PREPOSITIONS}|to|for|and|this|today|tomorrow`)))
    return undefined;

  // "On my night guard".
  const after = tokens[from + last + 2];
  const goesOn =
    after?.kind === "word" && !isOneOf(after, `${CLAUSE_WORDS}|off|around`) && !isTimeWord(after);
  if (goesOn) return undefined;

  // A repeat names its days, and still "on rest days" would narrow them.
  const narrows = repeats(parts) && isOneOf(words.at(-1), "days|nights");
  return narrows || !namesDay(parts)
    ? tokens.slice(from, from + last + (isOneOf(next[last + 1], "off") ? 3 : 2))
    : undefined;
}

function ownHour(tokens: Token[], from: number, parts: Parts): Token[] | undefined {
  if (namesHour(parts) || parts.periods) return undefined;

  const cursor = new Cursor(tokens, from);
  if (cursor.accept(ROUTINES)) return tokens.slice(from, cursor.position);

  const words = tokens.slice(from, from + 2);
  return cursor.sees("with|over") && usualHours(words) ? words : undefined;
}

/** The likely hours of "at lunch" or "with dinner". */
export function usualHours(words: Token[]): number[] | undefined {
  const [first, second, ...rest] = words;
  const isWhole = rest.every((word) => word.text === "time");

  return isWhole && isOneOf(first, "at|with|over|around") ? USUAL_HOURS.get(second?.text ?? "") : undefined;
}
