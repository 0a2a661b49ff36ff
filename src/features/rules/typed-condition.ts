import { UserError } from "../../base/errors.ts";
import { oneLine } from "../../base/text/words.ts";
import { FIELDS, type Trigger } from "../../db/shapes/trigger.ts";
import { type Condition, readCondition } from "../../engine/events/conditions.ts";
import { fieldLabel, hasComparison, readComparison, splitField } from "./typed-comparison.ts";

const TOKEN = /"[^"]*"|[“„][^“”]*[“”]|«[^»]*»|[()]|[^\s()]+/g;
const JOINERS = new Map([
  ["and", "all"],
  ["&&", "all"],
  ["or", "any"],
  ["||", "any"],
]);

const LONGEST = 700;

/** Reads “client is GB and not (priority is low or tags has later)”. Throws a UserError that says what to mend. */
export function typedCondition(trigger: Trigger, text: string): Condition {
  checkLength(text);

  const bare = text.trim().replace(/^(only\s+)?(if|when)\s+|[.!]$/gi, "");
  const tokens = [...(bare.match(TOKEN) ?? [])];

  const condition = readGroup(trigger, tokens);
  if (tokens.length > 0) throw new UserError("A bracket closes that was not opened.");

  readCondition(trigger, condition);
  return condition;
}

/** For when the field is already chosen: “GB”, “not GB”, “over 3”. */
export function typedTest(trigger: Trigger, field: string, text: string): Condition {
  checkLength(text);

  const found = splitField(trigger, text);
  const rest = found?.field === field && hasComparison(found.rest) ? found.rest : text;
  const condition = readComparison(trigger, field, rest.trim());

  readCondition(trigger, condition);
  return condition;
}

function checkLength(text: string): void {
  if (text.length > LONGEST) throw new UserError(`A condition is at most ${LONGEST} characters long.`);
}

const joinerAt = (tokens: string[], index: number): string | undefined =>
  JOINERS.get(tokens[index]?.toLowerCase() ?? "");

/** These take from the front of `tokens` what they have read. */
function readGroup(trigger: Trigger, tokens: string[]): Condition {
  const first = readTerm(trigger, tokens);
  const terms = [first];
  const kind = joinerAt(tokens, 0);

  while (tokens.length > 0 && tokens[0] !== ")") {
    const joiner = joinerAt(tokens, 0);
    if (!joiner)
      throw new UserError(
        "Join the parts with “and” or “or”, and put quotes around a name that has brackets.",
      );
    if (joiner !== kind) {
      throw new UserError(
        "That mixes “and” with “or”, so it can be read in two ways. Add brackets, as in “A and (B or C)”.",
      );
    }

    tokens.shift();
    terms.push(readTerm(trigger, tokens));
  }

  return kind ? { [kind]: terms } : first;
}

function readTerm(trigger: Trigger, tokens: string[]): Condition {
  if (tokens[0]?.toLowerCase() === "not") {
    tokens.shift();
    return { not: readTerm(trigger, tokens) };
  }

  if (tokens[0] === "(") {
    tokens.shift();
    const group = readGroup(trigger, tokens);
    if (tokens.shift() !== ")") throw new UserError("A bracket is not closed.");

    return group;
  }

  let text = tokens.splice(0, partLength(tokens)).join(" ");
  if (text === "") throw new UserError("A part of that condition is missing.");

  // In “client is GB or Acme”, what follows the “or” is one more value, and in “3 or more” it is the comparison.
  while (joinerAt(tokens, 0) === "any") {
    const length = partLength(tokens.slice(1));
    const next = tokens.slice(1, length + 1).join(" ");
    if (next === "" || splitField(trigger, next)?.rest || hasComparison(next)) break;

    tokens.splice(0, length + 1);
    text += ` or ${next}`;
  }

  const lacking = splitField(trigger, /^(?:has no|no|without(?: an?)?) (.+)/i.exec(text)?.[1] ?? "");
  if (lacking?.rest === "") return { [lacking.field]: null };

  const { field, rest } = splitField(trigger, text) ?? unknownField(trigger, text);
  return readComparison(trigger, field, rest);
}

function partLength(tokens: string[]): number {
  const end = tokens.findIndex((token, index) => token === "(" || token === ")" || joinerAt(tokens, index));

  return end === -1 ? tokens.length : end;
}

function unknownField(trigger: Trigger, text: string): never {
  const fields = Object.keys(FIELDS[trigger]).map(fieldLabel).join(", ");

  throw new UserError(
    `“${oneLine(text, 60)}” starts with no field that I know. The fields are: ${fields}. Put quotes around a name that has “and” or “or” in it.`,
  );
}
