import { expect, test } from "vitest";
import { holds, readCondition } from "../../../src/engine/events/conditions.ts";
import { checkTemplate } from "../../../src/engine/events/templates.ts";
import { plainEmail } from "../../../src/features/rules/email.ts";
import { typedCondition } from "../../../src/features/rules/typed-condition.ts";

const CHARGE = "transaction.created";

test.each([
  ["task.created", "client = @GB", { client: "GB" }, true],
  ["task.created", "client is not @Big_Co", { client: "Big Co" }, false],
  [CHARGE, "amount > $50", { amount: "60", currency: "USD" }, true],
  [CHARGE, "amount > $50", { amount: "40", currency: "USD" }, false],
  [CHARGE, "amount over 50 euros", { amount: "60", currency: "EUR" }, true],
  [CHARGE, "amount > €50", { amount: "60", currency: "JPY" }, false],
  [CHARGE, "currency is €", { currency: "EUR" }, true],
  ["cron", "weekday is mon", { weekday: "Monday" }, true],
])("on %s, “%s” with %j is %s", (trigger, text, facts, expected) => {
  expect(holds(readCondition(trigger, typedCondition(trigger, text)), facts)).toBe(expected);
});

test("a name in single braces is refused, and other braces are text", () => {
  expect(() => checkTemplate("task.created", "Do {task_title}")).toThrow("{{task_title}}");
  expect(() => checkTemplate("task.created", "Do {{task_title}} {soon}")).not.toThrow();
});

test.each([
  ["payment from Acme", "Hi Acme,"],
  ["Payment from Acme", "Hi Acme,"],
  ["Dana to send logo", "Hi Dana,"],
  ["Dana's reply", "Hi Dana,"],
  ["Dana from Acme", "Hi Dana,"],
  ["Big Co", "Hi Big Co,"],
  ["feedback", "Hi GB,"],
  ["the bank", "Hello,"],
])("an e-mail about waiting for %s opens “%s”", (waiting_for, greeting) => {
  expect(plainEmail({ task_title: "Reel", client: "GB", waiting_for }).split("\n\n")[1]).toBe(greeting);
});
