import { UserError } from "../../../base/errors.ts";
import { phrase } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { type Field, hasComparison, readComparison, spelt, splitField, type Tests } from "./comparison.ts";

const TOKEN = /"[^"]*"|[“„][^“”]*[“”]|«[^»]*»|[()]|[^\s()]+/g;
const JOINERS = new Map([
  ["and", "all"],
  ["&&", "all"],
  ["or", "any"],
  ["||", "any"],
]);

const LONGEST = 700;

/** Reads “client is GB and not (priority is low or tags has later)”. Throws a UserError that says what to mend. */
export function readTypedCondition(fields: Field[], text: string): Tests {
  checkLength(text);

  const bare = text.trim().replace(/^(only\s+)?(if|when)\s+|[.!]$/gi, "");
  const tokens = [...(bare.match(TOKEN) ?? [])];

  const condition = readGroup(fields, tokens);
  if (tokens.length > 0) throw new UserError(phrase("A bracket closes that was not opened."));

  return condition;
}

/** For when the field is already chosen: “GB”, “not GB”, “over 3”. */
export function readTypedTest(field: Field, text: string): Tests {
  checkLength(text);

  const rest = splitField([field], text)?.rest;
  return readComparison(field, (rest && hasComparison(rest) ? rest : text).trim());
}

function checkLength(text: string): void {
  if (text.length > LONGEST)
    throw new UserError(phrase("A condition is at most {most} characters long.", { most: LONGEST }));
}

const joinerAt = (tokens: string[], index: number): string | undefined =>
  JOINERS.get(tokens[index]?.toLowerCase() ?? "");

/** These take from the front of `tokens` what they have read. */
function readGroup(fields: Field[], tokens: string[]): Tests {
  const first = readTerm(fields, tokens);
  const terms = [first];
  const kind = joinerAt(tokens, 0);

  while (tokens.length > 0 && tokens[0] !== ")") {
    const joiner = joinerAt(tokens, 0);
    if (!joiner)
      throw new UserError(
        phrase("Join the parts with “and” or “or”, and put quotes around a name that has brackets."),
      );
    if (joiner !== kind) {
      throw new UserError(
        phrase(
          "That mixes “and” with “or”, so it can be read in two ways. Add brackets, as in “A and (B or C)”.",
        ),
      );
    }

    tokens.shift();
    terms.push(readTerm(fields, tokens));
  }

  return kind ? { [kind]: terms } : first;
}

function readTerm(fields: Field[], tokens: string[]): Tests {
  if (tokens[0]?.toLowerCase() === "not") {
    tokens.shift();
    return { not: readTerm(fields, tokens) };
  }

  if (tokens[0] === "(") {
    tokens.shift();
    const group = readGroup(fields, tokens);
    if (tokens.shift() !== ")") throw new UserError(phrase("A bracket is not closed."));

    return group;
  }

  let text = tokens.splice(0, partLength(tokens)).join(" ");
  if (text === "") throw new UserError(phrase("A part of that condition is missing."));

  // In “client is GB or Acme”, what follows the “or” is one more value, and in “3 or more” it is the comparison.
  while (joinerAt(tokens, 0) === "any") {
    const length = partLength(tokens.slice(1));
    const next = tokens.slice(1, length + 1).join(" ");
    if (next === "" || splitField(fields, next)?.rest || hasComparison(next)) break;

    tokens.splice(0, length + 1);
    text += ` or ${next}`;
  }

  const lacking = splitField(fields, /^(?:has no|no|without(?: an?)?) (.+)/i.exec(text)?.[1] ?? "");
  if (lacking?.rest === "") return { [lacking.field.name]: null };

  const { field, rest } = splitField(fields, text) ?? unknownField(fields, text);
  return readComparison(field, rest);
}

function partLength(tokens: string[]): number {
  const end = tokens.findIndex((token, index) => token === "(" || token === ")" || joinerAt(tokens, index));

  return end === -1 ? tokens.length : end;
}

function unknownField(fields: Field[], text: string): never {
  throw new UserError(
    phrase(
      "“{words}” starts with no field that I know. The fields are: {fields}. Put quotes around a name that has “and” or “or” in it.",
      { words: oneLine(text, 60), fields: fields.map(spelt).join(", ") },
    ),
  );
}
