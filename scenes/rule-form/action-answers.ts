import { UserError } from "../../src/base/errors.ts";
import { phrase } from "../../src/base/text/t.ts";
import { folded } from "../../src/base/text/words.ts";
import { actionSchema, type RuleAction } from "../../src/db/shapes/rule-action.ts";
import { checkAction } from "../../src/engine/events/actions.ts";
import { withSecretsOf } from "../../src/engine/events/webhooks.ts";
import { parseInput } from "../../src/engine/operation.ts";
import type { Scope } from "../../src/engine/scope.ts";
import { tagsToAdd, textExample, typedHeaders, typedSteps } from "../../src/features/rules/form.ts";
import { listSchedules } from "../../src/features/schedules/operations.ts";
import { typedAddress } from "../../src/io/net/links.ts";
import { typedDayCount } from "../../src/language/index.ts";
import { type ActionPage, type Form, merged, moved } from "./draft.ts";

/** The page that asks for what an action needs. Those left out need nothing. */
const DETAILS: Record<string, ActionPage> = {
  notify: { name: "text", action: { type: "notify" } },
  daily: { name: "text", action: { type: "notify", daily: true } },
  draft_email: { name: "text", action: { type: "draft_email" } },
  add_checklist: { name: "steps" },
  create_task: { name: "title" },
  set_priority: { name: "priority", action: { type: "set_priority" } },
  add_tags: { name: "tags" },
  run_schedule: { name: "schedule" },
  webhook: { name: "address" },
};

export function afterActionPress(scope: Scope, form: Form, page: ActionPage, value: string): Form {
  switch (page.name) {
    case "text":
      return value === "example"
        ? finished(scope, form, { ...page.action, template: textExample(merged(scope, form.draft).trigger) })
        : finished(scope, form, page.action);

    case "address":
      return withAddress(form, merged(scope, form.draft).action);

    case "due":
      return withDue(scope, form, { ...page.action, ...(value !== "none" && { dueInDays: Number(value) }) });

    case "priority":
      return finished(scope, form, { ...page.action, priority: value });

    case "schedule":
      return finished(scope, form, { type: "run_schedule", scheduleId: Number(value) });

    default: {
      const details = DETAILS[value];

      return details ? moved(form, details) : finished(scope, form, { type: value });
    }
  }
}

export function afterActionText(scope: Scope, form: Form, page: ActionPage, text: string): Form | null {
  switch (page.name) {
    case "text":
      return finished(scope, form, { ...page.action, template: text });

    case "address": {
      const [address = "", ...rest] = text.split("\n");
      const headers = rest.length > 0 && { headers: typedHeaders(rest.join("\n")) };
      const action = checked(scope, form, {
        type: "webhook",
        url: typedAddress(address),
        ...headers,
      } as const);

      return withAddress(form, withSecretsOf(merged(scope, form.draft).action, action));
    }

    case "title":
      return moved(form, {
        name: "due",
        action: checked(scope, form, { type: "create_task", template: text } as const),
      });

    case "due": {
      const days = typedDayCount(text);
      if (days === null || days > 366)
        throw new UserError(phrase("Send a number of days from 0 to 366, or /cancel."));

      return withDue(scope, form, { ...page.action, dueInDays: days });
    }

    case "steps":
      return finished(scope, form, { type: "add_checklist", items: typedSteps(text) });

    case "tags":
      return finished(scope, form, { type: "add_tags", tags: tagsToAdd(text) });

    case "schedule": {
      const [schedule, twin] = listSchedules(scope, {}).filter(({ name }) => folded(name) === folded(text));
      if (!schedule) throw new UserError(phrase("No schedule has that name. Pick a button, or /cancel."));
      if (twin) throw new UserError(phrase("Two schedules have that name. Pick a button, or /cancel."));

      return finished(scope, form, { type: "run_schedule", scheduleId: schedule.id });
    }

    default:
      return null;
  }
}

function withAddress(form: Form, action: RuleAction | undefined): Form {
  if (action?.type !== "webhook") return form;

  const { template: _template, ...untexted } = action;
  return moved(form, { name: "text", action: untexted });
}

function withDue(scope: Scope, form: Form, action: Extract<RuleAction, { type: "create_task" }>): Form {
  return moved(form, { name: "priority", action: checked(scope, form, action) });
}

function checked<Action>(scope: Scope, form: Form, action: Action): Action & RuleAction {
  const parsed = parseInput(actionSchema, action);
  checkAction(merged(scope, form.draft).trigger, parsed);

  return { ...action, ...parsed };
}

function finished(scope: Scope, form: Form, action: object): Form {
  return moved(form, { name: "preview" }, { action: checked(scope, form, action) });
}
