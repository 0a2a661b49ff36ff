const CODES = new Set(Intl.supportedValuesOf("currency"));

/** Codes that are also words, and so count only in capitals. */
const WORDS = "ALL BAM BOB COP CUP DEM ESP GEL MAD MOP PEN RUB SIT SOS TOP TRY".split(" ");

const DOLLARS = "USD CAD AUD NZD SGD HKD MXN TWD ARS CLP COP".split(" ");

/** Each sign or name, with the currencies that it may mean. */
const SIGNS = new Map(
  Object.entries({
    "€ euro euros": ["EUR"],
    "£ pound pounds quid": ["GBP"],
    "$ dollar dollars buck bucks": DOLLARS,
    us$: ["USD"],
    "c$ ca$": ["CAD"],
    "a$ au$": ["AUD"],
    nz$: ["NZD"],
    s$: ["SGD"],
    hk$: ["HKD"],
    mx$: ["MXN"],
    "r$ reais": ["BRL"],
    "¥": ["JPY", "CNY"],
    "jp¥ yen 円": ["JPY"],
    "cn¥ yuan rmb 元": ["CNY"],
    "₹": ["INR"],
    "rs rupee rupees": ["INR", "PKR", "LKR", "NPR"],
    "kr kronor kroner": ["SEK", "NOK", "DKK", "ISK"],
    "peso pesos": ["MXN", "PHP", "ARS", "CLP", "COP"],
    "franc francs": ["CHF"],
    "zł zloty": ["PLN"],
    kč: ["CZK"],
    "₽ rubles roubles": ["RUB"],
    "₴": ["UAH"],
    "₺ lira": ["TRY"],
    "₩": ["KRW"],
    "₪ shekels": ["ILS"],
    "₦ naira": ["NGN"],
    "₱": ["PHP"],
    "₫": ["VND"],
    "฿ baht": ["THB"],
  }).flatMap(([signs, codes]) => signs.split(" ").map((sign) => [sign, codes] as const)),
);

/** What a sign, name or code may mean. Empty when it is no currency. */
export function currenciesFor(word: string): string[] {
  const code = word.toUpperCase();
  if (CODES.has(code) && (word === code || !WORDS.includes(code))) return [code];

  return SIGNS.get(word.toLowerCase()) ?? [];
}

/** The currencies that an answer such as "in euros" or "chf" may mean. */
export function currencyIn(text: string): string[] {
  return currenciesFor(text.replace(/^in |[.!]$/gi, "").toUpperCase());
}
