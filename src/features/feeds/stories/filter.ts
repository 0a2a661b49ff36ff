import { folded } from "../../../base/text/words.ts";
import type { Candidate } from "../../../engine/plugins/haul.ts";
import type { Sieve } from "../../../engine/plugins/sieve.ts";
import { PLURAL_ENDING } from "../../../language/index.ts";

// Scripts written without spaces have no edges to their words.
const LETTER = "(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Hangul}])[\\p{L}\\p{N}]";
const HAS_EDGES = new RegExp(`^${LETTER}`, "u");

/** Whole words, so that "Rust" is not found in "trust". */
function mentions(text: string, word: string): boolean {
  const wanted = folded(word);
  if (!HAS_EDGES.test(wanted)) return text.includes(wanted);

  return new RegExp(
    `(?<!${LETTER})${wanted.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")}${PLURAL_ENDING}(?!${LETTER})`,
    "u",
  ).test(text);
}

export function passesWords(
  { title, text = "" }: Candidate,
  { include = [], exclude = [] }: Pick<Sieve, "include" | "exclude">,
): boolean {
  if (include.length + exclude.length === 0) return true;

  const all = folded(`${title} ${text}`);
  return (
    (include.length === 0 || include.some((word) => mentions(all, word))) &&
    !exclude.some((word) => mentions(all, word))
  );
}
