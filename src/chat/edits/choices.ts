// An edit for a caller that has no buttons to press.
import { UserError } from "../../base/errors.ts";
import { inEnglish } from "../../base/text/t.ts";
import type { Step } from "../../db/shapes/step.ts";
import type { Scope } from "../../engine/scope.ts";
import type { Edit } from "../../language/edit.ts";
import { isRinging, tryEdit, weighed } from "./apply.ts";
import { type Editable, refOf } from "./item.ts";
import { perform } from "./perform.ts";
import { meaningsOf } from "./plan.ts";
import { labelOf } from "./question.ts";

/** A refusal in place of the chat's question. The same call with one of `choices` as its choice goes through. */
export class Undecided extends UserError {
  readonly choices: string[];

  constructor(question: string, choices: string[]) {
    const quoted = choices.map((choice) => JSON.stringify(choice)).join(", ");

    super(`${question} Send it again with "choice" set to one of: ${quoted}.`, { field: "choice" });
    this.choices = choices;
  }
}

/** A choice is named by its label, which holds its times, so a late answer cannot pick another occurrence. */
export function editOrRefuse(scope: Scope, item: Editable, edit: Edit, choice: string | undefined): void {
  if (tryEdit(scope, refOf(item), edit)) return;
  if (
    isRinging(edit) ||
    edit.kind === "stock" ||
    edit.kind === "assign" ||
    (edit.kind === "move" && !edit.to)
  )
    throw new UserError("Give a time that this action can use for this item.", { field: "when" });

  const { question, options } = inEnglish(() => optionsFor(scope, item, edit));
  if (options.size === 0) throw new UserError(question, { field: "when" });

  const step = options.get(choice ?? "");
  if (!step) throw new Undecided(question, [...options.keys()]);

  perform(scope, item, step);
}

function optionsFor(
  scope: Scope,
  item: Editable,
  edit: Parameters<typeof meaningsOf>[2],
): { question: string; options: Map<string, Step> } {
  const { steps, question } = weighed(meaningsOf(scope, item, edit));
  const options = new Map<string, Step>();
  let asked = question;

  for (const step of steps) {
    const reading = step.do === "retime" ? step.reading : undefined;

    if (!reading || reading.kind === "understood") options.set(labelOf(scope, item, step), step);
    else if (reading.kind === "unclear") asked ||= reading.reason;
    else {
      asked ||= reading.question;
      for (const { label, ...when } of reading.choices)
        options.set(label, { do: "retime", reading: { ...when, kind: "understood" } });
    }
  }

  return { question: asked ?? "", options };
}
