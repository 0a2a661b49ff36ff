import { DAY } from "../../units.ts";
import { Cursor, isOneOf } from "../cursor.ts";
import { hasAny, hasOnly, LIMIT_SLOTS, mergeAll, type Parts, repeats, TIME_SLOTS } from "../parts.ts";
import { duration, roughMs } from "../rules/durations.ts";
import { type Piece, pieceAt, runAt } from "../scan.ts";
import type { Token } from "../tokens.ts";

/** Pieces that stand together. */
export type Run = Piece[];

export interface Spans {
  /** The time that opens the request. */
  lead: Run;
  /** Times inside or after the title. */
  runs: Run[];
  /** Time words that belong to the title: "the 6pm train", "a table for Friday". */
  mentions: Run[];
}

/** After one of these, time words describe something in the title. */
const BINDERS =
  "the|a|an|my|our|your|his|their|its|for|about|of|to|from|by|before|after|until|till|since|than|due|" +
  "last|black|cyber|good|easter|palm|ash|taco|usa|is|was|are|whether|if|re|ms|mr|mrs|dr|aunt|auntie";
const OPENERS = "at|on|in|every|each|@|starting|until|except|everyday|nag|keep";
/** What may follow a time that stands inside a title. */
export const CLAUSE_WORDS =
  "to|about|that|with|for|and|so|because|re|regarding|at|in|on|from|the|a|an|my|our|i|we|if|when|unless|but|as|via";

export function partsOf(run: Run): Parts | undefined {
  return mergeAll(run.map((piece) => piece.parts));
}

export function endOfRun(run: Run): number {
  return run.at(-1)?.to ?? 0;
}

/** The time at the start of a request, where "20 min" needs no "in". */
export function leadAt(tokens: Token[], from: number, allowsLength: boolean): Run {
  const cursor = new Cursor(tokens, from);
  cursor.skip(":|,|-");

  for (let skipped = 0; skipped < 3; skipped += 1) {
    const start = cursor.position;
    const piece = pieceAt(tokens, start);
    const length = allowsLength ? cursor.read(duration) : undefined;
    const isBare = length && cursor.position > (piece?.to ?? 0) && !cursor.peek()?.glued;
    const first = isBare ? { parts: { offset: length }, from, to: cursor.position } : piece;

    cursor.position = start;
    const isSpan = first && hasOnly(first.parts, "span") && allowsLength && skipped === 0;
    const run = first && runAt(tokens, start, { ...first, from });
    if (run && !(isSpan && !run.some((other) => repeats(other.parts)))) return run;
    if (!cursor.accept("for|by|at|on|around|again")) break;
  }

  return [];
}

export function findSpans(tokens: Token[], lead: Run): Spans {
  const spans: Spans = { lead, runs: [], mentions: [] };
  const leadFrom = lead[0]?.from;

  for (let at = 0; at < tokens.length; ) {
    if (at === leadFrom) {
      at = endOfRun(lead);
      continue;
    }

    const limit = leadFrom !== undefined && at < leadFrom ? tokens.slice(0, leadFrom) : tokens;
    const run = startsWord(tokens, at) ? runAt(limit, at) : [];
    if (run.length === 0) {
      at += 1;
      continue;
    }

    const mention = mentionIn(limit, run);
    if (mention.length > 0) spans.mentions.push(mention);
    else spans.runs.push(run);

    at = endOfRun(mention.length > 0 ? mention : run);
  }

  return spans;
}

function startsWord(tokens: Token[], at: number): boolean {
  return at === 0 || !tokens[at]?.glued || isOneOf(tokens[at - 1], "(|,|;|@");
}

/** The leading pieces of a run that are title words, if any are. */
function mentionIn(tokens: Token[], run: Run): Run {
  const [first, ...rest] = run;
  if (!first) return [];

  const word = tokens[first.from];
  const hasOpener = isOneOf(word, OPENERS);
  const isBound = !hasOpener && (isOneOf(tokens[first.from - 1], BINDERS) || isLooseThe(tokens, first));
  const afterQuote = tokens[first.from - 2]?.kind === "literal";

  if (isBound && !afterQuote) {
    // "For Friday at 7pm" is all about the booking.
    const own = hasAny(first.parts, ...TIME_SLOTS) && !first.parts.faint ? isDay : isTimeOfDay;
    const count = first.parts.faint ? 0 : rest.findIndex((piece) => !own(piece.parts));

    return count < 0 ? run : run.slice(0, count + 1);
  }

  // In "buy 2 tomorrow" the number is part of the title.
  if (first.parts.faint && !standsForTime(tokens, first, rest)) return [first];

  const next = tokens[endOfRun(run)];
  const endsClause = next === undefined || next.kind !== "word" || isOneOf(next, CLAUSE_WORDS);
  if (endsClause) return [];

  // "Monday report", "at 5 Main Street".
  const isAdverb = hasAny(first.parts, "daysAhead") || isOneOf(word, "this|next");
  const isHouseNumber = rest.length === 0 && tokens[first.to - 1]?.kind === "number" && first.parts.clocks;
  return (hasOpener || isAdverb) && !isHouseNumber ? [] : run;
}

function isDay(parts: Parts): boolean {
  return hasOnly(parts, "weekdays", "dates") && !repeats(parts);
}

function isTimeOfDay(parts: Parts): boolean {
  return hasOnly(parts, ...TIME_SLOTS);
}

/** "The weekend" in "plan the weekend", but not "the day after tomorrow". */
function isLooseThe(tokens: Token[], piece: Piece): boolean {
  return (
    isOneOf(tokens[piece.from], "the|about") &&
    hasOnly(piece.parts, "weekdays", "pickOne", "recurs", "clocks")
  );
}

function standsForTime(tokens: Token[], first: Piece, rest: Run): boolean {
  const { parts } = first;
  if (parts.zones) return false;
  if (repeats(parts)) return rest.length > 0 || first.to === tokens.length;
  if (!parts.clocks) return hasAny(rest[0]?.parts ?? {}, "clocks") && !parts.periods && !parts.window;

  const isLabelled = isOneOf(tokens[first.from - 1], LABELS);
  const hasComma = tokens[first.to]?.text === "," && hasAny(rest[0]?.parts ?? {}, "periods");
  const isSpoken = first.to - first.from > 1 && rest.length > 0;

  return !isLabelled && (hasComma || isSpoken);
}

/** A number after one of these is a name. */
export const LABELS =
  "chapter|page|room|number|no|gate|platform|episode|season|part|level|step|lesson|unit|section|floor|flat|" +
  "version|v|issue|ticket|task|item|table|line|bus|route|size|week|day|grade|year|module|exercise|question|" +
  "channel|phase|sprint|round|volume|vol|apartment|terminal|iphone|windows|#|to|for|of|by|buy|order|get|take";

/** Gives back to the title the limits that limit nothing: "run for 20 minutes", "knock 3 times". */
export function withoutIdleLimits({ lead, runs, mentions }: Spans, cueParts: Parts): Spans {
  const all = [cueParts, ...[lead, ...runs].flat().map((piece) => piece.parts)];
  const gap = all.find((parts) => parts.intervalMs ?? parts.nag?.everyMs);
  const gapMs = gap?.intervalMs ?? gap?.nag?.everyMs;
  const isRepeat = all.some((parts) => repeats(parts) || parts.nag?.everyMs);

  const isIdle = (piece: Piece, index: number, run: Run): boolean => {
    const { span, count, untilDone } = piece.parts;
    if (!hasOnly(piece.parts, ...LIMIT_SLOTS, "start", "except", "months") || untilDone) return false;
    if (!isRepeat)
      return run.every((other) => !hasAny(other.parts, "monthDays", "nth")) || !piece.parts.months;
    if (span) return gapMs === undefined ? roughMs(span) < DAY : roughMs(span) <= gapMs || index === 0;

    return count !== undefined && index === 0;
  };

  const kept: Run[] = [];
  const idle: Run[] = [];

  for (const run of runs) {
    const flags = run.map(isIdle);
    const from = flags.indexOf(false);
    const to = flags.lastIndexOf(false) + 1;

    if (from >= 0) kept.push(run.slice(from, to));
    idle.push(...(from < 0 ? [run] : [run.slice(0, from), run.slice(to)].filter((part) => part.length > 0)));
  }

  return { lead, runs: kept, mentions: [...mentions, ...idle] };
}
