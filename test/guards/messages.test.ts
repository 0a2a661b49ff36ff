import { isLiteralElement, isPoundElement, parse } from "@formatjs/icu-messageformat-parser";
import { expect, test } from "vitest";
import { extractMessages } from "../../scripts/messages/extract.ts";

const uses = extractMessages();

function placeholdersIn(elements) {
  return elements
    .filter((element) => !isLiteralElement(element) && !isPoundElement(element))
    .flatMap(({ value, options = {} }) => [
      value,
      ...Object.values(options).flatMap((option) => placeholdersIn(option.value)),
    ]);
}

function problemWith({ message, values }) {
  if (message === "") return "the message is not written out at the call";

  try {
    const needed = placeholdersIn(parse(message, { ignoreTag: true }));
    const missing = needed.filter((name) => values && !values.includes(name));

    return missing.length > 0 && `no value for ${missing}`;
  } catch (error) {
    return `not ICU: ${error.message}`;
  }
}

test("every message is valid ICU, and is given each value that it names", () => {
  expect(uses.length).toBeGreaterThan(0);
  expect(uses.filter(problemWith).map((use) => `${use.place}: ${problemWith(use)}`)).toEqual([]);
});

test("no message is worded while its module loads, when it could only be English", () => {
  expect(uses.filter(({ isAtLoad }) => isAtLoad).map(({ place }) => place)).toEqual([]);
});

test("no apostrophe stands before a brace, which ICU would read as an escape", () => {
  expect(uses.filter(({ message }) => /'[{}#']/.test(message)).map(({ place }) => place)).toEqual([]);
});
