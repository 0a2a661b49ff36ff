// What one check sees on a page, and whether the watch's condition holds there.

import { clip, oneLine, type PageView, phrase, WebError, type Wording } from "../../src/plugin-api.ts";
import type { WatchConfig } from "./config.ts";
import { type Amount, amountsIn, type Hints } from "./numbers.ts";
import type { Product } from "./product.ts";

export type Sight =
  | { holds: boolean; says: Wording; value?: number | undefined }
  /** For a watch with no condition. */
  | { text: string };

/** The condition may hold, so the user is told of this at once. */
export class Unclear extends WebError {}

/** The page loaded, without what is watched. */
export class Missing extends WebError {}

/** Stands for the product's price, where the page has no such element. */
const PRICE = "price";
/** A list of phrases that has this one is decided by the page's structured data, if that gives the stock. */
const OUT_OF_STOCK = "out of stock";
// Escaped as JSON, this still fits in a job's state.
const LONGEST_TEXT = 90_000;
const LONGEST_NUMBER_TEXT = 5000;

export function sightOf(
  config: WatchConfig,
  view: PageView,
  product: Product | undefined,
  hints: Hints,
): Sight {
  const { selector, below, above, contains, lacks } = config;
  const price = product?.price;
  const meansPrice = selector === PRICE && view.selected.length === 0;
  const selected = meansPrice ? [(price ?? onlyAmount(view, hints)).written] : view.selected;

  if (selector && selected.length === 0)
    throw new Missing(phrase("The page has no text at “{selector}”.", { selector }));

  const limit = below ?? above;
  if (limit !== undefined) {
    const amounts =
      selector && !meansPrice ? selectedAmounts(selected, hints) : [price ?? onlyAmount(view, hints)];

    return compared(amounts, limit, below !== undefined);
  }

  const wanted = contains ?? lacks;
  const text = selector ? selected.join("\n") : wanted ? view.text : view.main;
  const choices = wanted?.split(" | ") ?? [];
  const isInStock =
    !selector && choices.length > 1 && choices.includes(OUT_OF_STOCK) ? product?.isInStock : undefined;

  if (isInStock !== undefined) {
    const says = isInStock ? phrase("It is in stock.") : phrase("It is out of stock.");

    return { holds: isInStock === (lacks !== undefined), says };
  }

  // A shop may draw its price with a script, which leaves it only in the structured data.
  const isPriceUnseen = !selector && !wanted && price && !isShownIn(text, price, hints);
  const whole = isPriceUnseen ? `${price.written}\n${text}` : text;
  if (!/[^\s\p{P}]/u.test(whole) && !selector)
    throw new WebError(phrase("The page is empty, and may need a browser or a sign-in."));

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

  const amounts = amountsIn(first.slice(0, LONGEST_NUMBER_TEXT), hints);
  if (amounts.length === 0)
    throw new Missing(phrase("There is no number in “{text}”.", { text: oneLine(first, 60) }));

  return amounts;
}

/** With no structured data, a page must have one price, or be little else than its number. */
function onlyAmount({ main }: PageView, hints: Hints): Amount {
  const [only, other] = main.length > LONGEST_NUMBER_TEXT ? [] : amountsIn(main, hints);
  if (only && !other && (only.isMoney || main.length < only.written.length + 20)) return only;

  throw new Missing(phrase("I cannot tell which number on the page is the price. Give me its selector."));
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

function searched(text: string, choices: string[], isAwaitedToGo: boolean): Sight {
  const page = comparable(text);
  const found = choices.find((choice) => patternOf(comparable(choice)).test(page));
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
