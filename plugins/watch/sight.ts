// What one check sees on a page, and whether the watch's condition holds there.

import { clip, oneLine, type PageView, phrase, WebError, type Wording } from "../../src/plugin-api.ts";
import type { WatchConfig } from "./config.ts";
import { type Amount, amountsIn, type Hints } from "./numbers.ts";
import { chargedIn, LONGEST_NUMBER_TEXT, Missing, markedPrice, onlyAmount } from "./price.ts";
import type { Product } from "./product.ts";

export type Sight =
  | { holds: boolean; says: Wording; value?: number | undefined }
  /** For a watch with no condition. */
  | { text: string };

/** The condition may hold, so the user is told of this at once. */
export class Unclear extends WebError {}

/** Stands for the product's price, where the page has no such element. */
export const PRICE = "price";
// A shop writes in its own language, whatever that of the chat.
const SOLD_OUT = (
  "out of stock|sold out|currently unavailable|temporarily unavailable|no longer available|not in stock|ausverkauft|vergriffen|nicht vorrätig|nicht auf lager|" +
  "nicht verfügbar|nicht lieferbar|nicht mehr verfügbar|épuisé|rupture de stock|indisponible|agotado|sin stock|esaurito|" +
  "non disponibile|esgotado|uitverkocht|niet op voorraad"
).split("|");
// Escaped as JSON, this still fits in a job's state.
const LONGEST_TEXT = 90_000;

export function sightOf(
  config: WatchConfig,
  view: PageView,
  product: Product | undefined,
  hints: Hints,
): Sight {
  const { selector, below, above, dropsBy, stock, contains, lacks } = config;
  const price = product?.price;
  const anyPrice = (): Amount => price ?? markedPrice(view, hints) ?? onlyAmount(view, hints);
  const meansPrice = selector === PRICE && view.selected.length === 0;
  const selected = meansPrice ? [anyPrice().written] : view.selected;

  if (selector && selected.length === 0)
    throw new Missing(phrase("The page has no text at “{selector}”.", { selector }));

  const limit = below ?? above;
  const amounts = (): Amount[] => (selector && !meansPrice ? selectedAmounts(selected, hints) : [anyPrice()]);
  if (limit !== undefined) return compared(amounts(), limit, below !== undefined);
  if (dropsBy !== undefined) return dropped(amounts(), dropsBy, hints.near);

  const wanted = contains ?? lacks;
  const text = selector ? selected.join("\n") : wanted || stock ? view.text : view.main;
  const choices = wanted?.split(" | ") ?? [];
  const isInStock = stock && !selector ? product?.isInStock : undefined;

  if (isInStock !== undefined) {
    const says = isInStock ? phrase("It is in stock.") : phrase("It is out of stock.");

    return { holds: isInStock === (stock === "in"), says };
  }

  // A shop may draw its price with a script, which leaves it only in the structured data.
  const isPriceUnseen = !selector && !wanted && !stock && price && !isShownIn(text, price, hints);
  const whole = isPriceUnseen ? `${price.written}\n${text}` : text;
  if (!/[^\s\p{P}]/u.test(whole) && !selector)
    throw new WebError(phrase("The page is empty, and may need a browser or a sign-in."));

  if (stock) {
    const words = foundIn(whole, SOLD_OUT);
    const says = words
      ? phrase("It says “{words}”.", { words })
      : phrase("Nothing on the page says that it is sold out.");

    return { holds: !words === (stock === "in"), says };
  }

  return wanted ? searched(whole, choices, lacks !== undefined) : { text: tidied(whole) };
}

function tidied(text: string): string {
  const lines = text.split("\n").map((line) => line.replace(/\s+/g, " ").trim());

  return clip(lines.filter(Boolean).join("\n"), LONGEST_TEXT);
}

function isShownIn(text: string, price: Amount, hints: Hints): boolean {
  const amounts = amountsIn(text.slice(0, LONGEST_NUMBER_TEXT), hints);

  return amounts.some(({ values }) => values.some((value) => price.values.includes(value)));
}

function selectedAmounts([first = ""]: (string | number)[], hints: Hints): Amount[] {
  if (typeof first === "number") return [{ written: String(first), values: [first], isMoney: false }];

  const all = amountsIn(first.slice(0, LONGEST_NUMBER_TEXT), hints);
  const [charged, other] = all.length > 1 ? chargedIn(first, hints) : [];
  const amounts = charged && !other && charged.isMoney === all[0]?.isMoney ? [charged] : all;
  if (amounts.length === 0)
    throw new Missing(phrase("There is no number in “{text}”.", { text: oneLine(first, 60) }));

  return amounts;
}

/** Measured from the first look or the last drop that was told. With no percentage, from the last check. */
function dropped([amount, another]: Amount[], percent: number, from: number | undefined): Sight {
  const [value, other] = amount?.values ?? [];
  if (!amount || value === undefined || other !== undefined || another)
    throw new Unclear(phrase("I cannot read one price there. Have a look yourself."));

  const seen = amount.written;
  const holds = from !== undefined && value < from && (from - value) * 100 >= from * percent - 1e-6;
  const says = holds
    ? phrase("It is {seen}, down from {from, number}.", { seen, from })
    : phrase("It is {seen}.", { seen });

  return { holds, says, value: holds || percent === 0 ? value : (from ?? value) };
}

function compared(amounts: Amount[], limit: number, isBelow: boolean): Sight {
  const values = amounts.flatMap((amount) => amount.values);
  const [holds = false, otherwise] = new Set(
    values.map((value) => (isBelow ? value < limit : value > limit)),
  );
  const seen = oneLine(amounts.map(({ written }) => written).join(" / "), 80);

  if (otherwise !== undefined) {
    throw new Unclear(
      amounts.length > 1
        ? phrase("I see several numbers there: {seen}. Give me a selector for just one.", { seen })
        : phrase("I see {seen}, which may be {small, number} or {large, number}. Have a look yourself.", {
            seen,
            small: values[0] ?? 0,
            large: values[1] ?? 0,
          }),
    );
  }

  const says = phrase(
    "It is {seen}, which is {holds, select, true {} other {not }}{isBelow, select, true {below} other {above}} {limit}.",
    { seen, holds, isBelow, limit: String(limit) },
  );
  return { holds, says, value: values.length === 1 ? values[0] : undefined };
}

function foundIn(text: string, choices: string[]): string | undefined {
  const page = comparable(text);

  return choices.find((choice) => patternOf(comparable(choice)).test(page));
}

function searched(text: string, choices: string[], isAwaitedToGo: boolean): Sight {
  const found = foundIn(text, choices);
  const says = found
    ? phrase("It says “{words}”.", { words: found })
    : phrase("It does not say “{words}”.", { words: choices.join(" / ") });

  return { holds: (found === undefined) === isAwaitedToGo, says };
}

function comparable(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[\s\p{Pd}]+/gu, " ");
}

/** "Unavailable" does not say "available", nor "10 left" "0 left". An ending may follow a word. */
function patternOf(words: string): RegExp {
  const spaced = "[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\d]";
  const start = new RegExp(`^${spaced}`, "u").test(words) ? `(?<!${spaced})` : "";

  return new RegExp(
    `${start}${words.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}${/\d$/.test(words) ? "(?!\\d)" : ""}`,
    "u",
  );
}
