import { type ButtonRow, inRows } from "../../src/base/text/message.ts";
import { bold, code, join, lines, type Part, rich } from "../../src/base/text/rich.ts";
import { capitalised, oneLine } from "../../src/base/text/words.ts";
import { prioritySchema } from "../../src/db/shapes/task.ts";
import { FIELDS, isLasting, type Trigger } from "../../src/db/shapes/trigger.ts";
import { actionsFor } from "../../src/engine/events/actions.ts";
import type { Scope } from "../../src/engine/scope.ts";
import { ACTION_NAMES } from "../../src/features/rules/describe.ts";
import { listSchedules } from "../../src/features/schedules/operations.ts";
import type { Controls } from "../controls.ts";
import type { ActionPage, Merged } from "./draft.ts";
import { textExample } from "./offers.ts";

// The others are picked by typing their name.
const MOST_SCHEDULES = 20;

export function drawActionPage(
  scope: Scope,
  page: ActionPage,
  { trigger, action }: Merged,
  { press, typing }: Controls,
): [Part, ...ButtonRow[]] {
  // Telegram copies code on a tap, so what is there can be pasted and mended.
  const now = (text: string | undefined | false): Part =>
    text ? rich("Now: ", code(text.slice(0, 3000).toWellFormed())) : null;
  const template = action && "template" in action && action.template;

  switch (page.name) {
    case "action": {
      const buttons = actionsFor(trigger).flatMap((type) => [
        press(ACTION_NAMES[type], type),
        ...(type === "notify" && isLasting(trigger) ? [press(`${ACTION_NAMES[type]} daily`, "daily")] : []),
      ]);

      return [bold("Then what should it do?"), ...inRows(buttons, 2)];
    }

    case "text": {
      const isMail = page.action.type === "draft_email";
      const hasExample = !isMail && trigger === "task.waiting";

      return [
        lines(
          bold(isMail ? "What should the e-mail say?" : "What should the notice say?"),
          now(template),
          typing("Type it."),
          !isMail && rich("For example: ", code(textExample(trigger))),
          namesLine(trigger),
        ),
        [
          hasExample && press("Use the example", "example"),
          trigger !== "cron" && press("Standard text", "standard"),
        ],
      ];
    }

    case "title":
      return [
        lines(
          bold("What should the new task be called?"),
          now(template),
          typing("Type it."),
          rich("For example: ", code(textExample(trigger))),
          namesLine(trigger),
        ),
      ];

    case "due":
      return [
        lines(bold("When is the new task due?"), typing("Pick one, or type a number of days.")),
        [press("The same day", 0), press("The next day", 1)],
        [press("In 3 days", 3), press("In a week", 7)],
        [press("No deadline", "none")],
      ];

    case "priority":
      return [
        bold("Which priority?"),
        prioritySchema.options.map((priority) => press(capitalised(priority), priority)),
      ];

    case "steps":
      return [
        lines(
          bold("Which steps?"),
          now(action?.type === "add_checklist" && action.items.join("\n")),
          typing("Type them, one a line or with commas between."),
        ),
      ];

    case "tags":
      return [
        lines(
          bold("Which tags?"),
          now(action?.type === "add_tags" && action.tags.join(", ")),
          typing("Type them, with commas between."),
        ),
      ];

    case "schedule": {
      const all = listSchedules(scope, {});
      if (all.length === 0) return ["You have no schedule to run yet. Make one with /new, or go back."];

      return [
        lines(bold("Which schedule?"), all.length > MOST_SCHEDULES && typing("Pick one, or type its name.")),
        ...all.slice(0, MOST_SCHEDULES).map(({ id, name }) => [press(oneLine(name, 40), id)]),
      ];
    }
  }
}

function namesLine(trigger: Trigger): Part {
  return rich(
    "Tap a name to copy it: ",
    join(
      " ",
      Object.keys(FIELDS[trigger]).map((name) => code(`{{${name}}}`)),
    ),
  );
}
