// The "Then" of the rule form: which action, and the fields that it takes.
import { html } from "hono/html";
import type { z } from "zod";
import { UserError } from "../../../src/base/errors.ts";
import { phrase, t, word } from "../../../src/base/text/t.ts";
import { capitalised, oneLine } from "../../../src/base/text/words.ts";
import { actionSchema, type RuleAction } from "../../../src/db/shapes/rule-action.ts";
import { FIELDS, type Trigger, triggerSchema } from "../../../src/db/shapes/trigger.ts";
import { checkAction } from "../../../src/engine/events/actions.ts";
import { checkTemplate } from "../../../src/engine/events/templates.ts";
import { checkBody, withoutSecrets, withSecretsOf } from "../../../src/engine/events/webhooks.ts";
import { parseInput } from "../../../src/engine/operation.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { ACTION_NAMES } from "../../../src/features/rules/describe.ts";
import {
  type ActionChoice,
  actionChoices,
  headerLines,
  tagsToAdd,
  textExample,
  typedHeaders,
  typedSteps,
} from "../../../src/features/rules/form.ts";
import { listSchedules } from "../../../src/features/schedules/operations.ts";
import { typedAddress } from "../../../src/io/net/links.ts";
import { typedDayCount } from "../../../src/language/index.ts";
import { type Field, onlyWith, priorityOptions } from "../form/fields.ts";
import type { Reading } from "../form/reading.ts";
import type { Html } from "../layout.ts";
import type { Typed } from "../typed.ts";

/** A field of the form, and the key of the action that it fills. */
interface Part {
  key: string;
  of: ActionChoice[];
  read?: (text: string) => unknown;
}

const PARTS = {
  notice: { key: "template", of: ["notify", "daily"] },
  email: { key: "template", of: ["draft_email"] },
  steps: { key: "items", of: ["add_checklist"], read: typedSteps },
  title: { key: "template", of: ["create_task"] },
  due: { key: "dueInDays", of: ["create_task"], read: readDays },
  taskPriority: { key: "priority", of: ["create_task"] },
  priority: { key: "priority", of: ["set_priority"] },
  tags: { key: "tags", of: ["add_tags"], read: tagsToAdd },
  schedule: { key: "scheduleId", of: ["run_schedule"], read: Number },
  address: { key: "url", of: ["webhook"], read: typedAddress },
  body: { key: "template", of: ["webhook"] },
  headers: { key: "headers", of: ["webhook"], read: typedHeaders },
} satisfies Record<string, Part>;

const partsOf = (choice: ActionChoice): [name: string, part: Part][] =>
  Object.entries<Part>(PARTS).filter(([, { of }]) => of.includes(choice));

const choiceOf = (action: RuleAction): ActionChoice =>
  action.type === "notify" && action.daily ? "daily" : action.type;

/** A hint that follows the chosen trigger. */
export function byTrigger(hint: (trigger: Trigger) => unknown): Html {
  return html`${triggerSchema.options.map((trigger) => html`<span ${onlyWith([trigger])}>${hint(trigger)} </span>`)}`;
}

function namesHint(trigger: Trigger): unknown {
  const names = Object.keys(FIELDS[trigger]).map((name) => html`<code>{{${name}}}</code> `);

  return t.parts("It may hold these names: {names}", { names: html`${names}` });
}

export function actionFields(scope: Scope, stored: RuleAction | undefined): Field[] {
  const field = (name: keyof typeof PARTS, title: string, more: Partial<Field>): Field => ({
    name,
    title,
    onlyWith: PARTS[name].of,
    ...more,
  });
  const exampleHint = byTrigger((trigger) => [
    t("Such as “{text}”.", { text: textExample(trigger) }),
    " ",
    namesHint(trigger),
  ]);
  const priorities = priorityOptions();

  const schedules = listSchedules(scope, {}).map(({ id, name }): [string, string] => [
    String(id),
    oneLine(name, 60),
  ]);
  // A rule whose schedule was deleted can still be renamed, or given another.
  if (stored?.type === "run_schedule" && !schedules.some(([id]) => Number(id) === stored.scheduleId))
    schedules.push([String(stored.scheduleId), capitalised(t("a deleted schedule"))]);

  const chips = (Object.keys(ACTION_NAMES) as ActionChoice[]).map((value) => ({
    value,
    label: capitalised(word(ACTION_NAMES[value])),
    onlyWith: triggerSchema.options.filter((trigger) => actionChoices(trigger).includes(value)),
  }));

  return [
    { name: "action", title: t("Then"), chips },
    field("notice", t("Text of the notice"), {
      isLong: true,
      placeholder: t("Standard text"),
      hint: exampleHint,
    }),
    field("email", t("Text of the e-mail"), {
      isLong: true,
      placeholder: t("Standard text"),
      hint: byTrigger(namesHint),
    }),
    field("steps", t("Steps"), {
      isLong: true,
      required: true,
      hint: t("Type them, one a line or with commas between."),
    }),
    field("title", t("Title of the new task"), { required: true, hint: exampleHint }),
    field("due", t("Days until it is due"), {
      placeholder: t("No deadline"),
      hint: t("0 is the same day."),
      mode: "numeric",
    }),
    field("taskPriority", t("Its priority"), { options: [["", t("Not set")], ...priorities] }),
    field("priority", t("New priority"), { options: priorities }),
    field("tags", t("Tags"), { required: true, hint: t("Put commas between them.") }),
    field("schedule", t("Schedule"), {
      required: true,
      options: [["", t("Not set")], ...schedules],
      hint: schedules.length === 0 ? t("You have no schedule to run yet.") : undefined,
    }),
    field("address", t("Address"), {
      required: true,
      mode: "url",
      hint: t("Once saved, only its site is shown."),
    }),
    field("body", t("Plain text or JSON to post"), {
      isLong: true,
      placeholder: t("All the fields, as JSON"),
      hint: byTrigger(namesHint),
    }),
    field("headers", t("Headers"), { isLong: true, hint: t("One a line, like Priority: high.") }),
  ];
}

export function actionValues(action: RuleAction): Typed {
  const shown = withoutSecrets(action);
  const stored: Record<string, unknown> = {
    ...shown,
    headers: "headers" in shown ? headerLines(shown.headers) : [],
  };
  const texts = partsOf(choiceOf(action)).map(([name, { key }]) => [
    name,
    [stored[key] ?? []].flat().join(key === "items" || key === "headers" ? "\n" : ", "),
  ]);

  return { action: choiceOf(action), ...Object.fromEntries(texts) };
}

/** A part that was not edited keeps its stored value, even one that the form could not have made. */
export function readAction(
  form: Reading,
  trigger: Trigger,
  stored: RuleAction | undefined,
): RuleAction | undefined {
  const isSameChoice = stored !== undefined && !form.isEdited("action");
  const choice = form.field("action", false, (text) => {
    const wanted = isSameChoice ? choiceOf(stored) : text;
    const found = actionChoices(trigger).find((each) => each === wanted);
    if (!found) throw new UserError(phrase("Pick an action that suits this trigger."));

    return found;
  });
  if (!choice) return undefined;

  const base: Record<string, unknown> = isSameChoice
    ? stored
    : choice === "daily"
      ? { type: "notify", daily: true }
      : { type: choice };
  const parts = partsOf(choice);
  const values = parts.map(([name, { key, read = String }]) => [
    key,
    form.field(name, false, (text) => {
      const isKept = isSameChoice && !form.isEdited(name);

      return checkedPart(trigger, base.type, key, isKept ? base[key] : text === "" ? undefined : read(text));
    }),
  ]);
  if (parts.some(([name]) => name in form.problems)) return undefined;

  const whole = Object.entries({ ...base, ...Object.fromEntries(values) }).filter(
    ([, value]) => value !== undefined,
  );

  return form.attempt(
    () => {
      const action = parseInput(actionSchema, Object.fromEntries(whole));
      checkAction(trigger, action);

      return withSecretsOf(stored, action);
    },
    () => parts[0]?.[0] ?? "action",
  );
}

/** Each part is checked by itself, so that all the faults show at once, each beside its field. */
function checkedPart(trigger: Trigger, type: unknown, key: string, value: unknown): unknown {
  const shape: z.ZodRawShape | undefined = actionSchema.options.find(
    (each) => each.shape.type.value === type,
  )?.shape;
  const schema = shape?.[key] as z.ZodType;
  const issue = schema.safeParse(value).error?.issues[0];

  if (issue && [value ?? []].flat().length === 0) throw new UserError(phrase("Fill this in."));
  if (issue?.code === "too_big" && issue.origin === "array")
    throw new UserError(phrase("This takes at most {count} entries.", { count: Number(issue.maximum) }));
  if (key === "template" && typeof value === "string")
    (type === "webhook" ? checkBody : checkTemplate)(trigger, value);

  return parseInput(schema, value);
}

function readDays(text: string): number {
  const days = typedDayCount(text);
  if (days === null || days > 366) throw new UserError(phrase("Type a number of days from 0 to 366."));

  return days;
}
