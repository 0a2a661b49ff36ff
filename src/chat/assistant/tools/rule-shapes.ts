// What a model reads of a rule's condition and action. Some servers send only the properties that are listed.
import { actionSchema } from "../../../db/shapes/rule-action.ts";

const [text, number] = [{ type: "string" }, { type: "number" }];
const list = { type: "array", items: text };
const object = (properties: object): object => ({ type: "object", properties });

// Only the commonest tests are spelt out, as nesting them all would not fit a small model.
const comparison = object({ gt: number, lt: number });

export const CONDITION = {
  client: text,
  priority: text,
  tags: text,
  words: { ...text, description: "What its text mentions" },
  merchant: text,
  days_before: number,
  days_overdue: comparison,
  waiting_days: comparison,
  amount: comparison,
};

export const ACTION = {
  type: { ...text, enum: actionSchema.options.map(({ shape }) => shape.type.value) },
  daily: { type: "boolean" },
  template: text,
  items: list,
  tags: list,
  priority: text,
  dueInDays: number,
  scheduleId: number,
  url: text,
  headers: { type: "object" },
};
