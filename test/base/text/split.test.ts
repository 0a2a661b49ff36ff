import fc from "fast-check";
import { expect, test } from "vitest";
import { message } from "../../../src/base/text/message.ts";
import { bold, italic, lines, quote, rich } from "../../../src/base/text/rich.ts";
import { splitMessage } from "../../../src/base/text/split.ts";
import { clip } from "../../../src/base/text/words.ts";
import { checkMessage } from "../../stand-ins/telegram.ts";

const BUTTONS = [{ text: "Done", data: "done" }];
const PIECES = [
  "word ",
  "\n",
  "\n\n",
  " ",
  "x",
  "😀",
  "👨‍👩‍👧‍👦",
  "e\u0301",
  "\u0301",
  "字",
  "<b>&*_",
  "\ud83d",
  "\u200b",
  "\u00a0",
];

const run = fc
  .tuple(fc.constantFrom(...PIECES), fc.oneof(fc.nat(5), fc.nat(5000)))
  .map(([piece, times]) => piece.repeat(times));
const part = fc.tuple(run, fc.constantFrom(String, bold, italic, quote)).map(([text, style]) => style(text));
const body = fc.oneof(
  fc.array(part, { maxLength: 8 }),
  fc.nat(400).map((count) => Array(count).fill(bold("ab"))),
);

const visible = (text) => text.toWellFormed().replace(/[\s\u200b]/g, "");

test("any text is split into messages that Telegram accepts, and none of it is lost", () => {
  fc.assert(
    fc.property(body, (parts) => {
      const whole = message(rich(...parts), BUTTONS);
      const split = splitMessage(whole);

      for (const { text, entities } of split) expect(checkMessage({ text, entities })).toBeNull();
      expect(visible(split.map(({ text }) => text).join(""))).toBe(visible(whole.text));
      expect(split.flatMap(({ buttons }) => buttons)).toEqual(split.length > 0 ? [BUTTONS] : []);
    }),
    { seed: 7, numRuns: 400 },
  );
});

test("a long text is cut between paragraphs, and formatting goes on across a cut", () => {
  const [first, second, third] = splitMessage(message(lines("a".repeat(3000), "", bold("b".repeat(5000)))));

  expect(first.text).toBe(`${"a".repeat(3000)}\n\n`);
  expect(second.entities).toEqual([{ type: "bold", offset: 0, length: 4000 }]);
  expect(third.entities).toEqual([{ type: "bold", offset: 0, length: 1000 }]);
});

test("an emoji is never cut in two", () => {
  const family = "👨‍👩‍👧‍👦";

  for (const { text } of splitMessage(message(family.repeat(1000))))
    expect(text.replaceAll(family, "")).toBe("");
  expect(clip("ab😀cd", 4)).toBe("ab…");
});
