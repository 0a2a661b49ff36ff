import { type Button, type Message, message } from "../../../base/text/message.ts";
import { dotted, lines, rich, struck } from "../../../base/text/rich.ts";
import { prioritySchema } from "../../../db/shapes/task.ts";
import type { Task } from "../../../db/tables.ts";
import { dropReminder } from "../../../engine/cards/actions.ts";
import { goneMark, OUTCOME_MARKS, undoButton } from "../../../engine/cards/outcome.ts";
import type { Change } from "../../../engine/changes/change.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatInstant } from "../../../language/format.ts";
import { PRIORITY_MARKS } from "../../reminders/cards/reminders.ts";
import * as actions from "./task-actions.ts";
import { details, noticesLine, tickButtons } from "./task-details.ts";
import { taskName } from "./task-lines.ts";

const about = (task: Task, card: Message): Message => ({ ...card, about: { kind: "task", id: task.id } });

const fileButton = ({ id, attachment }: Task): Button | undefined =>
  attachment?.media && actions.showTaskFile.button("Show file", id);

export function taskReceipt(scope: Scope, change: Change<"task">): Message {
  const task = change.item;
  if (task.deletedAt !== null)
    return message(rich(goneMark(change), struck(task.title)), [undoButton(change)]);
  if (task.status === "done") return message(rich("✔️ Done: ", struck(task.title)), [undoButton(change)]);

  const isNextRound = change.outcome === "changed" && task.completedAt === scope.now;
  const mark = isNextRound ? "✔️ Done. Next: " : OUTCOME_MARKS[change.outcome];

  return about(
    task,
    message(details(scope, task, mark), ...tickButtons(task), [
      actions.finishTask.button("✓ Done", task.id, task.dueAt ?? 0),
      actions.openTask.button("Edit", task.id, "edit"),
      fileButton(task),
      undoButton(change),
    ]),
  );
}

export function taskCard(scope: Scope, task: Task): Message {
  const { id } = task;
  const all = actions.tasksPage.button("‹ All", "active", 0, 0);

  if (task.status === "done") {
    const when = task.completedAt !== null && formatInstant(task.completedAt, timeContext(scope));

    return message(dotted(rich("✔️ Done: ", struck(task.title)), when), [
      actions.reopenTask.button("Reopen", id),
      all,
    ]);
  }

  return about(
    task,
    message(details(scope, task, "📌 "), ...tickButtons(task), [
      actions.finishTask.button("✓ Done", id, task.dueAt ?? 0),
      actions.openTask.button("Edit", id, "edit"),
      fileButton(task),
      all,
    ]),
  );
}

/** The task's form: each field is a button. */
export function taskForm(scope: Scope, task: Task): Message {
  const { id, priority, status } = task;
  const edit = (text: string, field: actions.TaskField): Button => actions.editTask.button(text, id, field);

  return about(
    task,
    message(
      details(scope, task, "📌 "),
      [
        edit("Title", "title"),
        actions.retimeTask.button("Deadline", id, "due"),
        edit("Estimate", "estimate"),
      ],
      [
        edit("Client", "client"),
        edit("Checklist", "steps"),
        actions.openTask.button("Reminders", id, "policy"),
      ],
      [
        status === "waiting"
          ? actions.reopenTask.button("Stop waiting", id)
          : edit("Waiting for…", "waiting"),
        actions.retimeTask.button("Follow up", id, "followUp"),
      ],
      prioritySchema.options
        .filter((other) => other !== priority)
        .map((other) => actions.rankTask.button(`${PRIORITY_MARKS[other]}Make ${other}`, id, other)),
      [
        edit("Details", "details"),
        edit("Tags", "tags"),
        dropReminder.button("Delete", id),
        actions.openTask.button("‹ Back", id, "card"),
      ],
    ),
  );
}

export function policyCard(scope: Scope, task: Task): Message {
  const { id, policy } = task;
  const label = (text: string): string => (text.toLowerCase() === policy?.kind ? `✓ ${text}` : text);

  return message(
    lines(
      taskName(task),
      noticesLine(scope, task),
      "",
      "Automatic: 7 days, 3 days and 1 day before, the morning of, and when overdue. Low priority skips the first two.",
      "Custom: at the times that you name, and when overdue.",
      "None: never.",
    ),
    [
      actions.choosePolicy.button(label("Automatic"), id, "automatic"),
      actions.editTask.button(label("Custom"), id, "policy"),
      actions.choosePolicy.button(label("None"), id, "none"),
    ],
    [actions.openTask.button("‹ Back", id, "edit")],
  );
}
