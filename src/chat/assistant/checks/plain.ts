// "My sister quit pilates" has the words for a change, and one more that gives them another meaning. So a change
// runs at once only if it can be read from those clauses alone in which code knows every word.
import { isDeepStrictEqual } from "node:util";
import type { Scope } from "../../../engine/scope.ts";
import type { Clause, Wish } from "../../../language/clause.ts";
import { deniesTime, isCommonVerb, wishesFor, wordsBeyond } from "../../../language/index.ts";
import { mentions, tellingWords } from "../../../language/mentions.ts";
import { repeats } from "../../../time/occurrences.ts";
import type { Args } from "../tools/tool.ts";
import { askedChanges } from "./asked-changes.ts";
import { type Said, wordsOf } from "./heard.ts";
import { type Aim, namesOfItem } from "./items.ts";

/** "The optician is closed until Monday" has only words for wishes, but not for this one. */
const MOVING: Wish[] = ["move", "later", "earlier", "ring"];

/** `values` are what the call would store. */
export function plainPartOf(scope: Scope, aim: Aim, values: string, wishes?: Wish[]): Aim {
  const { title, also } = namesOfItem(scope, aim.item);
  const names = `${title} ${also}`;
  const isPlain = ({ text, times }: Clause, among?: Wish[]): boolean =>
    wordsBeyond(text, among).every((word) => mentions(`${names} ${values} ${wordsOf(times)}`, word));

  // "Bought cat litter, so that is done" has only a part of the title "feed the cat".
  const isNamedIn = ({ text }: Clause): boolean =>
    tellingWords(title).every((word) => isCommonVerb(word) || mentions(text, word));
  const plain = aim.clauses.filter((clause) => isPlain(clause, wishes));
  if (!aim.isNamed || aim.clauses.some((clause) => mentions(clause.text, names) && isPlain(clause)))
    return { ...aim, clauses: plain };

  const namedAt = aim.clauses.findIndex(isNamedIn);
  return {
    ...aim,
    clauses: namedAt < 0 ? [] : plain.filter((clause) => aim.clauses.indexOf(clause) > namedAt),
  };
}

/** `asked` is one of the item's `askedChanges`. */
export function isPlainlyAsked(scope: Scope, said: Said, aim: Aim, asked: Args): boolean {
  const isMove = asked.action === "move";
  if (isMove && mayOnlyTell(said, aim)) return false;

  const plain = plainPartOf(scope, aim, "", isMove ? MOVING : undefined);
  return askedChanges(scope, said, plain).some((each) => isDeepStrictEqual(each, asked));
}

/** "They could do Friday but I can't" takes its time back, and "I'll swim at 9 on Sundays" may be one more repeat. */
function mayOnlyTell(said: Said, { item, clauses, isNamed }: Aim): boolean {
  const after = clauses.slice(clauses.findLastIndex(({ times }) => times.length > 0) + 1);
  const isAsked = said.isCorrection || !isNamed || clauses.some(({ text }) => wishesFor(text, "move"));

  return after.some(({ text }) => deniesTime(text)) || (!isAsked && "dueAt" in item && repeats(item.timing));
}
