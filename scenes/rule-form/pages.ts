import { UserError } from "../../src/base/errors.ts";
import { type ButtonRow, inRows, type Message, message } from "../../src/base/text/message.ts";
import { bold, italic, lines, type Part, paragraphs, rich } from "../../src/base/text/rich.ts";
import { capitalised, oneLine } from "../../src/base/text/words.ts";
import { FIELDS, triggerSchema } from "../../src/db/shapes/trigger.ts";
import type { RuleDraft } from "../../src/db/tables.ts";
import { type Scope, zoneOf } from "../../src/engine/scope.ts";
import { rehearsalLines } from "../../src/features/rules/cards/rule-runs.ts";
import { ruleParts } from "../../src/features/rules/cards/rules.ts";
import { describeCondition, describeTrigger, nameFor } from "../../src/features/rules/describe.ts";
import { checkedDraft } from "../../src/features/rules/operations.ts";
import { rehearse } from "../../src/features/rules/rehearsal.ts";
import { fieldLabel } from "../../src/features/rules/typed-comparison.ts";
import { cadenceLines, drawCadence } from "../cadence.ts";
import type { Controls } from "../controls.ts";
import { drawActionPage } from "./action-pages.ts";
import { type Form, type Merged, merged } from "./draft.ts";
import { conditionExample } from "./offers.ts";

const SHOWN_IN_PREVIEW = 3;

export function drawPage(scope: Scope, { draft, page, behind }: Form, controls: Controls): Message {
  const { press, typing, lastRow } = controls;
  const current = merged(scope, draft);
  const { trigger } = current;
  const card = (body: Part, ...rows: ButtonRow[]): Message =>
    message(body, ...rows, lastRow(behind.length > 0));

  switch (page.name) {
    case "trigger":
      return card(
        bold("When should the rule act?"),
        ...triggerSchema.options.map((option, index) => [
          press(option === "cron" ? "At set times" : capitalised(describeTrigger(option)), index),
        ]),
      );

    case "cadence":
    case "whichTime":
      return card(
        ...drawCadence(scope, page, controls, current),
        current.timing && [
          press("Keep", "keep"),
          current.timezone !== null && press(`Follow my zone (${zoneOf(scope)})`, "follow"),
        ],
      );

    case "condition": {
      const now = describeCondition(trigger, current.condition);

      return card(
        lines(
          bold("Only in some cases?"),
          now && `Now: ${oneLine(now, 700)}`,
          typing(
            `${now ? "Pick a field to add to that, or type a new condition" : "Pick a field, or type a condition"}, such as “${conditionExample(trigger)}”. It may have and, or, not and brackets.`,
          ),
        ),
        ...inRows(
          Object.keys(FIELDS[trigger]).map((field, index) => press(capitalised(fieldLabel(field)), index)),
          3,
        ),
        [
          press(trigger === "task.due_approaching" ? "The day before" : "Every time", "always"),
          now !== null && press("Keep", "keep"),
        ],
      );
    }

    case "value": {
      const { field, offers } = page;
      const how = offers.length > 0 ? "Pick one, or type it" : "Type it";
      const variants =
        FIELDS[trigger][field] === "number"
          ? "“over”, “under” or “at least”"
          : FIELDS[trigger][field] === "text"
            ? "“not” or “contains”"
            : "“not”";

      return card(
        lines(bold(`${capitalised(fieldLabel(field))}?`), typing(`${how}. It may start with ${variants}.`)),
        ...inRows(
          offers.map((offer, index) => press(oneLine(offer.replace(/^“|”$/g, ""), 30), index)),
          offers.length === 4 ? 2 : 3,
        ),
      );
    }

    case "name":
      return card(lines(bold("What should it be called?"), typing("Type a name.")));

    case "preview":
      return preview(scope, current, controls, behind.length > 0);

    default:
      return card(...drawActionPage(scope, page, current, controls));
  }
}

/** A rule whose schedule was deleted must still open, so that it can be mended. */
function checked(scope: Scope, answered: Parameters<typeof checkedDraft>[1]): RuleDraft | UserError {
  try {
    return checkedDraft(scope, answered);
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

function preview(scope: Scope, current: Merged, { press, lastRow }: Controls, canGoBack: boolean): Message {
  const { trigger, condition, action = { type: "notify" }, timezone } = current;
  const timing = trigger === "cron" ? current.timing : undefined;
  const answered = { trigger, condition, action, timing, timezone };
  const outcome = checked(scope, answered);
  const isValid = !(outcome instanceof UserError);

  return message(
    paragraphs(
      lines(
        rich("👀 ", bold(current.name ?? (isValid ? nameFor(outcome) : "This rule"))),
        ruleParts(scope, isValid ? outcome : answered, cadenceLines(scope, answered)),
      ),
      isValid ? rehearsalLines(scope, rehearse(scope, outcome), SHOWN_IN_PREVIEW) : `⚠️ ${outcome.message}`,
      italic("Not saved yet. Change any part, then press Save."),
    ),
    [
      press("When", "trigger"),
      timing && press("Time", "cadence"),
      press("If", "condition"),
      press("Then", "action"),
      press("Name", "name"),
    ],
    [press("Save", "save")],
    lastRow(canGoBack),
  );
}
