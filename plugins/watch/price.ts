// Finds the price on a page that has no structured data.

import { oneLine, type PageView, phrase, WebError } from "../../src/plugin-api.ts";
import { type Amount, amountsIn, type Hints } from "./numbers.ts";

/** The page loaded, without what is watched. */
export class Missing extends WebError {}

export const LONGEST_NUMBER_TEXT = 5000;
const MOST_SHOWN = 5;

// What shops write beside the price: a former one, a saving, postage or an instalment.
const SUM = String.raw`\d[\d.,]{0,12}`;
const POSTAGE = "shipping|delivery|postage|versand(?:kosten)?";
const ASIDES = new RegExp(
  [
    String.raw`${SUM} ?(?:€|EUR)? ?(?:${POSTAGE}|off|rabatt|gespart|/ ?mo(?:nth|nat)?|mtl)\b(?! (?:incl|inkl|calc|free|frei))`,
    String.raw`\b(?:was|list price|original price was|compare at|[rm]s?rp|save|uvp|statt|vorher|preis war|sparen|zzgl|raten|payments of|orders over|${POSTAGE})\b[^\d\n]{0,10}${SUM}`,
  ].join("|"),
  "giu",
);

export const chargedIn = (text: string, hints: Hints): Amount[] =>
  amountsIn(text.slice(0, LONGEST_NUMBER_TEXT).normalize("NFKC").replace(ASIDES, " "), hints);

/** The one sum in what the page's markup calls its price. */
export function markedPrice({ price }: PageView, hints: Hints): Amount | undefined {
  const [only, other] = chargedIn(price, hints);

  return only?.isMoney && !other ? only : undefined;
}

/** With no markup either, a page must have one price, or be little else than its number. */
export function onlyAmount({ main, title }: PageView, hints: Hints): Amount {
  const amounts = chargedIn(main, hints);
  const [only, other] = main.length > LONGEST_NUMBER_TEXT ? [] : amounts;
  if (only && !other && (only.isMoney || main.length < only.written.length + 20)) return only;

  const listed = (all: string[]): string => oneLine(all.slice(0, MOST_SHOWN).join(" / "), 150);
  const fields = title === null ? (main.match(/^[\w.]{1,60}: -?[\d.]+$/gm) ?? []) : [];
  const path = fields[0]?.split(":")[0];

  if (path) {
    throw new Missing(
      phrase("I cannot tell which number you mean: {seen}. Reply with its name, as in “json path {path}”.", {
        seen: listed(fields),
        path,
      }),
    );
  }

  throw new Missing(
    only?.isMoney
      ? phrase(
          "I cannot tell which is the price: {seen}. Reply “tell me when it changes”, or name its place in the page's code, as in “selector .price”.",
          { seen: listed(amounts.map(({ written }) => written)) },
        )
      : phrase(
          "I find no price on the page. Reply “tell me when it changes”, or name the number's place in the page's code, as in “selector .price”.",
        ),
  );
}
