import { z } from "zod";

const CODES = new Set(Intl.supportedValuesOf("currency"));

// ISO 4217 gives these two digits. Intl's answer depends on its version, which must not rescale stored amounts.
const TWO_DIGITS = "AFN ALL COP HUF IDR IRR KPW LAK LBP MGA MMK PKR RSD SOS SYP YER".split(" ");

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

const BY_ZONE: [RegExp, string][] = [
  [/London|Belfast/, "GBP"],
  [/Zurich/, "CHF"],
  [/Stockholm/, "SEK"],
  [/Oslo/, "NOK"],
  [/Copenhagen/, "DKK"],
  [/Warsaw/, "PLN"],
  [/Prague/, "CZK"],
  [/Kyiv|Kiev/, "UAH"],
  [/Moscow/, "RUB"],
  [/Istanbul/, "TRY"],
  [/^Europe/, "EUR"],
  [/Toronto|Vancouver|Edmonton|Winnipeg|Halifax/, "CAD"],
  [/Mexico/, "MXN"],
  [/Sao_Paulo/, "BRL"],
  [/^Australia/, "AUD"],
  [/Auckland/, "NZD"],
  [/Tokyo/, "JPY"],
  [/Shanghai/, "CNY"],
  [/Kolkata|Calcutta/, "INR"],
  [/Singapore/, "SGD"],
  [/Dubai/, "AED"],
  [/Lagos/, "NGN"],
  [/Johannesburg/, "ZAR"],
];

export const currencySchema = z
  .string()
  .trim()
  .toUpperCase()
  .refine((code) => CODES.has(code), "Give the currency as a three-letter code, such as EUR or USD.");

export function digitsOf(currency: string): number {
  if (TWO_DIGITS.includes(currency)) return 2;

  const format = new Intl.NumberFormat("en", { style: "currency", currency });
  return format.resolvedOptions().maximumFractionDigits ?? 2;
}

/** What a sign, name or code may mean. Empty when it is no currency. */
export function currenciesFor(word: string): string[] {
  const code = word.toUpperCase();
  if (CODES.has(code) && (word === code || !WORDS.includes(code))) return [code];

  return SIGNS.get(word.toLowerCase()) ?? [];
}

/** For buttons, never for a guess. */
export function likelyCurrencies(zone: string, among?: string[]): string[] {
  const local = BY_ZONE.find(([pattern]) => pattern.test(zone))?.[1] ?? "USD";
  const first = !among || among.includes(local) ? [local] : [];

  return [...new Set([...first, ...(among ?? ["USD", "EUR", "GBP"])])].slice(0, 4);
}
