import { UserError } from "../../base/errors.ts";
import { type Phrase, phrase, t } from "../../base/text/t.ts";
import { capitalised } from "../../base/text/words.ts";
import type { ActionType } from "../../db/shapes/rule-action.ts";
import { isLasting, type Trigger } from "../../db/shapes/trigger.ts";
import { actionsFor } from "../../engine/events/actions.ts";
import { typedTags } from "../../language/index.ts";
import { describeTrigger } from "./describe.ts";
import { followUpWords } from "./notices.ts";

/** A daily notice is offered as an action of its own. */
export type ActionChoice = ActionType | "daily";

export function actionChoices(trigger: Trigger): ActionChoice[] {
  return actionsFor(trigger).flatMap((type) =>
    type === "notify" && isLasting(trigger) ? ([type, "daily"] as const) : type,
  );
}

export function triggerLabel(trigger: Trigger): string {
  return trigger === "cron" ? t("At set times") : capitalised(describeTrigger(trigger));
}

/** One a line, with or without bullets, or else with commas between. */
export function typedSteps(text: string): string[] {
  return text
    .split(text.includes("\n") ? "\n" : /[,;](?!\d)|[，、]/)
    .flatMap((step) => step.replace(/^\s*(?:[-*•–]|\d+[.)])\s+(?:\[ ?\]\s*)?/, "").trim() || []);
}

/** "Name: value", one a line. */
export function typedHeaders(text: string): Record<string, string> {
  const pairs = text.split("\n").flatMap((line) => {
    const [, name, value] = /^\s*([^\s:]+):\s*(\S.*)/.exec(line) ?? [];
    if (!name && line.trim())
      throw new UserError(phrase("Write each header on a line of its own, like Priority: high."));

    return name ? [[name, value]] : [];
  });

  return Object.fromEntries(pairs);
}

export const headerLines = (headers: Record<string, string> = {}): string[] =>
  Object.entries(headers).map(([name, value]) => `${name}: ${value}`);

export function tagsToAdd(text: string): string[] {
  return typedTags(text).map((tag) => tag.replace(/^#/, ""));
}

export const CONDITION_EXAMPLES: Record<Trigger, Phrase> = {
  "task.created": phrase("client is GB and priority is not low"),
  "task.completed": phrase("tags has work or words contain invoice"),
  "task.due_approaching": phrase("days before is 2"),
  "task.overdue": phrase("priority is high"),
  "task.waiting": phrase("waiting over 3 days"),
  "note.created": phrase("tags has work or words contain invoice"),
  "transaction.created": phrase("merchant is Netflix"),
  cron: phrase("weekday is not Friday"),
};

export function textExample(trigger: Trigger): string {
  const title = trigger === "note.created" ? "{{note_title}}" : "{{task_title}}";

  if (trigger === "task.waiting") return followUpWords("{{waiting_for}}", title);
  if (trigger === "note.created") return t("Look into {title}", { title });
  if (trigger === "task.completed") return t("Send the invoice for {title}", { title });
  if (trigger === "transaction.created") return t("File the receipt from {name}", { name: "{{merchant}}" });

  return trigger === "cron" ? t("Plan the day") : t("Check on {title}", { title });
}
