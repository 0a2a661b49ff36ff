// Finds the time words in any sentence, whatever it asks for.
import type { Clause, TimeWords, UnreadWords } from "../../clause.ts";
import { Cursor, isOneOf } from "../../time/cursor.ts";
import { hasOnly, type Parts, repeats } from "../../time/parts.ts";
import { type Token, textOf } from "../../time/tokens.ts";
import { findSuspects, withTimeHidden } from "./leftovers/doubts.ts";
import { follows, isNoun } from "./leftovers/vocabulary.ts";
import { duration, notice } from "./rules/durations.ts";
import { seesPlace } from "./rules/zone-names.ts";
import { runAt } from "./scan.ts";
import { endOfRun, isBound, LABELS, partsOf, type Run, startOfRun } from "./sentence/spans.ts";
import { isDayPossessive } from "./sentence/time-words.ts";
import { tokenize } from "./tokens.ts";
import { withPlainDate } from "./wording/figures.ts";
import { withShortForms } from "./wording/spelling.ts";

const MOST_TOKENS = 600;

const CUES = "remind me|remind us|ping me|nudge me|alert me|wake me|reminder|reminder for|by|due|deadline is";
const NO_TIME = /\b(?:from now on|these days|for now|right now|after all)\b/gi;
// "Do call this time" gives no hour, as "this time tomorrow" and "Friday at this time" do.
const THIS_ONCE =
  /(?<!(?:at|around|about|by|day|tomorrow|tmrw|week) )\bthis time\b(?=\s*(?:[,.;!?]|$|please|pls))/gi;
// Its replacement is as long, so that the other words keep their places.
const ANOTHER = /\banother(?= (?:hour|day|week|month)\b)/gi;
const NO_TIME_AFTER = "the|my|our|not|instead of|rather than";

export const daily = (words: string): string => `every day ${words}`;
export const weekly = (words: string): string => `every week ${words}`;

/** A new time without what it says of the old one. "Mornings" would make a repeat daily, and "same time" mean now. */
export const asNewTime = (time: string): string =>
  time
    .replace(/^from .+? to | (?:early|late)$|,? ?(?:at )?(?:the )?same time,?/gi, "")
    .replace(/(?<!day )\b(morning|afternoon|evening|night)s\b/i, "$1")
    .trim();

export const lasting = (time: string, length: string): string => `${time} for ${length}`;

const blank = (words: string): string => " ".repeat(words.length);

export function clausesOf(text: string): Clause[] {
  const blanked = text.replace(NO_TIME, blank).replace(THIS_ONCE, blank).replace(ANOTHER, "one    ");
  const tokens = withPlainDate(withShortForms(tokenize(blanked).slice(0, MOST_TOKENS)));
  const runs = runsIn(tokens);
  const rest = withTimeHidden(tokens, runs);
  const unread = unreadIn(text, rest, runs);

  const startsLine = (at: number): boolean =>
    at > 0 && text.slice(tokens[at - 1]?.end, tokens[at]?.start).includes("\n");
  const starts = rest.flatMap((token, at) =>
    at === 0 || startsLine(at) || isOneOf(token, ",|.|;|!|?|and|but|so|then|also") ? at : [],
  );

  return starts.map((from, index): Clause => {
    const to = starts[index + 1] ?? tokens.length;
    const isInside = (at: number): boolean => at >= from && at < to;

    return {
      text: text.slice(index === 0 ? 0 : tokens[from]?.start, tokens[to]?.start).trim(),
      times: runs.filter((run) => isInside(startOfRun(run))).map((run) => timeWordsOf(text, tokens, run)),
      unread: unread.filter(({ at }) => isInside(at)),
    };
  });
}

function runsIn(tokens: Token[]): Run[] {
  const runs: Run[] = [];

  for (let at = 0; at < tokens.length; ) {
    const startsWord = !tokens[at]?.glued || isOneOf(tokens[at - 1], "(|,|;|@");
    const [read, other] = startsWord ? [runAt(tokens, at), otherRun(tokens, at)] : [[], []];
    const run = endOfRun(other) > endOfRun(read) ? other : read;

    // The number of "room 12 tomorrow" is no part of the time, and "at 5pm, at 6pm" is two times.
    const isLabel = run[0]?.parts.faint && run[0].parts.clocks && isOneOf(tokens[at - 1], LABELS);
    const isOne = partsOf(run) && (!isLabel || isOneOf(tokens[at - 1], "to|for|by"));
    const taken = isOne ? run : run.slice(0, 1);

    if (taken.length > 0) runs.push(taken);
    at = Math.max(at + 1, endOfRun(taken));
  }

  return runs;
}

/** What is a time only beside something else: "Friday's", "an hour before", "2 hours". */
function otherRun(tokens: Token[], from: number): Run {
  const token = tokens[from];
  if (token && isDayPossessive(token)) {
    const day = partsOf(runAt([{ ...token, text: token.text.slice(0, -1) }], 0));

    return day ? [{ parts: day, from, to: from + 1 }] : [];
  }

  const cursor = new Cursor(tokens, from);
  const parts = cursor.read(
    notice,
    () => {
      const span = duration(cursor);
      return span && { span };
    },
    bareHour,
  );

  return parts ? [{ parts, from, to: cursor.position }] : [];
}

/** The "8" of "in the morning, 8 if you can". */
function bareHour(cursor: Cursor): Parts | undefined {
  const [token] = cursor.digits(/^(\d\d?)$/) ? cursor.tokens.slice(cursor.position - 1) : [];

  return token && !isNoun(cursor.peek()) && !cursor.peek()?.glued ? partsOf(runAt([token], 0)) : undefined;
}

function timeWordsOf(text: string, tokens: Token[], run: Run): TimeWords {
  const read = partsOf(run) ?? {};
  // "It starts at 8pm" and "it ends on Friday" give the time itself, and not the limit of a repeat.
  const isVerb = isOneOf(tokens[startOfRun(run)], "starts|begins|ends|finishes");
  const limit =
    isVerb && hasOnly(read, "start", "until") && !(read.start && read.until) && (read.start ?? read.until);
  const parts = limit || read;
  const own = tokens.slice(startOfRun(run) + (limit ? 1 : 0), endOfRun(run));
  const before = new Cursor(tokens, startOfRun(run));
  const isCued = follows(before, CUES) || isOneOf(own[0], "by");
  const isOwned = own.some(isDayPossessive);
  const words = textOf(text, own).replace(isOwned ? /['’]?s$/ : /^$/, "");
  const weighing = (weight: TimeWords["weight"]): TimeWords => ({ words, parts, weight, isCued });

  if (parts.early || hasOnly(parts, "span")) return weighing("length");

  const isHour = /^(?:1[0-2]|[1-9])$/.test(words) && !follows(before, LABELS);
  if (follows(before, NO_TIME_AFTER) || (parts.faint && !repeats(parts) && !isHour)) return weighing("faint");

  const isTied = isOwned || parts.faint || run.slice(0, 1).some((piece) => isBound(tokens, piece));
  return weighing(isTied && !isCued ? "bound" : "firm");
}

function unreadIn(text: string, rest: Token[], runs: Run[]): (UnreadWords & { at: number })[] {
  const suspects = findSuspects(rest, []).filter(({ form }) => form !== "faint");
  // The "their time" of "9am their time", and the place of "2pm in New York".
  const zones = runs
    .map(endOfRun)
    .filter(
      (at) => rest[at]?.kind === "word" && (isOneOf(rest[at + 1], "time") || seesPlace(new Cursor(rest, at))),
    );
  const wordsAt = (from: number, to: number): string => textOf(text, rest.slice(from, to));

  return [
    ...suspects.map(({ from, to, form, about }) => ({
      at: from,
      words: wordsAt(from, to),
      about: form === "change" || about === "year" ? ("any" as const) : about,
      mayBeTitle: form === "time" || form === "occasion",
    })),
    ...zones.map((at) => ({ at, words: wordsAt(at, at + 2), about: "zone" as const, mayBeTitle: false })),
  ];
}
