import { t } from "../../../../base/text/t.ts";
import { Cursor, isOneOf } from "../../../time/cursor.ts";
import type { Token } from "../../../time/tokens.ts";
import { BEFORE_A_PERSON } from "../leftovers/vocabulary.ts";
import { NEAR_DAYS, PERIODS, PLURAL_WEEKDAYS, WEEKDAYS } from "../rules/words.ts";
import { AFTER_ZONE } from "../rules/zone-names.ts";
import { asTitle, type Wordings, withWord } from "./edits.ts";

const NAMES =
  "usa today|tgi fridays|tgi friday|ct scan|pt appointment|pt session|pt exercises|" +
  "central park|central station|central library|central heating|eastern market|mountain bike|mountain biking|" +
  "mountain hike|mountain climbing";
/** The last word of a paper or a show that starts with a day: "the Sunday Times". */
const NAME_ENDINGS = "live|times|telegraph|herald|show|fever|lights";
/** Before a weekday, these make a name as often as not. */
const NAME_OPENINGS = "ruby|blue|fat|super|manic|freaky|casual|giving";
/** Capitalised words after one of these are the name of a song, a film or a book. */
const BEFORE_A_WORK = "play|watch|stream|read|download|rent|record|sing|practise|practice|learn";
const LONGEST_NAME = 5;
const ZONE_WORDS = "eastern|central|mountain|pacific|ct|pt|mt";

const isCapitalised = (token: Token | undefined): boolean => /^\p{Lu}/u.test(token?.raw ?? "");

function isDayWord(token: Token | undefined): boolean {
  return isOneOf(token, WEEKDAYS, PLURAL_WEEKDAYS, NEAR_DAYS);
}

function endOfName(tokens: Token[], from: number): number | undefined {
  const cursor = new Cursor(tokens, from);
  if (cursor.accept(NAMES)) return cursor.position;

  const follows = isOneOf(tokens[from - 1], "the|watch|record|stream|see|read|buy");
  if (!follows || !isDayWord(tokens[from]) || !isCapitalised(tokens[from])) return undefined;

  cursor.position += 1;
  cursor.lookUp(PERIODS);

  return isCapitalised(cursor.peek()) && cursor.accept(NAME_ENDINGS) ? cursor.position : undefined;
}

/** Keeps the rules away from names that hold a time word. */
export function withNamesHidden(all: Token[]): Token[] {
  return all.reduce((tokens, _, at) => {
    const end = endOfName(tokens, at);

    return end === undefined ? tokens : asTitle(tokens, at, end);
  }, all);
}

/** "Book Ruby Tuesday", "play Taking Back Sunday". In "call Bo Tuesday" the day is a day. */
export function nameOrDay(tokens: Token[]): Wordings | undefined {
  const at = tokens.findIndex((token, index) => {
    if (!/day|tomorrow|tonight/.test(token.text) || !(isDayWord(token) || token.text === "tonight"))
      return false;

    let from = index;
    while (from > 1 && index - from < LONGEST_NAME && isCapitalised(tokens[from - 1])) from -= 1;

    const isWork = isOneOf(tokens[from - 1], BEFORE_A_WORK) || isOneOf(tokens[from - 2], "listen");
    const isNamed =
      from < index ? isWork : isOneOf(tokens[from - 1], "watch|stream") && WEEKDAYS.has(token.text);
    const hasOpening =
      isOneOf(tokens[index - 1], NAME_OPENINGS) &&
      WEEKDAYS.has(token.text) &&
      !isOneOf(tokens[index - 2], BEFORE_A_PERSON);

    return hasOpening || (isNamed && isCapitalised(token) && !isOneOf(tokens[index - 1], "on"));
  });
  if (at < 0) return undefined;

  const end = at + (isOneOf(tokens[at + 1], PERIODS) ? 2 : 1);
  const question = t("Is “{typed}” the day, or part of a name?", { typed: tokens[at]?.raw ?? "" });

  return { question, options: [asTitle(tokens, at, end), tokens] };
}

/** "3pm central standup". */
export function nameOrZone(tokens: Token[]): Wordings | undefined {
  const at = tokens.findIndex((token, index) => {
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    const followsClock = isOneOf(before, "am|pm|noon") || /^\d+:\d\d$/.test(before?.text ?? "");
    const isZoneName =
      isOneOf(after, `${AFTER_ZONE}|standard|daylight|timezone|european`) || isDayWord(after);

    return followsClock && isOneOf(token, ZONE_WORDS) && after?.kind === "word" && !isZoneName;
  });
  if (at < 0) return undefined;

  const question = t("Is “{typed}” a time zone?", { typed: tokens[at]?.raw ?? "" });
  return { question, options: [asTitle(tokens, at, at + 1), withWord(tokens, at + 1, "time")] };
}
