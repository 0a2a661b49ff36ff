import { expect, test } from "vitest";
import { word } from "../../../src/base/text/t.ts";
import { currenciesFor, readCharges, whyNoCharge } from "../../../src/language/index.ts";
import { startWorld } from "../../support/world.ts";

const read = (text) =>
  readCharges(text.replace("/spent ", ""), text.startsWith("/"))?.map(({ digits, merchant, day }) =>
    [digits, merchant, day].filter(Boolean).join(" | "),
  );

test.each([
  ["spent 30 on dinner, 2 drinks and 1 dessert", ["30 | dinner, 2 drinks and 1 dessert"]],
  ["paid €40 for pasta + 3 large beers yesterday", ["40 | pasta + 3 large beers | yesterday"]],
  ["bought milk and 6 eggs for €7", ["7 | milk and 6 eggs"]],
  ["spent 30 on dinner and 2 drinks and 12 on a taxi", ["30 | dinner and 2 drinks", "12 | a taxi"]],
  ["spent 12 on a taxi and 30 on dinner and 2 drinks", ["12 | a taxi", "30 | dinner and 2 drinks"]],
  ["spent 30 on dinner and €2 drinks", ["30 | dinner", "2 | drinks"]],
  ["spent 30 on dinner and 2 on drinks", ["30 | dinner", "2 | drinks"]],
  ["spent 30 on dinner & 2 for drinks", ["30 | dinner", "2 | drinks"]],
  ["spent 30 on dinner and 2 euros parking", ["30 | dinner", "2 | parking"]],
  ["/spent 4 coffee, 2 buns", ["4 | coffee", "2 | buns"]],
  ["spent 50 on Christmas gifts", ["50 | Christmas gifts"]],
  ["spent 8 on sun cream", ["8 | sun cream"]],
  ["spent 8 on Safety First", ["8 | Safety First"]],
  ["spent 8 on tea 2 hours ago", ["8 | tea | 2 hours ago"]],
])("“%s” is read", (text, charges) => {
  expect(read(text)).toEqual(charges);
});

test.each([
  ["spent 5 on coffee and 12 lunch", "“12 lunch” could be a second charge"],
  ["spent 20 on coffee and 12 lunch", "“12 lunch” could be a second charge"],
  ["spent 5 on coffee, lunch 12", "“lunch 12” could be a second charge"],
  ["spent 5 on coffee and 8 snacks", "“8 snacks” could be a second charge"],
  ["spent 50 on fuel and 12 groceries", "“12 groceries” could be a second charge"],
  ["spent 30 on dinner and 3 bus", "“3 bus” could be a second charge"],
  ["spent 30 on dinner and 2 drinks and 12 taxi", "“12 taxi” could be a second charge"],
  ["spent 20 on coffee and 12 lunch with friends", "“12 lunch with friends” could be"],
  ["spent 5 on coffee and 12 on lunch and 3 bus", "“3 bus” could be"],
  ["spent 20 on lunch last week", "“last week” is more than one day"],
  ["spent 20 on lunch in February", "“in February” is more than one day"],
])("“%s” is refused with its cause", (text, cause) => {
  expect(read(text)).toBeUndefined();
  expect(word(whyNoCharge(text, false))).toContain(cause);
});

test.each([
  "spent 2 hours on it last week",
  "paid 20 for parking, remind me in 10 minutes",
  "table for 2 and 3 chairs",
])("“%s” is left for other readers", (text) => {
  expect([readCharges(text, false), whyNoCharge(text, false)]).toEqual([null, null]);
});

test("signs name their currencies", () => {
  const signs = "€ £ US$ CA$ A$ NZ$ HK$ MX$ R$ JP¥ CN¥ ₹ ₽ ₴ ₺ ₩ ₪ ₦ ₱ ₫ ฿".split(" ");

  expect(signs.flatMap(currenciesFor).join(" ")).toBe(
    "EUR GBP USD CAD AUD NZD HKD MXN BRL JPY CNY INR RUB UAH TRY KRW ILS NGN PHP VND THB",
  );
});

test("in a chat, a count is saved and a doubtful number is named", async () => {
  const world = await startWorld();
  const { ana } = world;

  await ana.say("spent €30 on dinner and 2 drinks");
  expect(ana.last.text).toContain("€30.00 · dinner and 2 drinks");

  for (const text of ["spent €5 on coffee and 12 lunch", "/spent €5 on coffee and 12 lunch"]) {
    await ana.say(text);
    expect(ana.last.text).toContain("“12 lunch” could be a second charge");
  }
  expect(world.sql("select id from transactions")).toHaveLength(1);
});
