import { orRefusal, UserError } from "../../src/base/errors.ts";
import type { Condition } from "../../src/db/shapes/condition.ts";
import { FIELDS, type Trigger, triggerSchema } from "../../src/db/shapes/trigger.ts";
import { checkAction } from "../../src/engine/events/actions.ts";
import { readCondition } from "../../src/engine/events/conditions.ts";
import { parseInput } from "../../src/engine/operation.ts";
import type { Scope } from "../../src/engine/scope.ts";
import { saveRule } from "../../src/features/rules/operations.ts";
import { typedCondition, typedTest } from "../../src/features/rules/typed-condition.ts";
import { meansAlways } from "../../src/language/index.ts";
import type { When } from "../../src/language/time/reading.ts";
import { pressedCadence, typedCadence } from "../cadence.ts";
import { picked } from "../controls.ts";
import { afterActionPress, afterActionText } from "./action-answers.ts";
import { type Draft, type Form, merged, moved } from "./draft.ts";
import { offersFor } from "./offers.ts";

const PARTS = ["name", "trigger", "cadence", "condition", "action"] as const;

const passes = (check: () => unknown): boolean => !(orRefusal(check) instanceof UserError);

export function afterPress(scope: Scope, form: Form, value: string): Form {
  const { page, draft } = form;
  const { trigger } = merged(scope, draft);

  const previous = form.behind.at(-1);
  if (value === "back" && previous) return { ...previous, behind: form.behind.slice(0, -1) };
  if (value === "keep") return onward(scope, form, {});

  switch (page.name) {
    case "trigger":
      return withTrigger(scope, form, picked(triggerSchema.options, value));

    case "cadence":
    case "whichTime":
      return value === "follow"
        ? onward(scope, form, { timezone: null })
        : withTime(scope, form, pressedCadence(page, value, "rule"));

    case "condition": {
      if (value === "always") return onward(scope, form, { condition: {} });

      const field = picked(Object.keys(FIELDS[trigger]), value);
      return moved(form, { name: "value", field, offers: offersFor(scope, field) });
    }

    case "value":
      return withTest(scope, form, typedTest(trigger, page.field, picked(page.offers, value)));

    case "preview":
    case "name":
      return moved(form, { name: PARTS.find((part) => part === value) ?? "preview" });

    default:
      return afterActionPress(scope, form, page, value);
  }
}

export function afterText(scope: Scope, form: Form, text: string): Form | null {
  const { page } = form;
  const current = merged(scope, form.draft);

  switch (page.name) {
    case "trigger":
    case "preview":
      return null;

    case "name":
      return onward(scope, form, { name: parseInput(saveRule.input.shape.name, text) });

    case "cadence":
    case "whichTime": {
      const answer = typedCadence(scope, current, text, "rule");

      return "timing" in answer ? withTime(scope, form, answer) : moved(form, answer);
    }

    case "condition":
      return onward(scope, form, {
        condition: meansAlways(text) ? {} : typedCondition(current.trigger, text),
      });

    case "value":
      return withTest(scope, form, typedTest(current.trigger, page.field, text));

    default:
      return afterActionText(scope, form, page, text);
  }
}

/** To the preview, unless an action that suits the trigger is still to be chosen. */
function onward(scope: Scope, form: Form, answered: Draft): Form {
  const { trigger, action } = merged(scope, { ...form.draft, ...answered });
  const isComplete = action !== undefined && passes(() => checkAction(trigger, action));

  return moved(form, { name: isComplete ? "preview" : "action" }, answered);
}

function withTrigger(scope: Scope, form: Form, trigger: Trigger): Form {
  const { condition } = merged(scope, form.draft);
  const kept = passes(() => readCondition(trigger, condition)) ? condition : {};

  if (trigger === "cron") return moved(form, { name: "cadence" }, { trigger, condition: kept });

  const untimed = { timing: undefined, timezone: undefined };
  return moved(form, { name: "condition" }, { trigger, condition: kept, ...untimed });
}

function withTime(scope: Scope, form: Form, { timing, zone }: When): Form {
  return onward(scope, form, zone ? { timing, timezone: zone } : { timing });
}

/** A test that is made with buttons is added to what is there. */
function withTest(scope: Scope, form: Form, test: Condition): Form {
  const { trigger, condition } = merged(scope, form.draft);
  const [key, ...others] = Object.keys(condition);
  const earlier = key === "all" && others.length === 0 ? [condition.all].flat() : [condition];
  const joined = key === undefined ? test : { all: [...earlier, test] };

  readCondition(trigger, joined);
  return onward(scope, form, { condition: joined });
}
