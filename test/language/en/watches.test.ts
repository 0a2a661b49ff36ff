import { expect, test } from "vitest";
import { readWatchChanges, readWatchRequest } from "../../../src/language/index.ts";

const address = "https://shop.example/lamp?id=3";
const STOCK = expect.stringContaining("out of stock | ");

test.each([
  ["tell me when § changes", {}],
  ["Let me know if anything changes on §.", {}],
  ["notify me of any changes to §", {}],
  ["can you keep an eye on § for changes please?", {}],
  ["§ tell me when it's updated", {}],
  ["§\nping me when this changes", {}],
  ["if § changes, let me know", {}],
  ["watch §", undefined],
  ["tell me when § drops below 50", { below: 50 }],
  ["remind me when the price of § is under €49,99", { below: 49.99 }],
  ["alert me if the price at § goes below 1.048,50 €", { below: 1048.5 }],
  ["watch § and tell me when it's cheaper than $1,299", { below: 1299 }],
  ["tell me when the blue lamp at § costs less than 50 euros", { below: 50 }],
  ["track § under 2k", { below: 2000 }],
  ["tell me when § drops to 50", { below: 50.01 }],
  ["tell me when § is 50 or less", { below: 50.01 }],
  ["tell me when § falls below -5°C", { below: -5 }],
  ["tell me when § goes above 100", { above: 100 }],
  ["tell me when § hits 100", { limit: 100 }],
  ["tell me when § drops below 1.299", { doubtful: "1.299" }],
  ["tell me when the price of § drops", { dropsBy: 0 }],
  ["tell me if § gets cheaper", { dropsBy: 0 }],
  ["tell me when § drops 10%", { dropsBy: 10 }],
  ["tell me when § is 25% off", { dropsBy: 25 }],
  ["let me know when tickets are on sale at §", {}],
  ["watch § for new jobs", {}],
  ["wacth §", undefined],
  ["tell me when § is availble again", { lacks: STOCK }],
  ["§ under 400 pls", { below: 400 }, { isLoose: true }],
  ["price alert § 300", { below: 300 }, { isLoose: true }],
  ["watch § for motion designer", { contains: "motion designer" }, { isLoose: true }],
  ["watch the price of §", { selector: "price" }],
  ["tell me when § no longer says sold out", { lacks: "sold out" }],
  ["tell me when § doesn't say “Coming soon” anymore", { lacks: "Coming soon" }],
  ['tell me when "sold out" disappears from §', { lacks: "sold out" }],
  ["tell me when § says over 18", { contains: "over 18" }],
  ['tell me when § says "open every day"', { contains: "open every day" }],
  ["tell me when § mentions Node.js", { contains: "Node.js" }],
  ['watch § for "Berlin"', { contains: "Berlin" }],
  ["tell me when § is back in stock", { lacks: STOCK }],
  ["tell me when § is no longer sold out", { lacks: STOCK }],
  ["tell me when § sells out", { contains: STOCK }],
  ["tell me when § changes, every hour", {}, { time: "every hour" }],
  ["tell me when § drops below 50, check every 10 minutes", { below: 50 }, { time: "every 10 minutes" }],
  ["tell me when § no longer says sold out every hour", { lacks: "sold out" }, { time: "every hour" }],
  ["check § every 30 minutes and tell me when it changes", {}, { time: "every 30 minutes" }],
  ["every day at 9am check § and tell me if it changed", {}, { time: "every day at 9am" }],
  ["watch § hourly", undefined, { time: "hourly" }],
  ["tell me when § drops below 50, selector .price", { below: 50 }, { selector: ".price" }],
  ["tell me when #stock on § changes", {}, { selector: "#stock" }],
  ['watch § with selector "div.a > p"', undefined, { selector: "div.a > p" }],
  ["tell me when § $.rates.EUR goes above 1.1", { above: 1.1 }, { selector: "$.rates.EUR" }],
  ["tell me when shop.example/lamp changes", {}, { address: "shop.example/lamp" }],
  ["tell me when the lamp drops below 50", { below: 50 }, { address: undefined, name: "the lamp" }],
  ["tell me when this drops below 50", { below: 50 }, { address: undefined }],
])("%s", (text, condition, more = {}) => {
  expect(readWatchRequest(text.replace("§", address))).toEqual({ address, condition, ...more });
});

test.each([
  "remind me to watch § tomorrow",
  "watch § tonight",
  "check § every day",
  "watch § for tomorrow",
  "watch § for later",
  "§ under recipes",
  "watch the game",
  "tell me about the price of §",
  "tell me when the dentist is",
  "each morning read § and tell me only if my train line is affected",
  "tell Bo if I forget",
])("“%s” asks for no watch", (text) => {
  expect(readWatchRequest(text.replace("§", address))).toBeUndefined();
});

test.each([
  ["make it 45", { condition: { limit: 45 } }],
  ["actually, 45 euros instead", { condition: { limit: 45 } }],
  ["make that above 60", { condition: { above: 60 } }],
  ["set the lamp watch to €45", { name: "the lamp watch", condition: { limit: 45 } }],
  ["hmm 1050", { condition: { limit: 1050 } }],
  ["only once a day", { time: "once a day" }],
  ["only if it says producer", { condition: { contains: "producer" } }],
  ["got the tickets, stop", { does: "stop", isLoose: true }],
  ["check it hourly", { time: "hourly" }],
  ["check every 10 minutes", { time: "every 10 minutes" }],
  ["check the lamp every day at 9am", { name: "the lamp", time: "every day at 9am" }],
  ["use selector .price", { selector: ".price" }],
  ["only watch #stock", { selector: "#stock" }],
  ["watch the whole page", { selector: null }],
  [`watch ${address} instead`, { address }],
  ["stop watching", { does: "stop" }],
  ["stop watching it", { does: "stop" }],
  [`unwatch ${address}`, { does: "stop", name: address }],
])("the change “%s”", (text, change) => {
  expect(readWatchChanges(text)[0]).toEqual({ does: "set", ...change });
});
