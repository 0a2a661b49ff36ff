import { expect, test } from "vitest";
import { doseInTitle, readStock, stockInRequest } from "../../../src/language/index.ts";

test.each([
  ["30 tablets left", { left: 30, unit: "tablets" }],
  ["30 left", { left: 30 }],
  ["I've only got 1 pill left.", { left: 1, unit: "pills" }],
  ["no patches left", { left: 0, unit: "patches" }],
  ["1,200 units remaining", { left: 1200, unit: "units" }],
  ["150ml left, 2.5 ml per dose", { left: 150, perDose: 2.5, unit: "ml" }],
  ["insulin: 4 pens left", { left: 4, unit: "pens" }, "insulin"],
  ["metformin 56 left", { left: 56 }, "metformin"],
  ["i have 12 metformin tablets left", { left: 12, unit: "tablets" }, "metformin"],
  ["12 tablets of metformin left", { left: 12, unit: "tablets" }, "metformin"],
  ["6 tins left for the cat", { left: 6, unit: "tins" }, "cat"],
  ["got 60 more", { added: 60 }],
  ["just picked up 60 more metformin tablets", { added: 60, unit: "tablets" }, "metformin"],
  ["bought another 28", { added: 28 }],
  ["refilled the metformin with 56", { added: 56 }, "metformin"],
  ["refill: 90 tablets", { added: 90, unit: "tablets" }],
  ["bought 30 metformin", { added: 30 }, "metformin"],
  ["picked up thyroxine, 100 tablets", { added: 100, unit: "tablets" }, "thyroxine"],
  ["ran out of pills", { left: 0, unit: "pills" }],
  ["i take 2 metformin each time", { perDose: 2 }, "metformin"],
  ["how much metformin have i got", undefined, "metformin"],
  ["how many pills does bo have left", undefined],
  ["+30", { added: 30 }],
  ["I take two at a time", { perDose: 2 }],
  ["half a tablet per dose", { perDose: 0.5, unit: "tablets" }],
  ["stop counting the tablets", { stops: true }],
  ["how many tablets do I have left?", undefined],
  ["when will the insulin run out", undefined, "insulin"],
])("“%s” is about a stock", (text, change, name = undefined) => {
  const read = readStock(text);

  expect(read).not.toBeNull();
  expect([read.change, read.name]).toEqual([change, name]);
});

test.each([
  "10 minutes left",
  "3 days left",
  "5 more minutes",
  "got 5 more minutes",
  "30 tablets left?",
  "Dana left",
  "no one left",
  "how much time is left",
])("“%s” is not", (text) => expect(readStock(text)).toBeNull());

test.each([
  ["daily at 8am take it, 30 tablets left", "daily at 8am take it", { left: 30, unit: "tablets" }],
  ["take it (30 left) daily at 8am", "take it daily at 8am", { left: 30 }],
  [
    "take it daily, 2 per dose, I have 60 pills left !high",
    "take it daily !high",
    { left: 60, perDose: 2, unit: "pills" },
  ],
  ["take it daily, 9 doses left and tell Bo", "take it daily and tell Bo", { left: 9, unit: "doses" }],
  ["take it daily, 9 left. nag me hourly", "take it daily. nag me hourly", { left: 9 }],
  ["daily at 8am turn at junction 3 left"],
  ["daily at 8am check that 3 tablets left the box"],
])("the request “%s”", (text, rest = undefined, stock = undefined) => {
  expect(stockInRequest(text)).toEqual(rest && { text: rest, stock });
});

test.each([
  ["take 2 tablets", "pills", 2],
  ["take two iron tablets", null, 2],
  ["take half a tablet", "tablets", 0.5],
  ["inject 10 units", "units", 10],
  ["inject 10 units", "pens", undefined],
  ["take the 500 mg tablet", "tablets", undefined],
  ["take the metformin 500 tablet", "tablets", undefined],
])("“%s”, counted in %s, uses %s", (title, unit, dose) => expect(doseInTitle(title, unit)).toBe(dose));
