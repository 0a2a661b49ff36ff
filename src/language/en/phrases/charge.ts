import { type Phrase, phrase } from "../../../base/text/t.ts";
import { tagsIn } from "../../../base/text/tags.ts";
import { oneLine } from "../../../base/text/words.ts";
import { MONTHS } from "../time/rules/words.ts";
import { isDay, leadingDay, trailingDay, YESTERDAY } from "./charge-day.ts";
import { isPlainlyMoney, type Price, type Priced, priceAt } from "./price.ts";

/** A charge in the pieces that were typed. */
export interface TypedCharge extends Price {
  merchant: string;
  day: string | undefined;
  tags: string[];
  /** How often it says that it comes. */
  period?: "week" | "month" | "quarter" | "year" | undefined;
}

const LONGEST = 500;

const VERB = /^(?:i(?:['’]ve| have)? )?(?:just )?(?:spent|paid|payed):? /i;
const BOUGHT = /^(?:i(?:['’]ve| have)? )?(?:just )?(?:bought|purchased) (?:(?:an?|the|some) )?/i;
// In lower case only, as "Publishers Weekly" is a name.
const OFTEN =
  /,? \(?(week|month|quarter|year|annual)ly\)?|(?: (?:per|every|each|a) | ?\/)(week|month|quarter|year)/g;
const CLOCK = / at \d{1,2}(?::\d\d(?: ?[ap]m)?| ?[ap]m)(?= |$)/i;
const LINK = /^(?:on|for|at|to|in|@) /i;

/** Words that would end up in the merchant's name although they mean something else. */
const UNREAD = [
  /\b(?:remind|tomorrow|tmrw?|ago|last night|(?:next|every|each|per|a) (?:day|week|weekend|month|year))\b/i,
  /^(?:h|hrs?|hours?|mins?|minutes?|seconds?|days?|weeks?|months?|years?|percent)\b/i,
  /^(?:k|cents?|hundred|thousand|grand|lakhs?|million)(?: (?:on|for|at|to) |$)/i,
  YESTERDAY,
  / (?!24\/7|7-11)\d{1,2}[/-]\d{1,2}(?:[/-]\d+)?$/,
  /(?:^| )(?:on|for|at|to|in|by)$| (?:next|coming|and)$/i,
];
const SEVERAL_DAYS = new RegExp(
  String.raw`\b(?:last|this) (?:day|week|weekend|month|year)\b|(?<= )in (?:${[...MONTHS.keys()].join("|")})$`,
  "i",
);
const SECOND_CHARGE =
  /(?:,| and| plus| then) (?:spent |paid )?\S{0,3}\d[\d.,]*\S? (?:\S+ )?(?:on|for|at) |[€£$¥₹] ?\d|\d[.,]\d\d\b|\b(?:spent|paid) \d| \d+ on /i;
/** The "12 lunch" of "coffee and 12 lunch", or the "lunch 12" of "coffee, lunch 12". */
const SECOND_NUMBER =
  /(?<=(?:[,;]| and| plus| then| [&+]) )(?:(?:spent |paid )?\d[\d.,]* [^\s,;]+(?: (?!and |plus |then )[^\s,;\d&+]+)*|.* \d+$)/gi;
/** "2 drinks" and "3 large pizzas". But not "12 lunch with friends" or "9 groceries". */
const COUNT = /^(?:1 \p{L}+|(?:[2-9]|1[0-2]) (?:\S+ ){0,2}?\p{L}+(?<![su])s\b)/iu;
const NO_COUNT = / (?:on|for|at|to|in|with|from|groceries|clothes|utilities|fees?|tips?|gas)\b/i;

/** Whether the words open with a number of things that one price paid for. */
export function isCount(words: string): boolean {
  const [count] = COUNT.exec(words) ?? [];

  return (
    count !== undefined && !NO_COUNT.test(count) && !priceAt(words.split(" "), 0)?.price.currencies.length
  );
}

/** Null unless the text is one charge and nothing else. `cued` is for /spent, which needs no verb. */
export function readCharge(text: string, cued: boolean): TypedCharge | null {
  const charge = piecesOf(text, cued);

  return charge && !SECOND_CHARGE.test(charge.merchant) && !doubtAbout(charge, text, cued) ? charge : null;
}

/** What makes the text ambiguous, if it would otherwise be a charge. */
export function whyNoCharge(text: string, cued: boolean): Phrase | null {
  const charge = piecesOf(text, cued);

  return charge && doubtAbout(charge, text, cued);
}

/** "/spent 4 coffee, 2 buns" is a list of prices, in which a number counts nothing. */
export function isPriceList(text: string, cued: boolean): boolean {
  return cued && !/ (?:on|for|at|to) /i.test(text);
}

function doubtAbout({ merchant, digits }: TypedCharge, text: string, cued: boolean): Phrase | null {
  const [days] = SEVERAL_DAYS.exec(merchant) ?? [];
  if (days)
    return phrase(
      "“{days}” is more than one day, so nothing is saved. Name the day, such as “on Friday” or “on 3 March”.",
      { days },
    );

  // In "5 on coffee and 12 buns", the second number is too large to be surely a count.
  const isCounted = (words: string): boolean =>
    isCount(words) &&
    Number.parseInt(words, 10) < Number.parseInt(digits.replace(/\D(?=\d{3})/g, ""), 10) &&
    !isPriceList(text, cued);
  const others = merchant.match(SECOND_NUMBER)?.filter((each) => !isCounted(each)) ?? [];
  const words = others.find((each) => !/\d (?:on|for|at|to) /i.test(each)) ?? others[0];
  if (!words) return null;

  return phrase(
    "“{words}” could be a second charge or part of the first, so nothing is saved. For two charges, write it like “spent 5 on coffee and 12 on lunch”. For one, leave that number out.",
    { words: oneLine(words, 60) },
  );
}

function piecesOf(text: string, cued: boolean): TypedCharge | null {
  const tidy = text.normalize("NFKC").trim();
  if (text.length > LONGEST || !/\d/.test(tidy) || /\?$|\n.*\d/s.test(tidy)) return null;

  const untagged = tidy.split(/\s+/).filter((word) => !word.startsWith("#") || tagsIn(word).length === 0);
  const whole = untagged
    .join(" ")
    .replace(/[.!]+$/, "")
    .replace(CLOCK, "")
    .replace(/(?<![a-z])(rs|kr)\.(?= |\d) ?/i, "$1 ");

  const { period, sentence } = withoutPeriod(whole);
  const leading = leadingDay(sentence);
  const outer = leading.day ? leading : trailingDay(sentence);

  const found = priceIn(outer.rest, cued, outer.day);
  if (!found) return null;

  // "spent 20 yesterday on lunch"
  const { day, rest } = outer.day ? { day: outer.day, rest: found.rest } : leadingDay(found.rest);
  const merchant = rest.replace(LINK, "").replace(/^[-–—:] |[,:]$| [-–—]$/g, "");
  if (!merchant || UNREAD.some((pattern) => pattern.test(merchant))) return null;

  return { ...found.price, merchant, day, tags: tagsIn(tidy), period };
}

/** Takes out "monthly" or "per year", but not the "monthly" of "monthly pass". */
function withoutPeriod(text: string): { period: TypedCharge["period"]; sentence: string } {
  for (const { 0: words, 1: adverb, 2: noun, index } of text.matchAll(OFTEN)) {
    const after = text.slice(index + words.length);
    const period = (adverb ?? noun)?.replace("annual", "year") as TypedCharge["period"];

    if (/^(?:$| (?:on|for|to|at) )/.test(after) || isDay(after))
      return { period, sentence: text.slice(0, index) + after };
  }

  return { period: undefined, sentence: text };
}

function priceIn(text: string, cued: boolean, day = "today"): Priced | null {
  if (BOUGHT.test(text)) {
    const thingAndPrice = text.replace(BOUGHT, "").replace(/^(.*) for (?=\D{0,4}\d)/i, "$1 ");

    return merchantFirst(thingAndPrice.split(" "), false);
  }

  const words = text.replace(VERB, "").split(" ");
  if (cued || VERB.test(text)) return priceFirst(words, cued) ?? merchantFirst(words, cued);

  // "$8 parking" needs no verb, but "$50 is too much" and "$900 rent Friday" are no charges.
  const isTerse =
    /^(?:\p{Sc}\d\S*|\d\S*\p{Sc})(?: (?:on|for|at))?(?: \S+){1,3}$/u.test(text) &&
    !/\b(?:is|was|are|due|owed?|left|from|to|off|refund|back|budget|please|instead|not|then)\b/i.test(text);

  return isTerse && /^(?:y|today|this|last|just)| ago$/i.test(day) ? priceFirst(words, cued) : null;
}

function priceFirst(words: string[], cued: boolean): Priced | null {
  const found = priceAt(words, 0);
  if (!found) return null;

  const linked = leadingDay(found.rest).rest;
  return cued || LINK.test(linked) || isPlainlyMoney(found.price) ? found : null;
}

/** "paid Netflix 15.99", and "paid Dana €20 for lunch", whose merchant is "Dana for lunch". */
function merchantFirst(words: string[], cued: boolean): Priced | null {
  for (let start = 1; start < words.length; start += 1) {
    const found = priceAt(words, start);
    if (!found || (found.rest !== "" && !LINK.test(found.rest))) continue;
    if (!cued && !isPlainlyMoney(found.price)) continue;

    const before = words.slice(0, start).join(" ");
    if (/\b(?:on|for|at|to|in|by)$/i.test(before)) return null;

    return { price: found.price, rest: `${before} ${found.rest}`.trim() };
  }

  return null;
}
