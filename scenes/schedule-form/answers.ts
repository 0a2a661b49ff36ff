import { UserError } from "../../src/base/errors.ts";
import { phrase } from "../../src/base/text/t.ts";
import { parseInput } from "../../src/engine/operation.ts";
import { type ConfigField, checkModel, findJobType } from "../../src/engine/plugins/config.ts";
import type { Scope } from "../../src/engine/scope.ts";
import { usualTiming } from "../../src/features/schedules/interval.ts";
import { onlyOneOfItsKind, saveSchedule } from "../../src/features/schedules/operations.ts";
import { checkValue, typedValue } from "../../src/features/schedules/typed-value.ts";
import { findZones } from "../../src/language/index.ts";
import type { When } from "../../src/language/time/reading.ts";
import { pressedCadence, typedCadence } from "../cadence.ts";
import { picked } from "../controls.ts";
import { type Draft, editing, type Form, type Page } from "./draft.ts";
import { fieldsOf, merged, optionsOf } from "./pages.ts";

function onward(form: Form, answered: Partial<Draft>): Form {
  const [page = { name: "preview" }, ...ahead] = form.ahead;

  return { ...form, draft: { ...form.draft, ...answered }, page, ahead, behind: [...form.behind, form.page] };
}

export function afterPress(scope: Scope, form: Form, value: string): Form {
  const { page, draft } = form;
  if (value === "keep") return onward(form, {});

  const previous = form.behind.at(-1);
  if (value === "back" && previous)
    return { ...form, page: previous, ahead: [page, ...form.ahead], behind: form.behind.slice(0, -1) };

  switch (page.name) {
    case "type": {
      checkModel(scope.core, findJobType(scope.core, value));

      const only = onlyOneOfItsKind(scope, value);
      if (only) return { ...editing(only.id), isOnlyOne: true };

      const fields = fieldsOf(scope, { ...draft, jobType: value })
        .filter(({ advanced }) => !advanced)
        .map(({ key }): Page => ({ name: "field", key }));

      return onward(
        { ...form, ahead: [...fields, { name: "cadence" }, { name: "zone" }] },
        {
          jobType: value,
          config: {},
          reset: [],
          timing: draft.timing ?? usualTiming(scope, findJobType(scope.core, value)),
        },
      );
    }

    case "field":
      if (value === "skip") return onward(form, { reset: [...draft.reset, page.key] });
      return withField(scope, form, page.key, (field) => picked(optionsOf(field), value));

    case "cadence":
    case "whichTime":
      return withTime(form, pressedCadence(page, value, "schedule"));

    case "zone":
      return onward(form, { timezone: null });

    case "whichZone":
      return onward(form, { timezone: picked(page.zones, value).zone });

    default:
      if (value === "name" || value === "cadence" || value === "zone")
        return { ...form, behind: [], page: { name: value } };
      return { ...form, behind: [], page: { name: "field", key: picked(fieldsOf(scope, draft), value).key } };
  }
}

export async function afterText(scope: Scope, form: Form, text: string): Promise<Form | null> {
  const { page, draft } = form;

  switch (page.name) {
    case "field":
      return withField(scope, form, page.key, (field) => typedValue(field, text));

    case "name":
      return onward(form, { name: parseInput(saveSchedule.input.shape.name, text) });

    case "cadence":
    case "whichTime": {
      const answer = typedCadence(scope, merged(scope, draft), text, "schedule");

      return "timing" in answer ? withTime(form, answer) : { ...form, page: answer };
    }

    case "zone":
    case "whichZone": {
      const zones = await findZones(text);
      const [first, second] = zones;
      if (!first)
        throw new UserError(phrase("I don't know that place. Try the nearest big city, or /cancel."));

      return second
        ? { ...form, page: { name: "whichZone", zones } }
        : onward(form, { timezone: first.zone });
    }

    default:
      return null;
  }
}

function withTime(form: Form, { timing, zone }: When): Form {
  if (!zone) return onward(form, { timing });

  const ahead = form.ahead.filter(({ name }) => name !== "zone");
  return onward({ ...form, ahead }, { timing, timezone: zone });
}

function withField(scope: Scope, form: Form, key: string, read: (field: ConfigField) => unknown): Form {
  const { draft } = form;
  const field = fieldsOf(scope, draft).find((candidate) => candidate.key === key);
  if (!field) return onward(form, {});

  const value = checkValue(findJobType(scope.core, merged(scope, draft).jobType), field, read(field));

  return onward(form, {
    config: { ...draft.config, [key]: value },
    reset: draft.reset.filter((other) => other !== key),
  });
}
