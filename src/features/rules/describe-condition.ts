import { isDeepStrictEqual } from "node:util";
import { orRefusal } from "../../base/errors.ts";
import { inEnglish, type Phrase, phrase, t, translate, word } from "../../base/text/t.ts";
import type { Condition } from "../../db/shapes/condition.ts";
import type { Trigger } from "../../db/shapes/trigger.ts";
import {
  type Clause,
  type Operator,
  readCondition,
  type Test,
  testsIn,
  type Value,
} from "../../engine/events/conditions.ts";
import { typedCondition } from "./typed-condition.ts";

const FIELD_LABELS: Record<string, Phrase> = {
  task_title: phrase("task title"),
  note_title: phrase("note title"),
  words: phrase("words"),
  client: phrase("client"),
  priority: phrase("priority"),
  status: phrase("status"),
  tags: phrase("tags"),
  source: phrase("source"),
  due: phrase("due"),
  estimate_minutes: phrase("estimate minutes"),
  steps_left: phrase("steps left"),
  waiting_for: phrase("waiting for"),
  waiting_days: phrase("waiting days"),
  days_before: phrase("days before"),
  days_overdue: phrase("days overdue"),
  url: phrase("url"),
  merchant: phrase("merchant"),
  amount: phrase("amount"),
  currency: phrase("currency"),
  date: phrase("date"),
  weekday: phrase("weekday"),
};

export const fieldLabel = (field: string): string => word(FIELD_LABELS[field] ?? field);

/** To follow "If". Null when it always holds. In English, it can be typed back into the form. */
export function describeCondition(trigger: Trigger, condition: Condition): string | null {
  return describeClause(trigger, readCondition(trigger, condition), false) || null;
}

const both = (one: string, other: string): string => t("{one} and {other}", { one, other });
const either = (one: string, other: string): string => t("{one} or {other}", { one, other });

function describeClause(trigger: Trigger, clause: Clause, nested: boolean): string {
  if (clause.kind === "not")
    return t("not ({condition})", { condition: describeClause(trigger, clause.clause, false) });
  if (clause.kind === "test") {
    const values = clause.values.map((value) => describeValue(trigger, clause, value));
    return comparison(clause, values.reduce(either));
  }

  const [first = "", ...others] = clause.clauses.map((inner) => describeClause(trigger, inner, true));
  const joined = others.reduce(clause.kind === "all" ? both : either, first);

  return nested && others.length > 0 ? `(${joined})` : joined;
}

function comparison({ field, type, operator, values }: Test, value: string): string {
  const parts = { field: fieldLabel(field), value };

  if (type === "list" || type === "words") {
    if (values.includes(null))
      return t(operator === "ne" ? "{field} are not {value}" : "{field} are {value}", parts);
    if (type === "words" && operator === "contains") return t("{field} contain {value}", parts);

    return t(operator === "ne" ? "{field} lack {value}" : "{field} include {value}", parts);
  }

  const byOperator: Record<Operator, Phrase> = {
    eq: phrase("{field} is {value}", parts),
    in: phrase("{field} is {value}", parts),
    ne: phrase("{field} is not {value}", parts),
    gt: phrase("{field} is over {value}", parts),
    gte: phrase("{field} is at least {value}", parts),
    lt: phrase("{field} is under {value}", parts),
    lte: phrase("{field} is at most {value}", parts),
    contains: phrase("{field} contains {value}", parts),
  };
  return word(byOperator[operator]);
}

function describeValue(trigger: Trigger, test: Test, value: Value): string {
  if (value === null) return t("empty");
  if (typeof value === "number") return String(value);
  if (inEnglish(() => readsBack(trigger, test, value)))
    return ["priority", "status", "weekday"].includes(test.field) ? translate(value) : value;
  if (!/[“”]/.test(value)) return `“${value}”`;

  return value.includes('"') ? `«${value}»` : `"${value}"`;
}

/** Whether the form would read the value as it is, alone and in a list. "Marks and Spencer" needs quotes. */
function readsBack(trigger: Trigger, test: Test, value: string): boolean {
  const valuesIn = (text: string): Value[] =>
    testsIn(readCondition(trigger, typedCondition(trigger, comparison(test, text)))).flatMap(
      ({ values }) => values,
    );
  const read = orRefusal(() => [...valuesIn(value), ...valuesIn(either(value, value))]);

  return isDeepStrictEqual(read, [value, value, value]);
}
