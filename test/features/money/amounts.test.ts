import fc from "fast-check";
import { expect, test } from "vitest";
import {
  decimalOf,
  formatAmount,
  minorUnitsOf,
  readDigits,
  totalsOf,
} from "../../../src/features/money/amounts.ts";
import { merchantKeyOf } from "../../../src/language/index.ts";

test.each([
  [1599, "EUR", "15.99", "€15.99"],
  [5, "USD", "0.05", "US$0.05"],
  [1200, "JPY", "1200", "JP¥1,200"],
  [1200, "KWD", "1.200", "KWD 1.200"],
  [499000, "HUF", "4990.00", "HUF 4,990.00"],
  [999999999999999999n, "GBP", "9999999999999999.99", "£9,999,999,999,999,999.99"],
])("%s %s is %s, shown as %s", (minorUnits, currency, decimal, shown) => {
  expect(decimalOf({ minorUnits, currency })).toBe(decimal);
  expect(formatAmount({ minorUnits, currency })).toBe(shown);
});

test("every amount survives being written and read, in every currency", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 10 ** 15 - 1 }),
      fc.constantFrom(...Intl.supportedValuesOf("currency")),
      (minorUnits, currency) => minorUnitsOf(decimalOf({ minorUnits, currency }), currency) === minorUnits,
    ),
    { seed: 6, numRuns: 300 },
  );
});

test.each([
  ["15.999", "EUR", "2 decimals"],
  [String(0.1 + 0.2), "EUR", "2 decimals"],
  ["100.5", "JPY", "no decimals"],
  ["0.00", "EUR", "more than zero"],
  ["-5", "EUR", "positive number"],
  ["1e21", "EUR", "positive number"],
  ["99999999999999", "EUR", "too large"],
])("%s %s is refused, not rounded", (decimal, currency, reason) => {
  expect(() => minorUnitsOf(decimal, currency)).toThrow(reason);
});

test("totals keep currencies apart", () => {
  const amounts = [
    { minorUnits: 10, currency: "USD" },
    { minorUnits: 7, currency: "EUR" },
    { minorUnits: 20, currency: "USD" },
  ];

  expect(totalsOf(amounts).map(formatAmount)).toEqual(["€0.07", "US$0.30"]);
});

test.each([
  ["15,99", "EUR", "15.99"],
  [".50", "USD", "0.50"],
  ["1,200", "USD", "1200"],
  ["1.200", "JPY", "1200"],
  ["1.200,50", "EUR", "1200.50"],
  ["1,200.50", "EUR", "1200.50"],
  ["1 200,5", "EUR", "1200.5"],
  ["1'200", "CHF", "1200"],
  ["1.200.000", "EUR", "1200000"],
  ["1,20,000", "INR", "120000"],
  ["0.500", "KWD", "0.500"],
])("“%s” in %s is surely %s", (typed, currency, decimal) => {
  expect(readDigits(typed, currency)).toEqual({ decimals: [decimal], isSure: true });
});

test.each([
  ["1.200", "EUR", ["1200", "1.200"]],
  ["15.999", "EUR", ["15999"]],
  ["1,250", "KWD", ["1250", "1.250"]],
])("“%s” in %s must be asked about", (typed, currency, decimals) => {
  expect(readDigits(typed, currency)).toEqual({ decimals, isSure: false });
});

test.each(["1,2,3", "1.200.50"])("“%s” is no amount", (typed) => {
  expect(() => readDigits(typed, "EUR")).toThrow("can't read");
});

test.each([
  ["Netflix", "NETFLIX.COM", "Netflix, Inc.", "my netflix subscription"],
  ["Disney+", "disney plus"],
  ["Café Noir", "cafe-noir"],
])("%s is one merchant however it is written", (...names) => {
  expect(new Set(names.map(merchantKeyOf)).size).toBe(1);
});

test("names with no letters stay apart", () => {
  expect(merchantKeyOf("☕️")).not.toBe(merchantKeyOf("✈️"));
});
