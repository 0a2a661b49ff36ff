const BULLET = /^\s*(?:[-*•–]|\d+[.)])\s+/;
const PUNCTUATION = /[,;\n，、；]/;

// A comma may be part of an address, so it parts two only between one site's name and another.
const FILE_ENDING = "html?|php|aspx?|jsp|xml|rss|atom|json|pdf|txt|jpe?g|png";
const SITE = `(?:[\\p{L}\\d-]+\\.)+(?!(?:${FILE_ENDING})\\b)\\p{L}{2,}(?:[/:?,;]|$)`;
const BETWEEN_ADDRESSES = new RegExp(`[,;](?=https?://)|[,;](?=@|${SITE})(?<!\\?.*)(?<=[.@].*)`, "iu");

/** Words or phrases, with commas between or one a line. */
export function typedWords(text: string): string[] {
  return text
    .split("\n")
    .flatMap((line) => line.replace(BULLET, "").split(PUNCTUATION))
    .flatMap((part) => part.split(/\s(?:and\s|&\s|(?=#))/i))
    .map((item) => item.trim())
    .filter(Boolean);
}

/** A tag has no spaces, so spaces part tags, unless the person parted them in another way: "deep work, music". */
export function typedTags(text: string): string[] {
  const items = typedWords(text.replace(/\.\s*$/, "")).flatMap((item) => item.split(/(?<=\S)(?=#\S)/));
  const tags = PUNCTUATION.test(text.trim()) ? items : items.flatMap((item) => item.split(/\s+/));

  return [...new Set(tags)];
}

/** The parts of a typed list of addresses, without bullets, quotation marks or "and". They are not checked. */
export function addressesIn(text: string): string[] {
  return text
    .split("\n")
    .flatMap((line) => line.replace(BULLET, "").split(/\s+/))
    .map((word) => word.replace(/^["'“‘,;]+|["'”’,;.]{1,8}$/g, ""))
    .filter((word) => word !== "" && !/^(and|&)$/i.test(word))
    .flatMap((word) => word.split(BETWEEN_ADDRESSES));
}

export const isLikeAddress = (part: string): boolean => /^@\w|\S[.:]\S/.test(part);

/** The parts of such a list that are neither addresses nor politeness. */
export function wordsAmong(parts: string[]): string {
  return parts.filter((part) => !isLikeAddress(part) && !/^please$/i.test(part)).join(" ");
}
