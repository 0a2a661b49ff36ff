import { digitsOf } from "../../base/currencies.ts";
import { UserError } from "../../base/errors.ts";

// Groups of two come before the last three in India: 1,20,000.
const GROUPED = /^([1-9]\d{0,2}([.,'’ ])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?$/;
const PLAIN = /^(\d*)(?:[.,](\d+))?$/;

/** The decimals that typed digits may mean. Unless `isSure`, the user must pick or confirm one. */
export function readDigits(typed: string, currency: string): { decimals: string[]; isSure: boolean } {
  const grouped = GROUPED.exec(typed);
  const plain = PLAIN.exec(typed);
  const asGrouped = grouped && decimal(grouped[1], grouped[3]);
  const asPlain = plain && decimal(plain[1], plain[2]);

  if (!asGrouped || !asPlain) {
    const only = asGrouped ?? asPlain;
    if (!only) throw new UserError(`I can't read ${typed} as an amount. Write it like 1200.50.`);

    return { decimals: [only], isSure: true };
  }

  // What is left has one separator before three digits.
  const digits = digitsOf(currency);
  if (digits === 0 || (digits < 3 && typed.includes(","))) return { decimals: [asGrouped], isSure: true };

  return { decimals: digits >= 3 || typed.endsWith("0") ? [asGrouped, asPlain] : [asGrouped], isSure: false };
}

function decimal(whole: string | undefined, fraction: string | undefined): string {
  return `${whole?.replace(/\D/g, "") || "0"}${fraction ? `.${fraction}` : ""}`;
}
