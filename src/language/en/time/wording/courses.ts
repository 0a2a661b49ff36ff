import { t } from "../../../../base/text/t.ts";
import { DAY } from "../../../../time/units.ts";
import { isOneOf } from "../../../time/cursor.ts";
import { roughMs } from "../../../time/lengths.ts";
import { hasAny, LIMIT_SLOTS, namesDay, type Parts, repeats } from "../../../time/parts.ts";
import type { Piece } from "../../../time/scan.ts";
import type { Token } from "../../../time/tokens.ts";
import { firmPieces, type Wordings, withWord } from "./edits.ts";

// Words that may or may not say how long a repeat lasts: "at 8pm for a week", "stretch 5 times".

/** With one of these, the days are the length of a stay or a loan. */
const LASTING =
  "book|rent|hire|reserve|pack|borrow|lend|extend|renew|plan|pause|freeze|away|off|buy|order|shop";

interface Course {
  daily: Token[];
  /** The days stand right beside the hour, and nothing else names a day. */
  isPlain: boolean;
}

function lastsDays({ parts }: Piece): boolean {
  return parts.span ? roughMs(parts.span) >= 2 * DAY : hasAny(parts.until ?? {}, "weeksAhead", "monthsAhead");
}

function courseIn(tokens: Token[]): Course | undefined {
  const pieces = firmPieces(tokens);
  const days = pieces.find(lastsDays);
  const hour = pieces.find(({ parts }) => hasAny(parts, "clocks", "periods"));
  const saysHowOften =
    pieces.some(({ parts }) => repeats(parts) || parts.nag) ||
    tokens.some((token) => isOneOf(token, "hourly|daily|nightly|weekly|fortnightly|monthly|nag"));
  if (!days || !hour || saysHowOften) return undefined;

  const isBeside = days.from === hour.to || days.to === hour.from;
  const hasDay = pieces.some(({ parts }) => namesDay(parts));
  const mayBeStay = tokens.slice(0, days.from).some((token) => isOneOf(token, LASTING));
  if (!isBeside && (hasDay || mayBeStay)) return undefined;

  return { daily: withWord(tokens, days.from, "everyday"), isPlain: isBeside && !hasDay && !mayBeStay };
}

export function withPlainCourse(tokens: Token[]): Token[] {
  const course = courseIn(tokens);

  return course?.isPlain ? course.daily : tokens;
}

export function courseOrOnce(tokens: Token[]): Wordings | undefined {
  const course = courseIn(tokens);

  return course && { question: t("Should that repeat?"), options: [course.daily, tokens] };
}

/** "Every day at 8pm stretch 5 times": a count in the title may end the repeat, or say what to do each time. */
export function countOrTitle(tokens: Token[], read: Parts): Wordings | undefined {
  if (!repeats(read) || hasAny(read, ...LIMIT_SLOTS, "nag", "afterDone")) return undefined;

  const pieces = firmPieces(tokens);
  const count = pieces.find(({ parts, to }) => (parts.count ?? 0) > 1 && !isOneOf(tokens[to - 1], "twice"));
  const time = pieces.find(({ parts }) => repeats(parts) || parts.clocks);
  if (!count || !time) return undefined;

  const words = tokens.slice(count.from, count.to);
  const besideTime = tokens.flatMap((token, at) =>
    words.includes(token) ? [] : at === time.to - 1 ? [token, ...words] : [token],
  );

  return {
    question: t("Should it stop after {count} times?", { count: count.parts.count ?? 0 }),
    options: [besideTime, tokens],
  };
}
