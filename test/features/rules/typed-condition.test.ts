import fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../../src/base/errors.ts";
import { readCondition } from "../../../src/engine/events/conditions.ts";
import { typedCondition, typedTest } from "../../../src/features/rules/typed-condition.ts";

const GB = { client: "GB" };

test.each([
  ["client is GB", GB],
  ["If the Client = GB.", GB],
  ["client:GB", GB],
  ["project GB", GB],
  ["client is Overland", { client: "Overland" }],
  ["client is Notion", { client: "Notion" }],
  ["client isn’t GB", { client: { ne: "GB" } }],
  ["client != GB", { client: { ne: "GB" } }],
  ["client is GB or Acme Ltd", { client: { in: ["GB", "Acme Ltd"] } }],
  ["client is not GB, Acme, or Zed", { not: { client: { in: ["GB", "Acme", "Zed"] } } }],
  ["client is “Marks and Spencer (UK), Ltd”", { client: "Marks and Spencer (UK), Ltd" }],
  ["client is GB and priority is not low", { all: [GB, { priority: { ne: "low" } }] }],
  ["priority high", { priority: "high" }],
  ["priority is normal or higher", { priority: { gte: "normal" } }],
  ["waiting over 3 days", { waiting_days: { gt: 3 } }],
  ["waiting for more than 2 weeks", { waiting_days: { gt: 14 } }],
  ["waiting_days>=3", { waiting_days: { gte: 3 } }],
  ["waiting 3 days or more", { waiting_days: { gte: 3 } }],
  ["waiting 3 or more days", { waiting_days: { gte: 3 } }],
  ["waiting for Sam", { waiting_for: "Sam" }],
  ["estimate is at least 1,5 hours", { estimate_minutes: { gte: 90 } }],
  [
    "tags has work or words contain invoice",
    { any: [{ tags: { contains: "work" } }, { words: { contains: "invoice" } }] },
  ],
  ["title does not contain draft", { not: { task_title: { contains: "draft" } } }],
  [
    "words contain bill or invoice",
    { any: [{ words: { contains: "bill" } }, { words: { contains: "invoice" } }] },
  ],
  ["client is GB or not priority low", { any: [GB, { not: { priority: "low" } }] }],
  [
    "client is GB AND NOT (priority is low OR tag later)",
    { all: [GB, { not: { any: [{ priority: "low" }, { tags: "later" }] } }] },
  ],
])("%s", (text, condition) => {
  expect(typedCondition("task.waiting", text)).toEqual(condition);
});

test.each([
  ["days_before 2", { days_before: 2 }],
  ["due in 2 days", { days_before: 2 }],
  ["due within 1 week", { days_before: { lte: 7 } }],
])("%s, of a deadline", (text, condition) => {
  expect(typedCondition("task.due_approaching", text)).toEqual(condition);
});

test.each([
  ["client is GB and priority is high or tags has work", "Add brackets"],
  ["colour is red", "The fields are: waiting days, task title, words, client"],
  ["client is GB or colour is red", "“colour is red” starts with no field"],
  ["client is Marks and Spencer", "Put quotes around"],
  ["priority is urgent", "low, normal, high"],
  ["client over 3", "is, is not, contains"],
  ["waiting over 3 hours", "plain number"],
  ["estimate over 1,000", "plain number"],
  ["client is", "Say what “client” is compared with"],
  ["client is GB and", "missing"],
  ["(client is GB", "not closed"],
  ["client is GB)", "not opened"],
  ["(".repeat(5000), "at most 700 characters"],
])("refused, case %#", (text, cause) => {
  expect(() => typedCondition("task.waiting", text)).toThrow(cause);
});

test.each([
  ["client", "GB", GB],
  ["client", "client is GB", GB],
  ["client", "Project X", { client: "Project X" }],
  ["client", "Marks and Spencer", { client: "Marks and Spencer" }],
  ["priority", "not low", { priority: { ne: "low" } }],
  ["waiting_days", "over 3 days", { waiting_days: { gt: 3 } }],
])("the value of %s: %s", (field, text, condition) => {
  expect(typedTest("task.waiting", field, text)).toEqual(condition);
});

test("any words give a valid condition or a message", () => {
  const words =
    'client priority waiting for tags is not and or over 3 days low ( ) , " “ contains constructor more'.split(
      " ",
    );

  fc.assert(
    fc.property(fc.array(fc.constantFrom(...words), { maxLength: 12 }), (picked) => {
      let condition = {};

      try {
        condition = typedCondition("task.waiting", picked.join(" "));
      } catch (error) {
        expect(error).toBeInstanceOf(UserError);
      }

      expect(() => readCondition("task.waiting", condition)).not.toThrow();
    }),
    { seed: 6, numRuns: 2000 },
  );
});
