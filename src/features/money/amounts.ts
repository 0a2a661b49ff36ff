import { UserError } from "../../base/errors.ts";
import { language, phrase } from "../../base/text/t.ts";
import { digitsOf } from "./currencies.ts";

export interface Amount {
  /** A bigint for sums, which may be too large for a number. */
  minorUnits: number | bigint;
  currency: string;
}

const MOST_DIGITS = 15;

// Groups of two come before the last three in India: 1,20,000.
const GROUPED = /^([1-9]\d{0,2}([.,'’ ])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?$/;
const PLAIN = /^(\d*)(?:[.,](\d+))?$/;

export function decimalOf({ minorUnits, currency }: Amount): string {
  const digits = digitsOf(currency);
  const all = String(minorUnits).padStart(digits + 1, "0");

  return digits === 0 ? all : `${all.slice(0, -digits)}.${all.slice(-digits)}`;
}

/** The bot's English is British, which names every dollar: US$, CA$, A$. */
export function formatAmount(amount: Amount): string {
  const { currency } = amount;
  const minimumFractionDigits = digitsOf(currency);

  return new Intl.NumberFormat(language().tag, { style: "currency", currency, minimumFractionDigits })
    .format(decimalOf(amount) as `${number}`)
    .replaceAll("\u00a0", " ");
}

/** Refuses what it would have to round. */
export function minorUnitsOf(decimal: string, currency: string): number {
  const [, whole, fraction = ""] = /^(\d{1,30})(?:\.(\d{1,30}))?$/.exec(decimal) ?? [];
  if (whole === undefined)
    throw new UserError(phrase("Write the amount as a positive number, such as 15.99."));

  const digits = digitsOf(currency);
  if (/[1-9]/.test(fraction.slice(digits))) {
    throw new UserError(
      phrase(
        "{currency} has {digits, plural, =0 {no decimals} other {# decimals}}, so {decimal} can't be right. Check the amount.",
        { currency, digits, decimal },
      ),
    );
  }

  const units = `${whole}${fraction.slice(0, digits).padEnd(digits, "0")}`.replace(/^0+/, "");
  if (units === "") throw new UserError(phrase("The amount must be more than zero."));
  if (units.length > MOST_DIGITS) throw new UserError(phrase("That amount is too large. Check its digits."));

  return Number(units);
}

/** One sum for each currency, in the order of their codes. */
export function totalsOf(amounts: Amount[]): { minorUnits: bigint; currency: string }[] {
  const sums = new Map<string, bigint>();
  for (const { minorUnits, currency } of amounts) {
    sums.set(currency, (sums.get(currency) ?? 0n) + BigInt(minorUnits));
  }

  return [...sums.keys()].sort().map((currency) => ({ currency, minorUnits: sums.get(currency) ?? 0n }));
}

/** The decimals that typed digits may mean. Unless `isSure`, the user must pick or confirm one. */
export function readDigits(typed: string, currency: string): { decimals: string[]; isSure: boolean } {
  const grouped = GROUPED.exec(typed);
  const plain = PLAIN.exec(typed);
  const asGrouped = grouped && decimal(grouped[1], grouped[3]);
  const asPlain = plain && decimal(plain[1], plain[2]);

  if (!asGrouped || !asPlain) {
    const only = asGrouped ?? asPlain;
    if (!only)
      throw new UserError(phrase("I can't read {typed} as an amount. Write it like 1200.50.", { typed }));

    return { decimals: [only], isSure: true };
  }

  // Both fit only with one separator before three digits: "1.200" may be 1200 or 1.2.
  const digits = digitsOf(currency);
  if (digits === 0 || (digits < 3 && typed.includes(","))) return { decimals: [asGrouped], isSure: true };

  return { decimals: digits >= 3 || typed.endsWith("0") ? [asGrouped, asPlain] : [asGrouped], isSure: false };
}

function decimal(whole: string | undefined, fraction: string | undefined): string {
  return `${whole?.replace(/\D/g, "") || "0"}${fraction ? `.${fraction}` : ""}`;
}
