import fc from "fast-check";
import { expect, test } from "vitest";
import { splitSpeech } from "../../../src/io/audio/split.ts";

const WORDS = [
  "tea",
  "Done.",
  "3.14",
  "Straße",
  "привет!",
  "你好。",
  "नमस्ते",
  "สวัสดี",
  "👨‍👩‍👧‍👦",
  "🇩🇪",
  "e\u0301",
];

const texts = (glue) =>
  fc
    .array(fc.tuple(fc.constantFrom(...WORDS), glue, fc.integer({ min: 1, max: 300 })), { maxLength: 8 })
    .map((runs) => runs.map(([word, space, times]) => (word + space).repeat(times)).join(""));

const characters = (text) =>
  Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment).filter((one) => one.trim());

test("in any script, pieces fit both limits and keep every character whole", () => {
  const property = fc.property(texts(fc.constantFrom("", " ", "\n")), (text) => {
    const pieces = splitSpeech(text);

    expect(pieces.filter((piece) => !piece.trim() || Buffer.byteLength(piece) > 2000)).toEqual([]);
    expect(pieces.flatMap(characters).join("|")).toBe(characters(text).join("|"));
  });

  fc.assert(property, { seed: 8, numRuns: 60 });
});

test("no word is lost or cut", () => {
  const property = fc.property(texts(fc.constantFrom(" ", "\t", "\u00a0", "\n\n")), (text) => {
    expect(splitSpeech(text).flatMap((piece) => piece.split(/\s+/))).toEqual(text.match(/\S+/g) ?? []);
  });

  fc.assert(property, { seed: 8, numRuns: 200 });
});

test.each(["It costs 3.50 a day, they say. ", "今天的天气很好，我们去公园。"])(
  "%j is cut where it ends",
  (sentence) => {
    const pieces = splitSpeech(sentence.repeat(200));

    expect(pieces.length).toBeGreaterThan(2);
    expect(pieces.filter((piece) => !piece.endsWith(sentence.trim()))).toEqual([]);
  },
);

test("blank text has no pieces, and one endless character still fits", () => {
  expect(splitSpeech(" \n")).toEqual([]);
  expect(splitSpeech(`a${"\u0301".repeat(1500)}`).map((piece) => Buffer.byteLength(piece))).toEqual([
    1899, 1102,
  ]);
});
