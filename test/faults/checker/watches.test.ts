import { expect, test } from "vitest";
import { checkPrice } from "./watches.ts";

const told = (id) => ({ id, chatId: 1, text: "🔔 Lamp\nIt is 4999.00 EUR, which is below 5000." });

test.each([
  ["told once", true, [told(1)], []],
  ["never told", true, [], ["lost"]],
  ["told twice", true, [told(1), told(2)], ["repeated"]],
  ["told, though over the limit", false, [told(1)], ["unwanted"]],
])("a price that is %s", (_, isLow, messages, verdicts) => {
  const found = [];
  const context = { log: { messages }, inFlight: new Set(), figures: {}, report: (one) => found.push(one) };

  checkPrice({ chatId: 1, value: 4999, isLow, wasServed: true }, context);

  expect(found).toEqual(verdicts);
});
