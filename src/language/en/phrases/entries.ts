// How the items of a list are typed, and when two are the same thing.
import { folded } from "../../../base/text/words.ts";

const BULLET = /^(?:[•☐☑✓✔✅▫◦+]\uFE0F?|[-–—](?![\d-])|\*(?= )|\d{1,3}[.)](?= ))? ?(?:\[[ xX]?\] ?)?/u;

/** Things whose name has an "and". */
const PAIRS = (
  "mac/cheese macaroni/cheese fish/chips salt/vinegar cheese/onion half/half sweet/sour hot/sour ben/jerry " +
  "head/shoulders gin/tonic cookies/cream cream/chive fruit/nut rum/raisin steak/kidney pork/beans m/m " +
  "black/white arm/hammer oil/vinegar garlic/herb tomato/basil chicken/mushroom bed/breakfast hundreds/thousands"
)
  .split(" ")
  .map((pair) => pair.replace("/", " (?:and|&) "));

// What is quoted or in brackets, a pair, "one and a half" and "1,5" are passed over whole.
const WHOLE = `"[^"]{1,200}"|“[^”]{1,200}”|\\([^)]{1,200}\\)|https?://\\S*[^\\s,;]|\\d,\\d|\\b(?:${PAIRS.join("|")})| and a half`;
const AT_COMMAS = new RegExp(`${WHOLE}|([,;，、；](?: ?(?:and|&|plus) )?)`, "gi");
const AT_AND = new RegExp(`${WHOLE}|( (?:and|&|\\+) )`, "gi");

const splitAt = (text: string, marks: RegExp): string[] =>
  text.replace(marks, (whole, mark) => (mark ? "\n" : whole)).split("\n");

/** "Oats, rice and mac and cheese", or one on each line. A line with a bullet is one item, whatever it holds. */
export function itemsIn(text: string): string[] {
  const lines = text
    .split("\n")
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean);

  const items = lines.flatMap((line) => {
    const bare = line.replace(BULLET, "");
    if (bare !== line && lines.length > 1) return [bare];

    // Only the last of a series is joined by "and": "tea, salt and pepper crisps, oats and rice".
    const parts = splitAt(bare, AT_COMMAS);
    const isSeries = lines.length === 1 || parts.length > 1;

    return isSeries ? [...parts.slice(0, -1), ...splitAt(parts.at(-1) ?? "", AT_AND)] : parts;
  });

  return items
    .map((item) => item.trim().replace(/^(?:(?:and|also|some) ){1,3}|(?<!\.\w?)\.$/gi, ""))
    .map((item) => item.replace(/^["“]([^"”]+)["”]$/, "$1").trim())
    .filter(Boolean);
}

const UNIT =
  "kg|g|l|ml|cl|lbs?|oz|kilos?|grams?|lit(?:re|er)s?|pints?|pounds?|gallons?|cups?|dozen|packs?|packets?|bags?|" +
  "box(?:es)?|bottles?|cans?|tins?|jars?|cartons?|loaf|loaves|bunch(?:es)?|rolls?|tubs?|bars?|slices?|pairs?";
const FIGURE = "[1-9]\\d{0,3}(?:[.,/]\\d{1,3})?|0[.,]\\d{1,3}";
const NUMBER = "one|two|three|four|five|six|seven|eight|nine|ten|twelve|half an?|a few|a couple";
/** The number in "4 mm screws" says which, and not how many. */
const SIZE =
  "mm|cm|m|inch|in|ft|foot|v|volt|w|watt|amp|mg|gb|tb|ply|pin|percent|years?|months?|days?|am|pm|up|x";

const AMOUNT_FIRST = new RegExp(
  `^(?:another )?(?:(?:${FIGURE})(?: ?[x×](?= \\D))?(?: more)?(?: ?(?:${UNIT}))?|(?:${NUMBER})(?: more)?(?: (?:${UNIT}))?|an? (?:${UNIT}))(?: of)? (?!(?:${SIZE})\\b)`,
);
const AMOUNT_LAST = new RegExp(
  `(?<=\\D) \\(?(?:[x×] ?\\d{1,4}|\\d{1,4} ?[x×]|(?<=\\()\\d{1,4}|(?:${FIGURE}) ?(?:${UNIT}))\\)?$`,
);

const withoutAmount = (text: string): string => text.replace(AMOUNT_FIRST, "").replace(AMOUNT_LAST, "");

/** The same for a word and its plural, though it may be no word itself. */
const stem = (word: string): string =>
  word.length < 4 ? word : word.replace(/(?<=ch|sh|x|o)es?$|(?<!s)s$/, "").replace(/ie$/, "y");

const stems = (text: string): string => text.replace(/['’]/g, "").split(" ").map(stem).join(" ");

/** Equal for "2 apples", "an apple" and "Apples x3". */
export const entryKey = (text: string): string =>
  stems(withoutAmount(folded(text)).replace(/^(?:an?|the|some|more|another) /, ""));

/** What an open item says once it is added again: "2 more" counts up, and any other amount replaces the old one. */
export function mergedEntry(old: string, added: string): string {
  const [, before, after, thing = ""] = /^(?:another (\d{1,4})|(\d{1,4}) more) (.+)$/i.exec(added) ?? [];
  const hasAmount = (text: string): boolean => withoutAmount(folded(text)) !== folded(text);
  const [, count = hasAmount(old) ? "" : "1", oldThing = old] = /^(\d{1,4}) (.+)$/.exec(old) ?? [];

  if (count && stems(folded(thing)) === stems(folded(oldThing)))
    return `${Number(count) + Number(before ?? after)} ${thing}`;

  return hasAmount(added) && folded(added) !== folded(old) ? added : old;
}

/** "The shopping list" is called "shopping". */
export const listName = (text: string): string =>
  text.replace(/^(?:the|my|our) (?=\S)/i, "").replace(/(?<=\S) list$/i, "");

export const listKey = (name: string): string => stems(listName(folded(name)));

/** The list that "the list" starts, and that "we're out of milk" adds to. */
export const USUAL_LIST = "shopping";

export const isUsualList = (name: string): boolean =>
  /^(?:shopping|grocery|grocery shopping|food shopping|supermarket)$/.test(listKey(name));

/** What the list in "take the big shopping list" may be called, longest first. "The list" gives an empty name. */
export function listNamesIn(title: string): string[] {
  const words = /((?:\S{1,40} ){1,4})list\b/i.exec(title)?.[1]?.trim().split(" ") ?? [];
  if (/^(?:the|our)$/i.test(words.at(-1) ?? "") || /^list$/i.test(title)) return [""];

  return words.map((_, at) => words.slice(at).join(" "));
}

export const isReadingList = (name: string): boolean => /^(?:reading|read later|to[- ]read)$/i.test(name);
