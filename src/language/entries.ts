// Which items of a list, or steps of a checklist, some typed words name.
import { UserError } from "../base/errors.ts";
import { listOf, phrase } from "../base/text/t.ts";
import { folded, oneLine } from "../base/text/words.ts";
import { entryKey } from "./index.ts";

const MOST_OFFERED = 5;

/** Gives those that are the thing named or else, unless `isExact`, those that hold all its words. */
export function entryFinder<Each extends { text: string }>(
  all: Each[],
): (words: string, isExact?: boolean) => Each[] {
  // A button gives its item by id, and then no words need comparing.
  let known: { each: Each; key: string }[] | undefined;

  return (words, isExact = false) => {
    known ??= all.map((each) => ({ each, key: entryKey(each.text) }));

    const keyed = known;
    const sought = entryKey(words);
    const parts = sought.split(" ").map((part) => ` ${part} `);
    const same = keyed.filter(({ key }) => key === sought);
    const verbatim = same.filter(({ each }) => folded(each.text) === folded(words));
    const holding = (): typeof keyed =>
      isExact ? [] : keyed.filter(({ key }) => parts.every((part) => ` ${key} `.includes(part)));

    return (verbatim.length > 0 ? verbatim.slice(0, 1) : same.length > 0 ? same : holding()).map(
      ({ each }) => each,
    );
  };
}

/** The one that was found for `typed`, in the list or task called `within`. */
export function onlyEntry<Each extends { text: string }>(found: Each[], typed: string, within: string): Each {
  const [first, second] = found;
  if (first && !second) return first;

  const values = { words: oneLine(typed, 60), name: oneLine(within, 60) };
  const choices = found.slice(0, MOST_OFFERED).map(({ text }) => `“${oneLine(text, 60)}”`);

  throw new UserError(
    first
      ? phrase("“{words}” could be {choices}, so nothing is changed. Say which.", {
          ...values,
          choices: listOf(choices, "or"),
        })
      : phrase("“{words}” is not on “{name}”, so nothing is changed.", values),
  );
}
