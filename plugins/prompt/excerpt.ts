const PIECE = /[^\n]{1,400}(?=\s|$)|[^\n]{1,400}/gu;
const GAP = "[…]";

const wordsIn = (text: string): Set<string> =>
  new Set(text.toLowerCase().match(/\p{sc=Han}|[\p{L}\p{N}]+/gu));

/** As much of a text as fits: the lines that have the rarest of the words, with those around them, and then its start. */
export function excerpt(text: string, about: string, bytes: number): { text: string; isWhole: boolean } {
  if (Buffer.byteLength(text) <= bytes) return { text, isWhole: true };

  const pieces = text.match(PIECE) ?? [];
  const wanted = wordsIn(about);
  const shared = pieces.map((piece) => [...wordsIn(piece)].filter((word) => wanted.has(word)));

  const counts = new Map<string, number>();
  for (const word of shared.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);

  // A word that most lines have tells none apart.
  const own = shared.map((words) =>
    words.reduce((sum, word) => sum + Math.max(0, 1 / (counts.get(word) ?? 1) - 0.02), 0),
  );
  const score = (at: number): number =>
    Math.max(own[at] ?? 0, (own[at - 1] ?? 0) / 2, (own[at - 2] ?? 0) / 3, (own[at + 1] ?? 0) / 3);

  const kept = new Set<number>();
  let room = bytes;

  for (const at of [...pieces.keys()].sort((one, other) => score(other) - score(one))) {
    room -= Buffer.byteLength(pieces[at] ?? "") + 4;
    if (room < 0) break;

    kept.add(at);
  }

  const shown = pieces.flatMap((piece, at) =>
    kept.has(at) ? piece : at === 0 || kept.has(at - 1) ? GAP : [],
  );

  return { text: shown.join("\n"), isWhole: false };
}
