import { clocks, pairedTimes, sameTime } from "../en/time/rules/clocks.ts";
import { looseYear, months } from "../en/time/rules/dates.ts";
import { day } from "../en/time/rules/days.ts";
import { offset } from "../en/time/rules/durations.ts";
import { except } from "../en/time/rules/exceptions.ts";
import { limit, nag, start } from "../en/time/rules/limits.ts";
import { endOfDay, periods } from "../en/time/rules/periods.ts";
import { adverb, afterDone, every, minutePast, timesPer } from "../en/time/rules/repeats.ts";
import { window } from "../en/time/rules/windows.ts";
import { zone } from "../en/time/rules/zone-names.ts";
import { Cursor, type Rule } from "./cursor.ts";
import { hasAny, merge, type Parts } from "./parts.ts";
import type { Token } from "./tokens.ts";

/** What one rule read, and the tokens that it took: `from` up to, and without, `to`. */
export interface Piece {
  parts: Parts;
  from: number;
  to: number;
}

/** The longest match wins, and then the first. */
const RULES: Rule<Parts>[] = [
  nag,
  afterDone,
  every,
  timesPer,
  adverb,
  day,
  looseYear,
  clocks,
  pairedTimes,
  window,
  offset,
  periods,
  endOfDay,
  sameTime,
  minutePast,
  months,
  start,
  limit,
  except,
  zone,
];

const BETWEEN_PIECES = ",|-|;|at|for|by|, at|, and|only|the";
const LONGEST_RUN = 16;

// Runs overlap, so each place is read once and remembered.
const scanned = new WeakMap<Token[], Map<number, Piece | undefined>>();

/** The piece that starts at a token. It never ends inside a word such as "5k". */
export function pieceAt(tokens: Token[], from: number): Piece | undefined {
  const known = scanned.get(tokens) ?? new Map<number, Piece | undefined>();
  scanned.set(tokens, known);

  if (!known.has(from)) known.set(from, longestPiece(tokens, from));
  return known.get(from);
}

function longestPiece(tokens: Token[], from: number): Piece | undefined {
  let best: Piece | undefined;

  for (const rule of RULES) {
    const cursor = new Cursor(tokens, from);
    const parts = rule(cursor);

    if (parts && cursor.position > (best?.to ?? from) && endsWord(tokens, cursor.position)) {
      best = { parts, from, to: cursor.position };
    }
  }

  return best;
}

function endsWord(tokens: Token[], position: number): boolean {
  const [last, next, after] = [tokens[position - 1], tokens[position], tokens[position + 1]];
  if (!next?.glued || last?.text === "t" || next.text === "z") return true;
  if (next.kind !== "mark") return false;

  // "monday.com", "sun-dried", "5%".
  const joinsWord = "./-_".includes(next.text) && after?.glued && after.kind === "word";
  return !joinsWord && !"%°$€£".includes(next.text);
}

/** Pieces that follow one another from a token on: "tomorrow, at 9am UTC". */
export function runAt(tokens: Token[], from: number, first = pieceAt(tokens, from)): Piece[] {
  const run: Piece[] = [];

  for (let piece = first; piece && run.length < LONGEST_RUN; piece = nextPiece(tokens, piece)) {
    run.push(piece);
  }

  return run;
}

function nextPiece(tokens: Token[], previous: Piece): Piece | undefined {
  const direct = pieceAt(tokens, previous.to);
  if (direct) return direct;

  const cursor = new Cursor(tokens, previous.to);
  const filler = cursor.accept(BETWEEN_PIECES);
  const piece = filler ? pieceAt(tokens, cursor.position) : undefined;
  if (!piece) return undefined;

  // "October 14 for 8am" is one time, but "at 5pm for Friday" and "tomorrow for 2" are not.
  const needsClock = filler === "for" || filler === "by";
  const isClock = hasAny(piece.parts, "clocks", "periods") && !piece.parts.faint;
  if (needsClock && !(isClock && merge(previous.parts, piece.parts))) return undefined;
  if (filler === "the" || filler === ", and") {
    if (!hasAny(piece.parts, "nag", "until", "except")) return undefined;
  }

  return { ...piece, from: previous.to };
}
