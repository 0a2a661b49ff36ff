import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { type Phrase, phrase, t } from "../../base/text/t.ts";
import { normalTag } from "../../base/text/tags.ts";
import { clip, folded } from "../../base/text/words.ts";
import type { RuleAction } from "../../db/shapes/rule-action.ts";
import { subjectOf } from "../../db/shapes/trigger.ts";
import { redrawReceipt } from "../../engine/cards/redraw.ts";
import type { AnyChange } from "../../engine/changes/change.ts";
import { findItem } from "../../engine/changes/items.ts";
import { fillTemplate } from "../../engine/events/templates.ts";
import { isAskedFor } from "../../engine/runs/runs.ts";
import { saveTransaction } from "../money/operations.ts";
import { editNote } from "../notes/operations.ts";
import { saveTask } from "../tasks/operations.ts";
import { describeEffect } from "./describe.ts";
import type { Firing, Needless } from "./firing.ts";

type Edit = Extract<RuleAction, { type: "add_checklist" | "set_priority" | "add_tags" }>;

const ALREADY: Record<Edit["type"], Phrase> = {
  add_checklist: phrase("the task has those steps already"),
  set_priority: phrase("the task has that priority already"),
  add_tags: phrase("the tags are there already"),
};

/** A change shows on the receipt that the user has just been given, and in /activity. It sends no message. */
export function editSubject(firing: Firing, edit: Edit): Needless {
  const { scope, rule, run, facts, say } = firing;
  const change = changeFor(firing, edit);
  if (change.outcome === "unchanged") return ALREADY[edit.type];

  if (isAskedFor(run))
    say({ kind: "text", text: t("⚡ Done: {effect}", { effect: describeEffect(scope, rule, facts) }) });
  else redrawReceipt(scope, change, t("⚡ Changed by the rule “{name}”", { name: rule.name }));

  return null;
}

function changeFor(firing: Firing, edit: Edit): AnyChange {
  if (edit.type === "add_checklist") return addSteps(firing, edit.items);
  if (edit.type === "add_tags") return addTags(firing, edit.tags);

  return saveTask(firing.scope, { id: firing.subjectId, priority: edit.priority });
}

function addSteps({ scope, subjectId: id, facts }: Firing, items: string[]): AnyChange {
  const checklist = [...findItem(scope, "task", id).checklist];

  for (const item of items) {
    const text = clip(fillTemplate(item, facts), 200);

    if (text && !checklist.some((step) => folded(step.text) === folded(text)))
      checklist.push({ text, done: false });
  }

  return saveTask(scope, { id, checklist });
}

function addTags({ scope, rule, subjectId: id }: Firing, added: string[]): AnyChange {
  const subject = subjectOf(rule.trigger) ?? "task";
  const tags = [...new Set([...findItem(scope, subject, id).tags, ...added.map(normalTag)])];
  if (tags.length > LIMITS.tagsPerNote)
    throw new UserError(phrase("An item has at most {count} tags.", { count: LIMITS.tagsPerNote }));

  return { task: saveTask, note: editNote, transaction: saveTransaction }[subject](scope, { id, tags });
}
