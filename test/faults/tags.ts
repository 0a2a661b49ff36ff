const CONSONANTS = "bcdfghjklmnpqrstvwxz";

/** A word of its own for each number, with no vowel or digit that could be read as a time. */
export function tagFor(prefix, number) {
  const digits = [...number.toString(20).padStart(4, "0")];

  return prefix + digits.map((digit) => CONSONANTS[Number.parseInt(digit, 20)]).join("");
}
