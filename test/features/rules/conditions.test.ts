import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UserError } from "../../../src/base/errors.ts";
import { holds, readCondition } from "../../../src/engine/events/conditions.ts";
import { checkTemplate, fillTemplate } from "../../../src/engine/events/templates.ts";

const SEEDED = { seed: 6, numRuns: 500 };
const PRIORITIES = ["low", "normal", "high"];
const TASK = {
  task_title: "Final cut",
  words: "Final cut, for Zoë 請求書を送る",
  client: "GB",
  priority: "normal",
  tags: ["video"],
  estimate_minutes: null,
  steps_left: 2,
};

const check = (condition, facts = TASK, trigger = "task.created") =>
  holds(readCondition(trigger, condition), facts);

describe("conditions", () => {
  test.each([
    [{}, true],
    [{ client: " gb " }, true],
    [{ client: "G" }, false],
    [{ client: { contains: "g" } }, true],
    [{ client: ["Acme", "GB"] }, true],
    [{ client: "GB", priority: "high" }, false],
    [{ tags: "#Video" }, true],
    [{ tags: "vid" }, false],
    [{ words: "CUT" }, true],
    [{ words: "cu" }, false],
    [{ words: "Zoe\u0308" }, true],
    [{ words: "請求書" }, true],
    [{ words: ".*" }, false],
    [{ priority: { gt: "Low" } }, true],
    [{ steps_left: { gte: "2", lt: 10 } }, true],
    [{ estimate_minutes: { lt: 5 } }, false],
    [{ estimate_minutes: { ne: 5 } }, true],
  ])("%j is %s", (condition, expected) => {
    expect(check(condition)).toBe(expected);
  });

  test.each([
    ["NETFLIX.COM", true],
    ["Netflix, Inc.", true],
    ["Netto", false],
  ])("merchant is Netflix, for %s: %s", (merchant, expected) => {
    expect(check({ merchant: "Netflix" }, { merchant }, "transaction.created")).toBe(expected);
  });

  test.each([
    [{ constructor: "x" }, 'no field "constructor"'],
    [{ client: { gt: "A" } }, "It has: eq, ne, contains, in"],
    [{ priority: "urgent" }, "low, normal, high"],
    [{ steps_left: "1 + 1" }, "compared with a number"],
    [{ client: " " }, "missing"],
    [{ any: [] }, "list of conditions"],
    [{ not: {} }, "cannot be empty"],
    [{ all: ["client"] }, "is an object"],
    [JSON.parse(`${'{"not":'.repeat(50)}{"client":"GB"}${"}".repeat(50)}`), "nests at most"],
    [{ client: "x".repeat(5000) }, "too long"],
  ])("refusal %# names its cause", (condition, cause) => {
    expect(() => check(condition)).toThrow(cause);
  });

  test("any tree of tests means what the same plain predicates do", () => {
    const signs = { eq: [0], ne: [-1, 1], gt: [1], gte: [0, 1], lt: [-1], lte: [-1, 0] };
    const operator = fc.constantFrom(...Object.keys(signs));
    const [name, rank] = [fc.constantFrom("a", "b", "ab"), fc.nat(2)];

    const leaf = fc.oneof(
      name.map((client) => [{ client: client.toUpperCase() }, (facts) => facts.client === client]),
      name.map((tag) => [{ tags: { ne: tag } }, (facts) => !facts.tags.includes(tag)]),
      fc
        .tuple(operator, rank)
        .map(([op, n]) => [
          { steps_left: { [op]: n } },
          (facts) => signs[op].includes(Math.sign(facts.steps_left - n)),
        ]),
      fc
        .tuple(operator, rank)
        .map(([op, n]) => [
          { priority: { [op]: PRIORITIES[n] } },
          (facts) => signs[op].includes(Math.sign(PRIORITIES.indexOf(facts.priority) - n)),
        ]),
    );
    const tree = (depth) => {
      if (depth === 0) return leaf;

      const inner = tree(depth - 1);
      const joined = (key, method) =>
        fc
          .array(inner, { minLength: 1, maxLength: 3 })
          .map((parts) => [
            { [key]: parts.map(([data]) => data) },
            (facts) => parts[method](([, meaning]) => meaning(facts)),
          ]);

      return fc.oneof(
        leaf,
        joined("all", "every"),
        joined("any", "some"),
        inner.map(([not, meaning]) => [{ not }, (facts) => !meaning(facts)]),
      );
    };
    const anyFacts = fc.record({
      client: fc.option(name),
      tags: fc.uniqueArray(name, { maxLength: 3 }),
      steps_left: rank,
      priority: fc.constantFrom(...PRIORITIES),
    });

    fc.assert(
      fc.property(
        tree(3),
        anyFacts,
        ([condition, meaning], facts) => check(condition, facts) === meaning(facts),
      ),
      SEEDED,
    );
  });

  test("any JSON is either a condition or refused in words", () => {
    const key = fc.constantFrom(
      "all",
      "any",
      "not",
      "client",
      "tags",
      "steps_left",
      "eq",
      "in",
      "gt",
      "toString",
    );
    const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.dictionary(key, fc.jsonValue({ maxDepth: 1 })));

    fc.assert(
      fc.property(fc.dictionary(key, value, { maxKeys: 2 }), (condition) => {
        try {
          return typeof check(condition) === "boolean";
        } catch (error) {
          return error instanceof UserError;
        }
      }),
      SEEDED,
    );
  });
});

describe("templates", () => {
  test.each([
    ["{{ task_title }} for {{client}}", "Final cut for GB"],
    ["{{tags}}: {{steps_left}} {left}", "video: 2 {left}"],
    ["Send {{waiting_for}} {{task_title}} {{due}}.", "Send Final cut."],
  ])("%s is filled", (template, text) => {
    checkTemplate("task.created", template);

    expect(fillTemplate(template, TASK)).toBe(text);
  });

  test.each([
    ["{{merchant}}", "It has: {{task_title}}"],
    ["{{constructor}}", "has no {{constructor}}"],
    ["{{client.length}}", "has no {{client.length}}"],
    ["{{client}", "lacks its braces"],
  ])("%s is refused", (template, cause) => {
    expect(() => checkTemplate("task.created", template)).toThrow(cause);
  });

  test("a value is never read as a template or a replacement pattern", () => {
    const value = fc.string({ unit: fc.constantFrom("{{client}}", "$&", "$1", "{", "}}", "a", " ") });

    fc.assert(
      fc.property(
        value,
        (title) => fillTemplate("<{{task_title}}>", { ...TASK, task_title: title }) === `<${title}>`,
      ),
      SEEDED,
    );
  });
});
