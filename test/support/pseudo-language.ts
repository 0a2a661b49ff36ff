import { isLiteralElement, parse } from "@formatjs/icu-messageformat-parser";
import { printAST } from "@formatjs/icu-messageformat-parser/printer.js";
import { extractMessages } from "../../scripts/messages/extract.ts";
import { inEnglish } from "../../src/base/text/t.ts";
import { describeTiming } from "../../src/language/index.ts";

const GREEK = "αβψδεφγηιξκλμνοπϙρστθωςχυζ";

const disguised = (text) =>
  text.replace(/[a-z]/gi, (letter) => GREEK[letter.toLowerCase().charCodeAt(0) - 97]);

function disguise(elements) {
  for (const element of elements) {
    if (isLiteralElement(element)) element.value = disguised(element.value);
    for (const option of Object.values(element.options ?? {})) disguise(option.value);
  }

  return elements;
}

/** English in Greek letters, with Greek dates. Any Latin word that then shows has missed `t()`. */
export const PSEUDO = {
  tag: "el",
  messages: Object.fromEntries(
    extractMessages().map(({ message }) => [
      message,
      printAST(disguise(parse(message, { ignoreTag: true }))),
    ]),
  ),
  describeRepeat: (repeat, context) => disguised(inEnglish(() => describeTiming(repeat, context))),
};
