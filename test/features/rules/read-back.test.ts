import fc from "fast-check";
import { expect, test } from "vitest";
import { holds, readCondition } from "../../../src/engine/events/conditions.ts";
import { describeCondition } from "../../../src/features/rules/describe-condition.ts";
import { typedCondition } from "../../../src/features/rules/typed-condition.ts";

const TRIGGER = "task.waiting";
const TEXTS = [
  ...["GB", "Acme Corp", "Marks and Spencer", "this or that", "Smith, Jones", "Acme (UK)", "Acme Inc."],
  ...[
    "null",
    "empty",
    "set",
    "not yet",
    "over there",
    "status quo",
    "it is late",
    'the "best"',
    "“B”",
    "cat",
  ],
];

const one = (...values) => fc.constantFrom(...values);
const comparison = (field, operators, value) =>
  fc
    .tuple(field, one(...operators), value)
    .map(([name, operator, given]) => ({ [name]: { [operator]: given } }));

const text = one(...TEXTS);
const number = one(0, 3, 2.5, -1);
const textField = one("client", "waiting_for", "task_title", "tags", "due");
const numberField = one("waiting_days", "estimate_minutes");

const { condition } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(
      comparison(fc.oneof(textField, one("words")), ["eq", "ne", "contains"], text),
      comparison(fc.oneof(textField, numberField), ["eq", "ne"], one(null)),
      comparison(textField, ["in"], fc.array(fc.option(text), { minLength: 1, maxLength: 3 })),
      comparison(numberField, ["eq", "ne", "gt", "gte", "lt", "lte"], number),
      comparison(one("priority"), ["eq", "ne", "gte", "lt"], one("low", "high")),
    ),
    fc.record({ not: tie("condition") }),
    fc.record({ all: fc.array(tie("condition"), { minLength: 2, maxLength: 3 }) }),
    fc.record({ any: fc.array(tie("condition"), { minLength: 2, maxLength: 3 }) }),
  ),
}));

const facts = fc.record({
  client: fc.option(text),
  waiting_for: fc.option(text),
  task_title: text,
  due: fc.option(text),
  words: one(...TEXTS, "category"),
  tags: fc.subarray(["gb", "acme_corp", "null", "empty"]),
  waiting_days: number,
  estimate_minutes: fc.option(number),
  priority: one("low", "normal", "high"),
});

test("a condition as it is shown reads back to one that holds for the same tasks", () => {
  const tasks = fc.sample(facts, { seed: 3, numRuns: 60 });
  const verdicts = (given) => {
    const clause = readCondition(TRIGGER, given);

    return tasks.map((task) => holds(clause, task));
  };

  fc.assert(
    fc.property(condition, (given) => {
      const shown = describeCondition(TRIGGER, given);

      expect(verdicts(typedCondition(TRIGGER, shown)), shown).toEqual(verdicts(given));
    }),
    { seed: 3, numRuns: 300 },
  );
});

test.each([
  [
    "waiting_for != null AND days_waiting > 3",
    { all: [{ waiting_for: { ne: null } }, { waiting_days: { gt: 3 } }] },
  ],
  ["client == NULL", { client: null }],
  ["client is not set", { client: null }],
  ["client is set", { client: { ne: null } }],
  ["no client", { client: null }],
  ["has no tags", { tags: null }],
  ["estimate is empty", { estimate_minutes: null }],
  ["client is GB or none", { client: { in: ["GB", null] } }],
  ['client is "null"', { client: "null" }],
  ["words include null", { words: "null" }],
])("%s", (typed, expected) => {
  expect(typedCondition(TRIGGER, typed)).toEqual(expected);
});

test("null is no value, and cannot be over or under another", () => {
  const unowned = readCondition(TRIGGER, { client: null, days_waiting: { gt: 3 } });

  expect(holds(unowned, { client: null, waiting_days: 4 })).toBe(true);
  expect(holds(unowned, { client: "null", waiting_days: 4 })).toBe(false);
  expect(() => readCondition(TRIGGER, { waiting_days: { gt: null } })).toThrow("null or not null");
});
