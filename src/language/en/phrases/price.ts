import { currenciesFor } from "./currencies.ts";

export interface Price {
  digits: string;
  /** What its sign or code may mean. Empty when it has none. */
  currencies: string[];
}

/** A price, and the words beside it. */
export type Priced = { price: Price; rest: string };

const LONGEST_PRICE = 5;
const THOUSANDS = /(?<![\d.,])(\d+)(?:[.,](\d{1,2}))?k\b/i;
const PRICE = /^(\D{1,4}?)?? ?([.,]?\d(?:[\d.,'’]*\d)?(?: \d{3})*(?:[.,]\d+)?) ?(\D{1,8})?$/;

/** The longest price that begins at this word. */
export function priceAt(words: string[], start: number): Priced | null {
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
export function isPlainlyMoney({ digits, currencies }: Price): boolean {
  return currencies.length > 0 || /[.,]\d\d$/.test(digits);
}
