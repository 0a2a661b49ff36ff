import { tagsIn } from "../../../base/text/tags.ts";
import { DAY_WORDS, MONTH, YESTERDAY } from "./charge-day.ts";
import { currenciesFor } from "./currencies.ts";

/** A charge in the pieces that were typed. */
export interface TypedCharge {
  digits: string;
  /** What its sign or code may mean. Empty when it has none. */
  currencies: string[];
  merchant: string;
  day: string | undefined;
  tags: string[];
  /** How often it says that it comes. */
  period?: "week" | "month" | "quarter" | "year" | undefined;
}

type Price = Pick<TypedCharge, "digits" | "currencies">;

const LONGEST = 500;
const LONGEST_PRICE = 5;

const VERB = /^(?:i(?:['’]ve| have)? )?(?:just )?(?:spent|paid|payed):? /i;
const BOUGHT = /^(?:i(?:['’]ve| have)? )?(?:just )?(?:bought|purchased) (?:(?:an?|the|some) )?/i;
// In lower case only, as "Publishers Weekly" is a name.
const OFTEN = new RegExp(
  String.raw`(?:,? \(?(week|month|quarter|year|annual)ly\)?|(?: (?:per|every|each|a) | ?/)(week|month|quarter|year))(?=$| (?:on|for|to|at) | (?:${DAY_WORDS})$)`,
);
const THOUSANDS = /(?<![\d.,])(\d+)(?:[.,](\d{1,2}))?k\b/i;
const LEADING_DAY = new RegExp(`^(${DAY_WORDS}),? `, "i");
const TRAILING_DAY = new RegExp(`,? (${DAY_WORDS})$`, "i");
const CLOCK = / at \d{1,2}(?::\d\d(?: ?[ap]m)?| ?[ap]m)(?= |$)/i;
const PRICE = /^(\D{1,4}?)?? ?([.,]?\d(?:[\d.,'’]*\d)?(?: \d{3})*(?:[.,]\d+)?) ?(\D{1,8})?$/;
const LINK = /^(?:on|for|at|to|in|@) /i;

/** Words that would end up in the merchant's name although they mean something else. */
const UNREAD = [
  /\b(?:remind|tomorrow|ago|(?:last|next|this|every|each|per|a) (?:day|week|weekend|month|year))\b/i,
  /^(?:h|hrs?|hours?|mins?|minutes?|seconds?|days?|weeks?|months?|years?|percent)\b/i,
  /^(?:k|cents?|hundred|thousand|grand|lakhs?|million)(?: (?:on|for|at|to) |$)/i,
  new RegExp(` in ${MONTH}$`, "i"),
  new RegExp(
    String.raw`\b(?:${YESTERDAY}|tmrw?|last night)\b| (?!24/7|7-11)\d{1,2}[/-]\d{1,2}(?:[/-]\d+)?$`,
    "i",
  ),
  /(?:^| )(?:on|for|at|to|in|by)$/i,
  /(?:,| and| plus| then) (?:spent |paid )?\S{0,3}\d[\d.,]*\S? (?:\S+ )?(?:on|for|at) |[€£$¥₹] ?\d|\d[.,]\d\d\b/i,
  /\b(?:spent|paid) \d| \d+ on /i,
  // A second amount, or perhaps a count: "coffee and 12 lunch", "coffee, lunch 12".
  /(?:[,;]| and| plus| then| [&+]) (?:(?:spent |paid )?\d[\d.,]* \S|.* \d+$)/i,
];

/** Null unless the text is one charge and nothing else. `cued` is for /spent, which needs no verb. */
export function readCharge(text: string, cued: boolean): TypedCharge | null {
  const tidy = text.normalize("NFKC").trim();
  if (text.length > LONGEST || /\?$|\n.*\d/s.test(tidy)) return null;

  const untagged = tidy.split(/\s+/).filter((word) => !word.startsWith("#") || tagsIn(word).length === 0);
  const whole = untagged
    .join(" ")
    .replace(/[.!]+$/, "")
    .replace(CLOCK, "")
    .replace(/(?<![a-z])(rs|kr)\.(?= |\d) ?/i, "$1 ");

  const often = OFTEN.exec(whole);
  const period = (often?.[1] ?? often?.[2])?.replace("annual", "year") as TypedCharge["period"];
  const sentence = whole.replace(OFTEN, "");

  // "USA Today" is a name.
  const dated = LEADING_DAY.exec(sentence) ?? (/ Today$/.test(sentence) ? null : TRAILING_DAY.exec(sentence));
  const undated = dated
    ? sentence.slice(0, dated.index) + sentence.slice(dated.index + dated[0].length)
    : sentence;

  const found = priceIn(undated, cued, dated?.[1]);
  if (!found) return null;

  // "spent 20 yesterday on lunch"
  const inner = dated ? null : LEADING_DAY.exec(found.rest);
  const merchant = found.rest
    .slice(inner?.[0].length)
    .replace(LINK, "")
    .replace(/^[-–—:] |[,:]$| [-–—]$/g, "");
  if (!merchant || UNREAD.some((pattern) => pattern.test(merchant))) return null;

  return { ...found.price, merchant, day: (dated ?? inner)?.[1], tags: tagsIn(tidy), period };
}

function priceIn(text: string, cued: boolean, day = "today"): { price: Price; rest: string } | null {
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

function priceFirst(words: string[], cued: boolean): { price: Price; rest: string } | null {
  const found = priceAt(words, 0);
  if (!found) return null;

  const linked = found.rest.replace(LEADING_DAY, "");
  return cued || LINK.test(linked) || isPlainlyMoney(found.price) ? found : null;
}

/** "paid Netflix 15.99", and "paid Dana €20 for lunch", whose merchant is "Dana for lunch". */
function merchantFirst(words: string[], cued: boolean): { price: Price; rest: string } | null {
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

/** The longest price that begins at this word. */
function priceAt(words: string[], start: number): { price: Price; rest: string } | null {
  for (let end = Math.min(words.length, start + LONGEST_PRICE); end > start; end -= 1) {
    const spelt = words
      .slice(start, end)
      .join(" ")
      .replace(THOUSANDS, (_, whole: string, part = "") => String(Number(whole + part.padEnd(3, "0"))));
    const [, before, digits, after] = PRICE.exec(spelt) ?? [];
    if (!digits) continue;

    const signs = [before, after].flatMap((sign) => (sign ? [currenciesFor(sign.trim())] : []));
    const currencies = (signs[0] ?? []).filter((code) => signs.every((codes) => codes.includes(code)));

    if (signs.length === 0 || currencies.length > 0) {
      return { price: { digits, currencies }, rest: words.slice(end).join(" ") };
    }
  }

  return null;
}

/** Tells "paid Dana 20.00" from "paid invoice 1042". */
function isPlainlyMoney({ digits, currencies }: Price): boolean {
  return currencies.length > 0 || /[.,]\d\d$/.test(digits);
}
