import { type ButtonRow, inRows } from "../../src/base/text/message.ts";
import { bold, code, join, lines, type Part } from "../../src/base/text/rich.ts";
import { t, translate, word } from "../../src/base/text/t.ts";
import { capitalised, oneLine } from "../../src/base/text/words.ts";
import { prioritySchema } from "../../src/db/shapes/task.ts";
import { FIELDS } from "../../src/db/shapes/trigger.ts";
import { withoutSecrets } from "../../src/engine/events/webhooks.ts";
import type { Scope } from "../../src/engine/scope.ts";
import { ACTION_NAMES } from "../../src/features/rules/describe.ts";
import { actionChoices, headerLines, textExample } from "../../src/features/rules/form.ts";
import { listSchedules } from "../../src/features/schedules/operations.ts";
import { type Controls, nowLine } from "../controls.ts";
import type { ActionPage, Merged } from "./draft.ts";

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
    text ? nowLine(code(text.slice(0, 3000).toWellFormed())) : null;
  const template = action && "template" in action && action.template;
  const example = t.rich("For example: {text}", { text: code(textExample(trigger)) });
  const names = Object.keys(FIELDS[trigger]).map((name) => code(`{{${name}}}`));
  const namesLine = t.rich("Tap a name to copy it: {names}", { names: join(" ", names) });
  const ask = (question: string, current: string | undefined | false, hint: string, ...more: Part[]): Part =>
    lines(bold(question), now(current), typing(hint), ...more);

  switch (page.name) {
    case "action": {
      const buttons = actionChoices(trigger).map((type) =>
        press(capitalised(word(ACTION_NAMES[type])), type),
      );

      return [bold(t("Then what should it do?")), ...inRows(buttons, 2)];
    }

    case "address": {
      const shown = action?.type === "webhook" ? withoutSecrets(action) : undefined;
      const current = shown && [shown.url, ...headerLines(shown.headers)].join("\n");
      const hint = t("Type its address. Any headers go on the lines below, like Priority: high.");

      return [ask(t("Where should it post?"), current, hint), [shown && press(t("Keep"), "same")]];
    }

    case "text": {
      if (page.action.type === "webhook") {
        return [
          ask(t("What should it post?"), template, t("Type plain text, or JSON."), example, namesLine),
          [press(t("All the fields, as JSON"), "standard")],
        ];
      }

      const isMail = page.action.type === "draft_email";
      const question = t(isMail ? "What should the e-mail say?" : "What should the notice say?");
      const hasExample = !isMail && trigger === "task.waiting";

      return [
        ask(question, template, t("Type it."), !isMail && example, namesLine),
        [
          hasExample && press(t("Use the example"), "example"),
          trigger !== "cron" && press(t("Standard text"), "standard"),
        ],
      ];
    }

    case "title":
      return [ask(t("What should the new task be called?"), template, t("Type it."), example, namesLine)];

    case "due":
      return [
        lines(bold(t("When is the new task due?")), typing(t("Pick one, or type a number of days."))),
        [press(t("The same day"), 0), press(t("The next day"), 1)],
        [press(t("In 3 days"), 3), press(t("In a week"), 7)],
        [press(t("No deadline"), "none")],
      ];

    case "priority":
      return [
        bold(t("Which priority?")),
        prioritySchema.options.map((priority) => press(capitalised(translate(priority)), priority)),
      ];

    case "steps": {
      const steps = action?.type === "add_checklist" && action.items.join("\n");

      return [ask(t("Which steps?"), steps, t("Type them, one a line or with commas between."))];
    }

    case "tags": {
      const tags = action?.type === "add_tags" && action.tags.join(", ");

      return [ask(t("Which tags?"), tags, t("Type them, with commas between."))];
    }

    case "schedule": {
      const all = listSchedules(scope, {});
      if (all.length === 0) return [t("You have no schedule to run yet. Make one with /new, or go back.")];

      return [
        lines(
          bold(t("Which schedule?")),
          all.length > MOST_SCHEDULES && typing(t("Pick one, or type its name.")),
        ),
        ...all.slice(0, MOST_SCHEDULES).map(({ id, name }) => [press(oneLine(name, 40), id)]),
      ];
    }
  }
}
