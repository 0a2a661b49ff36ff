// "My sister quit pilates" has the words for a change, and one more that gives them another meaning. So a change
// runs at once only if it can be read from those clauses alone in which code knows every word.
import { isDeepStrictEqual } from "node:util";
import type { Scope } from "../../../engine/scope.ts";
import type { Clause, Wish } from "../../../language/clause.ts";
import { deniesTime, isCommonVerb, wishesFor, wordsBeyond } from "../../../language/index.ts";
import { mentions, tellingWords } from "../../../language/mentions.ts";
import type { Args } from "../tools/tool.ts";
import { askedChanges, isMereNumber } from "./asked-changes.ts";
import { contains, type Said, textOf, wordsOf } from "./heard.ts";
import { type Aim, namesOfItem } from "./items.ts";

/** "The optician is closed until Monday" has only words for wishes, but not for this one. */
const MOVING: Wish[] = ["move", "later", "earlier", "ring"];

/** Its words and figures that are no time, no phrase for those wishes, and not in `known`. */
export function unknownIn({ text, times }: Clause, known: string, wishes?: Wish[]): string[] {
  const all = `${known} ${wordsOf(times.filter((time) => !isMereNumber(time)))}`;

  return wordsBeyond(text, wishes).filter((word) => !mentions(all, word) && !contains(all, word));
}

/** `values` are what the call would store. */
export function plainPartOf(scope: Scope, aim: Aim, values: string, wishes?: Wish[]): Aim {
  const { title, also } = namesOfItem(scope, aim.item);
  const names = `${title} ${also}`;
  const isPlain = (clause: Clause, among?: Wish[]): boolean =>
    unknownIn(clause, `${names} ${values}`, among).length === 0;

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
  if (isMove && mayOnlyTell(said, aim, textOf(asked.when))) return false;

  const plain = plainPartOf(scope, aim, "", isMove ? MOVING : undefined);
  return askedChanges(scope, said, plain).some((each) => isDeepStrictEqual(each, asked));
}

/** "They could do Friday but I can't" takes its time back, and "I can be at the vet by 2pm" asks for no move. */
function mayOnlyTell(said: Said, { item, clauses, isNamed }: Aim, when: string): boolean {
  const after = clauses.slice(clauses.findLastIndex(({ times }) => times.length > 0) + 1);
  const giving = clauses.filter(
    ({ text, times }) => times.some(({ words }) => contains(when, words)) && !wishesFor(text, "moved"),
  );
  const isAsked = said.isCorrection || !isNamed || clauses.some(({ text }) => wishesFor(text, "move"));

  return [...giving, ...after].some(({ text }) => deniesTime(text)) || (!isAsked && "dueAt" in item);
}
