import { digitsOf } from "../../base/currencies.ts";
import { UserError } from "../../base/errors.ts";

export interface Amount {
  /** A sum may outgrow a number. */
  minorUnits: number | bigint;
  currency: string;
}

const MOST_DIGITS = 15;

export function decimalOf({ minorUnits, currency }: Amount): string {
  const digits = digitsOf(currency);
  const all = String(minorUnits).padStart(digits + 1, "0");

  return digits === 0 ? all : `${all.slice(0, -digits)}.${all.slice(-digits)}`;
}

/** British English names every dollar: US$, CA$, A$. */
export function formatAmount(amount: Amount): string {
  const { currency } = amount;
  const minimumFractionDigits = digitsOf(currency);

  return new Intl.NumberFormat("en-GB", { style: "currency", currency, minimumFractionDigits })
    .format(decimalOf(amount) as `${number}`)
    .replaceAll("\u00a0", " ");
}

/** Refuses what it would have to round. */
export function minorUnitsOf(decimal: string, currency: string): number {
  const [, whole, fraction = ""] = /^(\d{1,30})(?:\.(\d{1,30}))?$/.exec(decimal) ?? [];
  if (whole === undefined) throw new UserError("Write the amount as a positive number, such as 15.99.");

  const digits = digitsOf(currency);
  if (/[1-9]/.test(fraction.slice(digits))) {
    const has = digits === 0 ? "no decimals" : `${digits} decimals`;
    throw new UserError(`${currency} has ${has}, so ${decimal} can't be right. Check the amount.`);
  }

  const units = `${whole}${fraction.slice(0, digits).padEnd(digits, "0")}`.replace(/^0+/, "");
  if (units === "") throw new UserError("The amount must be more than zero.");
  if (units.length > MOST_DIGITS) throw new UserError("That amount is too large. Check its digits.");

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
