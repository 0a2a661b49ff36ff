// Speech takes 4096 characters and 2000 tokens. In any script, each of those is at least one byte.
const MAX_BYTES = 1900;

// What follows a full stop decides whether it ends the sentence.
const LOOKAHEAD = 100;

// A fixed locale, as kept pieces must still match after a restart with another one.
const sentences = new Intl.Segmenter("en", { granularity: "sentence" });
const words = new Intl.Segmenter("en", { granularity: "word" });
const characters = new Intl.Segmenter("en", { granularity: "grapheme" });

/** Pieces that a speech server takes, in order. Only the white space between them is dropped. */
export function splitSpeech(text: string): string[] {
  const pieces: string[] = [];

  for (let rest = text.trim(); rest; ) {
    const end = endOfPiece(rest.slice(0, MAX_BYTES + LOOKAHEAD));

    pieces.push(rest.slice(0, end).trimEnd());
    rest = rest.slice(end).trimStart();
  }

  return pieces;
}

function endOfPiece(text: string): number {
  const { read: limit } = new TextEncoder().encodeInto(text, new Uint8Array(MAX_BYTES));
  if (limit === text.length) return limit;

  const startAt = (segmenter: Intl.Segmenter, index: number): number =>
    segmenter.segment(text).containing(index)?.index ?? 0;
  const lastSpace = /^.*(?=\s)/s.exec(text.slice(0, limit + 1))?.[0].length;
  const end = startAt(sentences, limit) || lastSpace || startAt(words, limit) || limit;

  // Falls back to `limit` only if one character, with its accents, is longer than a whole piece.
  return startAt(characters, end) || limit;
}
