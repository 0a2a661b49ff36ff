import { UserError } from "../../base/errors.ts";
import { type Phrase, phrase, translatable } from "../../base/text/t.ts";
import { normalTag } from "../../base/text/tags.ts";
import { folded, wordsIn } from "../../base/text/words.ts";
import { type Condition, conditionSchema } from "../../db/shapes/condition.ts";
import { type Facts, FIELDS, type FieldType, fieldNamed, type Trigger } from "../../db/shapes/trigger.ts";
import { currenciesFor, merchantKeyOf } from "../../language/index.ts";

const OPERATORS = ["eq", "ne", "gt", "gte", "lt", "lte", "contains", "in"] as const;

export type Operator = (typeof OPERATORS)[number];
type Present = string | number;
/** Null is what a field equals when it has no value. */
export type Value = Present | null;

/** A condition once it has been checked. */
export type Clause = { kind: "all" | "any"; clauses: Clause[] } | { kind: "not"; clause: Clause } | Test;

export type Test = { kind: "test"; field: string; type: FieldType; operator: Operator; values: Value[] };

const DEEPEST = 6;
const LONGEST = 4000;
const WEEKDAYS = [
  translatable("Monday"),
  translatable("Tuesday"),
  translatable("Wednesday"),
  translatable("Thursday"),
  translatable("Friday"),
  translatable("Saturday"),
  translatable("Sunday"),
];

/** Lowest first, so that priorities compare. */
const CHOICES: Partial<Record<FieldType, string[]>> = {
  priority: [translatable("low"), translatable("normal"), translatable("high")],
  status: [translatable("open"), translatable("waiting"), translatable("done")],
};

export function operatorsFor(type: FieldType): Operator[] {
  if (type === "number" || type === "priority") return ["eq", "ne", "gt", "gte", "lt", "lte", "in"];

  return type === "status" ? ["eq", "ne", "in"] : ["eq", "ne", "contains", "in"];
}

/** Throws a UserError that names the valid choices. Faults that only a script's JSON can have stay in English. */
export function readCondition(trigger: Trigger, condition: Condition): Clause {
  const clause = readClause(trigger, condition, 0);
  if (JSON.stringify(condition).length > LONGEST)
    throw new UserError(phrase("That condition is too long. Split the rule."));

  return clause;
}

function readClause(trigger: Trigger, raw: unknown, depth: number): Clause {
  const condition = conditionSchema.safeParse(raw).data;
  if (!condition) throw new UserError('A condition is an object, such as {"client": "GB"}.');
  if (depth > 0 && Object.keys(condition).length === 0)
    throw new UserError("A condition inside all, any or not cannot be empty.");
  if (depth > DEEPEST)
    throw new UserError(phrase("A condition nests at most {depth} deep.", { depth: DEEPEST }));

  const clauses = Object.entries(condition).flatMap(([key, value]): Clause | Clause[] => {
    if (key === "not") return { kind: key, clause: readClause(trigger, value, depth + 1) };
    if (key !== "all" && key !== "any") return readTests(trigger, fieldNamed(key), value);
    if (!Array.isArray(value) || value.length === 0)
      throw new UserError(`"${key}" takes a list of conditions.`);

    return { kind: key, clauses: value.map((inner) => readClause(trigger, inner, depth + 1)) };
  });

  return clauses.length === 1 && clauses[0] ? clauses[0] : { kind: "all", clauses };
}

export function fieldType(trigger: Trigger, field: string): FieldType {
  const type = Object.hasOwn(FIELDS[trigger], field) ? FIELDS[trigger][field] : undefined;
  if (type) return type;

  throw new UserError(
    `${trigger} has no field "${field}". It has: ${Object.keys(FIELDS[trigger]).join(", ")}.`,
  );
}

function readTests(trigger: Trigger, field: string, raw: unknown): Clause[] {
  const type = fieldType(trigger, field);
  const valid = operatorsFor(type);
  const comparisons = Object.entries(
    conditionSchema.safeParse(raw).data ?? { [Array.isArray(raw) ? "in" : "eq"]: raw },
  );
  if (comparisons.length === 0)
    throw new UserError(`${field} needs a value or a comparison: ${valid.join(", ")}.`);

  return comparisons.map(([name, value]) => {
    const operator = valid.find((candidate) => candidate === name);
    if (!operator) throw new UserError(`${field} has no comparison "${name}". It has: ${valid.join(", ")}.`);

    const given: unknown[] = operator === "in" && Array.isArray(value) && value.length > 0 ? value : [value];
    if (given.includes(null) && type === "words")
      throw new UserError("words always have a value, so they are never null.");
    if (given.includes(null) && !["eq", "ne", "in"].includes(operator))
      throw new UserError(`${field} can only be null or not null. Give “${operator}” a value.`);

    const values = given.map((each) =>
      each === null ? null : asStored(field, operator, readValue(field, type, each)),
    );
    return { kind: "test", field, type, operator, values };
  });
}

const oneOf = (field: string, choices: string[]): Phrase =>
  phrase("{field} is one of: {choices}.", { field, choices: choices.join(", ") });

function readValue(field: string, type: FieldType, raw: unknown): Present {
  const text = typeof raw === "string" || typeof raw === "number" ? String(raw).trim() : "";
  const choices = CHOICES[type];

  if (type === "number") {
    if (!/^-?\d+(\.\d+)?$/.test(text))
      throw new UserError(phrase("{field} is compared with a number.", { field }));
    return Number(text);
  }
  if (choices && !choices.includes(folded(text))) throw new UserError(oneOf(field, choices));
  if (text === "")
    throw new UserError(phrase("{field} is compared with text, and that is missing.", { field }));

  return text;
}

/** Spells a value as events do ("mon" becomes "Monday"), since it would otherwise never match. */
function asStored(field: string, operator: Operator, value: Present): Present {
  const text = String(value);
  if (field === "client" && /^@./.test(text)) return text.slice(1).replaceAll("_", " ");
  if (operator === "contains") return value;

  if (field === "currency") {
    const [code, another] = currenciesFor(text.toUpperCase());
    if (!code || another)
      throw new UserError(phrase("currency is compared with a three-letter code, such as USD."));

    return code;
  }

  if (field === "weekday") {
    const day = WEEKDAYS.find((name) => folded(text).startsWith(folded(name).slice(0, 3)));
    if (!day) throw new UserError(oneOf(field, WEEKDAYS));

    return day;
  }

  return value;
}

export function testsIn(clause: Clause): Test[] {
  if (clause.kind === "test") return [clause];

  return clause.kind === "not" ? testsIn(clause.clause) : clause.clauses.flatMap(testsIn);
}

export function holds(clause: Clause, facts: Facts): boolean {
  switch (clause.kind) {
    case "all":
      return clause.clauses.every((inner) => holds(inner, facts));
    case "any":
      return clause.clauses.some((inner) => holds(inner, facts));
    case "not":
      return !holds(clause.clause, facts);
    case "test": {
      const { field, operator, values } = clause;
      const present = [facts[field] ?? []].flat();
      const some = (wanted: Operator): boolean =>
        values.some((value) =>
          value === null
            ? present.length === 0
            : present.some((fact) => compares(clause, wanted, fact, value)),
        );

      return operator === "ne" ? !some("eq") : some(operator);
    }
  }
}

function hasWords(text: string, sought: string): boolean {
  const words = wordsIn(sought);

  // Splitting a whole page into words is slow, and most pages lack the words altogether.
  return (
    words.every((word) => text.includes(word)) &&
    ` ${wordsIn(text).join(" ")} `.includes(` ${words.join(" ") || sought} `)
  );
}

function compares({ field, type }: Test, operator: Operator, fact: Present, value: Present): boolean {
  const [left, right] = [folded(String(fact)), folded(String(value))];

  if (type === "list") return left === normalTag(right);
  if (operator === "contains") return left.includes(right);
  if (type === "words") return hasWords(left, right);
  if (field === "merchant") return merchantKeyOf(left) === merchantKeyOf(right);
  if (field === "waiting_for") return left.replace(/^@/, "") === right.replace(/^@/, "");
  if (type === "text") return left === right;

  const choices = CHOICES[type];
  const gap = choices ? choices.indexOf(left) - choices.indexOf(right) : Number(fact) - Number(value);

  return {
    eq: gap === 0,
    in: gap === 0,
    ne: gap !== 0,
    gt: gap > 0,
    gte: gap >= 0,
    lt: gap < 0,
    lte: gap <= 0,
  }[operator];
}
