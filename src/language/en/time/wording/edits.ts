import type { Piece } from "../../../time/scan.ts";
import type { Token } from "../../../time/tokens.ts";
import { pieceAt } from "../scan.ts";

// A token's `text` is what the rules read and its `raw` is what a title shows, so an edit never alters a title.

/** Two ways to read the same text. */
export interface Wordings {
  question: string;
  options: Token[][];
}

/** Hides words from the rules, as quotes would. */
export function asTitle(tokens: Token[], from: number, to: number): Token[] {
  return tokens.map((token, at) =>
    at >= from && at < to ? { ...token, kind: "literal", text: `"${token.text}"` } : token,
  );
}

/** Adds a word that was meant but not typed. */
export function withWord(tokens: Token[], at: number, text: string): Token[] {
  const end = tokens[at - 1]?.end ?? 0;

  return tokens.toSpliced(at, 0, { kind: "word", text, raw: "", start: end, end, glued: false });
}

/** Reads some tokens as one other word or number. */
export function readAs(tokens: Token[], from: number, to: number, text: string): Token[] {
  const [first, last] = [tokens[from], tokens[to - 1]];
  if (!first || !last) return tokens;

  const kind = /^\d/.test(text) ? "number" : "word";
  const raw = tokens.slice(from, to).reduce((typed, token) => typed + token.raw, "");

  return tokens.toSpliced(from, to - from, { ...first, kind, text, raw, end: last.end });
}

/** What the rules read anywhere in the text, from left to right, apart from faint pieces. */
export function firmPieces(tokens: Token[]): Piece[] {
  const pieces: Piece[] = [];

  for (let at = 0; at < tokens.length; ) {
    const piece = pieceAt(tokens, at);

    if (piece && !piece.parts.faint) pieces.push(piece);
    at = piece?.to ?? at + 1;
  }

  return pieces;
}
