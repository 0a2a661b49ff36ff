import type { Condition } from "../../db/shapes/condition.ts";
import { FIELDS, type Trigger } from "../../db/shapes/trigger.ts";
import { fieldType, operatorsFor, readCondition } from "../../engine/events/conditions.ts";
import { type Field, readTypedCondition, readTypedTest } from "../../language/index.ts";

function fieldOf(trigger: Trigger, name: string): Field {
  const type = fieldType(trigger, name);

  return { name, type, operators: operatorsFor(type) };
}

function checked(trigger: Trigger, condition: Condition): Condition {
  readCondition(trigger, condition);
  return condition;
}

/** Throws a UserError that says what to mend. */
export function typedCondition(trigger: Trigger, text: string): Condition {
  const fields = Object.keys(FIELDS[trigger]).map((name) => fieldOf(trigger, name));

  return checked(trigger, readTypedCondition(fields, text));
}

export function typedTest(trigger: Trigger, field: string, text: string): Condition {
  return checked(trigger, readTypedTest(fieldOf(trigger, field), text));
}
