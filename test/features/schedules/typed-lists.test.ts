import { expect, test } from "vitest";
import { typedAddresses, typedOneAddress } from "../../../src/features/schedules/typed-value.ts";
import { typedTags, typedWords } from "../../../src/language/index.ts";

test.each([
  ["business music", ["business", "music"]],
  ["business and music.", ["business", "music"]],
  ["#business#music", ["#business", "#music"]],
  ["deep work, music", ["deep work", "music"]],
  ["- business\n- music", ["business", "music"]],
  ["仕事、音楽", ["仕事", "音楽"]],
])("the tags in %j", (typed, tags) => {
  expect(typedTags(typed)).toEqual(tags);
});

test("a phrase in a list of words stays whole", () => {
  expect(typedWords("machine learning")).toEqual(["machine learning"]);
});

test.each([
  ["a.com/1,b.com/2", ["a.com/1", "b.com/2"]],
  ["a.com;b.com", ["a.com/", "b.com/"]],
  ["https://a.com/1?x=1,https://b.com/2", ["a.com/1?x=1", "b.com/2"]],
  ["1. a.com/1,\r\n\r\n2. b.com/2.", ["a.com/1", "b.com/2"]],
  ["a.com/1 , and b.com/2", ["a.com/1", "b.com/2"]],
  ["a.com/0,1518,7,00.html", ["a.com/0,1518,7,00.html"]],
  ["a.com/map/@52.5,13.4,15z", ["a.com/map/@52.5,13.4,15z"]],
  ["a.com/?sites=b.com,c.com", ["a.com/?sites=b.com,c.com"]],
])("the addresses in %j", (typed, addresses) => {
  expect(typedAddresses(typed)).toEqual(addresses.map((address) => `https://${address}`));
});

test.each(["example,com/feed", "www.example,com/feed", "www,example.com", "https://example,com/feed"])(
  "%s is refused by its line",
  (typo) => {
    expect(() => typedAddresses(`a.com/1\n\n${typo}`)).toThrow(`Line 3 has “${typo}”`);
  },
);

test("a setting that takes one address refuses two", () => {
  expect(() => typedOneAddress("a.com/1,b.com/2")).toThrow("more than one address");
});
