import { Cursor, isOneOf } from "../../../time/cursor.ts";
import type { Token } from "../../../time/tokens.ts";

const CONDITIONS = "if|unless|when|whenever|once|as soon as|next time|the next time|provided|as long as";
const REPORTING = "ask|check|see|know|find|tell|confirm|decide|wonder|verify|look|figure|note|test|say";
/** Their "to" names a place: "when I get to work". */
const MOVING = "get|go|come|drive|walk|return|talk|speak";
const LONGEST_CONDITION = 8;

/** The words of a condition, unless it is something to find out: "check if the oven is off". */
export function conditionIn(title: Token[]): Token[] | undefined {
  const reportsAt = title.findIndex((token) => isOneOf(token, REPORTING));
  const from = title.findIndex((_, at) => {
    const cursor = new Cursor(title, at);
    const word = cursor.accept(CONDITIONS);
    const isReported = reportsAt >= 0 && reportsAt < at && (word === "if" || word === "when");

    if (word === "once") return cursor.sees("i|im|ive|we|it|its|the|he|she|they|you");
    return word !== undefined && (!isReported || isOneOf(title[at - 1], "only|but|,"));
  });
  if (from < 0) return undefined;

  const words = title.slice(from, from + LONGEST_CONDITION);
  const end = words.findIndex(
    (token, at) =>
      at > 2 && (token.kind === "mark" || isOneOf(token, "to|remind")) && !isOneOf(words[at - 1], MOVING),
  );

  return end < 0 ? words : words.slice(0, end);
}
