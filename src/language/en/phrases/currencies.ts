import { table } from "../time/rules/words.ts";

const CODES = new Set(Intl.supportedValuesOf("currency"));

/** Codes that are also words, and so count only in capitals. */
const WORDS = "ALL BAM BOB COP CUP DEM ESP GEL MAD MOP PEN RUB SIT SOS TOP TRY".split(" ");

const DOLLARS = "USD CAD AUD NZD SGD HKD MXN TWD ARS CLP COP".split(" ");

/** Names, and the signs that `Intl` lacks or gives to one currency alone although several share them. */
const NAMES = table([
  ["euro|euros", ["EUR"]],
  ["pound|pounds|quid", ["GBP"]],
  ["$|dollar|dollars|buck|bucks", DOLLARS],
  ["c$", ["CAD"]],
  ["au$", ["AUD"]],
  ["s$", ["SGD"]],
  ["reais", ["BRL"]],
  ["¥", ["JPY", "CNY"]],
  ["yen|円", ["JPY"]],
  ["yuan|rmb|元", ["CNY"]],
  ["rs|rupee|rupees", ["INR", "PKR", "LKR", "NPR"]],
  ["kr|kronor|kroner", ["SEK", "NOK", "DKK", "ISK"]],
  ["peso|pesos", ["MXN", "PHP", "ARS", "CLP", "COP"]],
  ["franc|francs", ["CHF"]],
  ["zł|zloty", ["PLN"]],
  ["kč", ["CZK"]],
  ["rubles|roubles", ["RUB"]],
  ["lira", ["TRY"]],
  ["shekels", ["ILS"]],
  ["naira", ["NGN"]],
  ["baht", ["THB"]],
]);

let signs: Map<string, string[]> | undefined;

/** "€", "ca$" and "₹". A full sign comes last and so wins over a narrow one, which many currencies may share. */
function knownSigns(): Map<string, string[]> {
  const pairs = (["narrowSymbol", "symbol"] as const).flatMap((currencyDisplay) =>
    [...CODES].map((currency): [string, string[]] => {
      const format = new Intl.NumberFormat("en-GB", { style: "currency", currency, currencyDisplay });

      return [format.formatToParts(1)[0]?.value.toLowerCase() ?? "", [currency]];
    }),
  );

  return new Map(pairs);
}

/** What a sign, name or code may mean. Empty when it is no currency. */
export function currenciesFor(word: string): string[] {
  const code = word.toUpperCase();
  if (CODES.has(code) && (word === code || !WORDS.includes(code))) return [code];

  const named = NAMES.get(word.toLowerCase());
  if (named || !/\p{Sc}/u.test(word)) return named ?? [];

  signs ??= knownSigns();
  return signs.get(word.toLowerCase()) ?? [];
}

/** The currencies that an answer such as "in euros" or "chf" may mean. */
export function currencyIn(text: string): string[] {
  return currenciesFor(text.replace(/^in |[.!]$/gi, "").toUpperCase());
}
