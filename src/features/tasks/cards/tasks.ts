import { type Button, type Message, message } from "../../../base/text/message.ts";
import { dotted, lines, type Rich } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import type { Task } from "../../../db/tables.ts";
import { breakButtons } from "../../../engine/cards/breaks.ts";
import { outcomeLine, undoButton } from "../../../engine/cards/outcome.ts";
import { wasLines } from "../../../engine/cards/was.ts";
import type { Change } from "../../../engine/changes/change.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatInstant } from "../../../language/format.ts";
import { logParts } from "../../log/cards/summary.ts";
import { doneWith, lastDoneBy } from "../../log/cards/who.ts";
import { peopleButton } from "../../people/cards.ts";
import { dropReminder } from "../../reminders/actions.ts";
import { about, closedReceipt, doneLine, priorityButtons } from "../../reminders/cards/reminders.ts";
import * as actions from "../actions.ts";
import { details, noticesLine, tickButtons } from "./task-details.ts";
import { taskName } from "./task-lines.ts";

/** The task in full, with a button for each step. */
function openCard(
  scope: Scope,
  task: Task,
  last: (Button | false | null)[],
  heading?: (name: Rich) => Rich,
  was?: Rich | null,
): Message {
  const card = message(lines(details(scope, task, heading), was?.text ? was : null), ...tickButtons(task), [
    task.checklist.length > 0 && actions.addSteps.button(t("+ Step"), task.id),
    actions.finishTask.button(t("✓ Done"), task.id, task.dueAt ?? 0),
    actions.openTask.button(t("Edit"), task.id, "edit"),
    task.attachment?.media && actions.showTaskFile.button(t("Show file"), task.id),
    ...last,
  ]);

  return about(task, card);
}

export function taskReceipt(scope: Scope, change: Change<"task">): Message {
  const isNextRound = change.outcome === "changed" && change.item.completedAt === scope.now;
  const heading = (name: Rich): Rich =>
    isNextRound ? t.rich("✔️ Done. Next: {name}", { name }) : outcomeLine(change, name);

  return (
    closedReceipt(scope, change) ??
    openCard(
      scope,
      change.item,
      [undoButton(change)],
      heading,
      lines(wasLines(scope, change), doneWith(scope, change)),
    )
  );
}

export function taskCard(scope: Scope, task: Task): Message {
  const all = actions.tasksPage.button(t("‹ All"), "active", 0, 0);
  const log = logParts(scope, task);
  if (task.status !== "done") return openCard(scope, task, [log.button, all], undefined, log.summary);

  const when = task.completedAt !== null && formatInstant(task.completedAt, timeContext(scope));
  return message(dotted(doneLine(task), lastDoneBy(scope, task) ?? when), [
    actions.reopenTask.button(t("Reopen"), task.id),
    all,
  ]);
}

/** The task's form: each field is a button. */
export function taskForm(scope: Scope, task: Task): Message {
  const { id, status } = task;
  const edit = (text: string, field: actions.TaskField): Button => actions.editTask.button(text, id, field);

  return about(
    task,
    message(
      details(scope, task),
      [
        edit(t("Title"), "title"),
        actions.retimeTask.button(t("Deadline"), id, "due"),
        edit(t("Estimate"), "estimate"),
      ],
      [
        edit(t("Client"), "client"),
        edit(t("Checklist"), "steps"),
        actions.openTask.button(t("Reminders"), id, "policy"),
      ],
      [
        status === "waiting"
          ? actions.reopenTask.button(t("Stop waiting"), id)
          : edit(t("Waiting for…"), "waiting"),
        actions.retimeTask.button(t("Follow up"), id, "followUp"),
        peopleButton(scope, task),
      ],
      task.checklist.length > 0 && [
        actions.addSteps.button(t("Add a step"), id),
        actions.chooseStepToDrop.button(t("Remove a step"), id),
      ],
      breakButtons(scope, task),
      priorityButtons(task, actions.rankTask),
      [
        edit(t("Details"), "details"),
        edit(t("Tags"), "tags"),
        dropReminder.button(t("Delete"), id),
        actions.openTask.button(t("‹ Back"), id, "card"),
      ],
    ),
  );
}

export function dropStepCard(scope: Scope, task: Task): Message {
  const question = lines(details(scope, task), "", t("Which step should go?"));

  return about(
    task,
    message(question, ...tickButtons(task, true), [actions.openTask.button(t("‹ Back"), task.id, "card")]),
  );
}

export function policyCard(scope: Scope, task: Task): Message {
  const { id, policy } = task;
  const label = (kind: string, text: string): string => (kind === policy?.kind ? `✓ ${text}` : text);

  return message(
    lines(
      taskName(task),
      noticesLine(scope, task),
      "",
      t(
        "Automatic: 7 days, 3 days and 1 day before, the morning of, and when overdue. Low priority skips the first two.",
      ),
      t("Custom: at the times that you name, and when overdue."),
      t("None: never."),
    ),
    [
      actions.choosePolicy.button(label("automatic", t("Automatic")), id, "automatic"),
      actions.editTask.button(label("custom", t("Custom")), id, "policy"),
      actions.choosePolicy.button(label("none", t("None")), id, "none"),
    ],
    [actions.openTask.button(t("‹ Back"), id, "edit")],
  );
}
