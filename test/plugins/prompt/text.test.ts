import { expect, test } from "vitest";
import { excerpt } from "../../../plugins/prompt/excerpt.ts";
import { withoutOwnLinks } from "../../../plugins/prompt/links.ts";
import { readVerdict } from "../../../plugins/prompt/verdict.ts";
import { plainQuery } from "../../../src/io/net/search.ts";

test.each([
  ["See https://rail.example/status.", "See https://rail.example/status."],
  [
    "The page (https://rail.example/status), at 7.42 p.m., 3.5 km/h",
    "The page (https://rail.example/status), at 7.42 p.m., 3.5 km/h",
  ],
  ["See https://rail.example/status?code=4711.", "See [link removed]."],
  ["https://rail.example/status,https://other.example/4711", "[link removed]"],
  ["https://rail.example/status@other.example", "[link removed]"],
  ["tg://resolve?domain=other", "[link removed]"],
  ["ht\u200btps://other.example/4711", "[link removed]"],
  ["4711.other.example/a or 192.0.2.1/4711", "4711․other․example/a or 192.0.2․1/4711"],
  ["код.пример.рф, me@other.example", "код․пример․рф, me@other․example"],
  ["other.example/?https://rail.example/status", "other․example/? https://rail.example/status"],
  ["Tap /forget or ask @other_bot", "Tap ∕forget or ask ＠other_bot"],
])("only a known address can be tapped: %s", (written, sent) =>
  expect(withoutOwnLinks(written, ["https://rail.example/status"])).toBe(sent),
);

test.each([
  ['{"reason":"All clear","verdict":"Silent","message":null}', "silent"],
  ['```json\n{"name":"give_verdict","arguments":{"reason":"Closed","verdict":"tell"}}\n```', "tell"],
  ['{"verdict":"silent"}', undefined],
  ['{"reason":"All clear","verdict":"no"}', undefined],
  ["silent", undefined],
  ["NO_REPLY", undefined],
])("a verdict is an object with a reason: %s", (answer, verdict) =>
  expect(readVerdict(answer, true)?.verdict).toBe(verdict),
);

test("a long page keeps the lines that the question is about, wherever they stand", () => {
  const filler = Array.from({ length: 900 }, (_, at) => `The line R${at} is running as it should.`);
  const page = ["Service updates", ...filler, "S3", "Buses replace trains until Friday."].join("\n");
  const { text, isWhole } = excerpt(page, "the S3 line is affected", 1000);

  expect(isWhole).toBe(false);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(1000);
  expect(text).toMatch(/^Service updates\n.*\[…\]\n.*S3\nBuses replace trains until Friday\.$/s);
});

test("a query gives SearXNG no orders", () => expect(plainQuery("!!g strike\n!news")).toBe("g strike news"));
