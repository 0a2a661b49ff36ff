import type { Change } from "../changes/items.ts";
import { nextTimes } from "../clock/arming.ts";
import { type Priority, runs, type Task, tasks } from "../db/tables.ts";
import { quietHoursEnd } from "../outbox/post.ts";
import { listReminders, OPEN } from "../tasks/operations.ts";
import { type Message, message } from "../text/message.ts";
import { bold, dotted, lines, type Part, type Rich, rich, struck } from "../text/rich.ts";
import { capitalised, oneLine, plural } from "../text/words.ts";
import { formatDuration, formatInstant } from "../time/format.ts";
import { prioritySchema } from "../work/shapes.ts";
import { type Scope, timeContext } from "../workspaces/scope.ts";
import * as actions from "./actions.ts";
import { goneMark, OUTCOME_MARKS, undoButton } from "./outcome.ts";
import { listButtons, pageWindow } from "./paging.ts";
import { nextLabel, pauseLine, timingLines } from "./timing.ts";

export const PRIORITY_MARKS: Record<Priority, string> = { high: "🔴 ", normal: "", low: "🔹 " };

function details(scope: Scope, task: Task, mark: string): Rich {
  const { attachment, skipThrough } = task;

  return lines(
    rich(mark, PRIORITY_MARKS[task.priority], bold(task.title)),
    timingLines(scope, task),
    skipThrough !== null &&
      skipThrough > scope.now &&
      `Skipping ${formatInstant(skipThrough, timeContext(scope, task))}`,
    nagLine(scope, task),
    attachment?.text !== task.title &&
      attachment &&
      `📎 ${oneLine(attachment.text, 80) || `With the ${attachment.media?.type.replace("_", " ") ?? "message"}`}`,
    capitalised(standstill(scope, task)?.replace(/^overdue.*/, "overdue") ?? "") || null,
  );
}

export function nagLine(scope: Scope, { nag, dueAt }: Task): Part {
  if (!nag) return null;

  const hushed = dueAt !== null && quietHoursEnd(scope, dueAt + nag.everyMs) !== null;
  const line = `Nags every ${formatDuration(nag.everyMs)} until done, for up to ${formatDuration(nag.forMs)}`;

  return hushed ? `${line}. Nags wait out your quiet hours; /settings changes those.` : line;
}

/** Why a reminder is not simply waiting for its next time. */
function standstill(scope: Scope, task: Task): string | null {
  if (!task.enabled) return "paused";

  const last = task.lastRunId === null ? undefined : scope.rows(runs).get(task.lastRunId);
  if (last?.answer === "snoozed")
    return `snoozed to ${formatInstant(last.snoozedUntil ?? 0, timeContext(scope))}`;

  return nextLabel(scope, task)
    ? null
    : `overdue since ${formatInstant(task.dueAt ?? task.createdAt, timeContext(scope))}`;
}

const about = (task: Task, card: Message): Message => ({ ...card, about: { kind: "task", id: task.id } });

export function reminderReceipt(scope: Scope, change: Change<"task">): Message {
  const task = change.item;
  if (task.deletedAt !== null)
    return message(rich(goneMark(change), struck(task.title)), [undoButton(change)]);
  if (task.status === "done") return message(rich("✔️ Done: ", struck(task.title)), [undoButton(change)]);

  return about(
    task,
    message(details(scope, task, OUTCOME_MARKS[change.outcome]), [
      actions.openReminder.button("Edit", task.id),
      undoButton(change),
    ]),
  );
}

export function reminderCard(scope: Scope, task: Task): Message {
  const { id, priority, enabled } = task;
  if (task.status === "done")
    return message(rich("✔️ Done: ", struck(task.title)), [actions.remindersPage.button("‹ All", 0)]);

  const [next, following] = nextTimes(scope, task, 2);
  const priorities = prioritySchema.options.filter((other) => other !== priority);

  return about(
    task,
    message(
      details(scope, task, "⏰ "),
      [actions.retimeReminder.button("Change time", id), actions.retitleReminder.button("Change text", id)],
      priorities.map((other) =>
        actions.setPriority.button(`${PRIORITY_MARKS[other]}Make ${other}`, id, other),
      ),
      [
        next !== undefined && following !== undefined && actions.skipNext.button("Skip next", id, next),
        (!enabled || task.timing.kind !== "once") &&
          actions.switchReminder.button(enabled ? "Pause" : "Resume", id, !enabled),
        task.nag && actions.stopNagging.button("Stop nagging", id),
      ],
      [
        ("at" in task.timing || (next === undefined && enabled)) &&
          actions.finishReminder.button("✓ Done", id),
        actions.dropReminder.button("Delete", id),
        actions.remindersPage.button("‹ All", 0),
      ],
    ),
  );
}

export function reminderList(scope: Scope, page: number): Message {
  const window = pageWindow(page, scope.rows(tasks).count(OPEN));
  const { reminders, total } = listReminders(scope, window);
  if (total === 0) return message("No reminders yet. Try “remind me tomorrow at 9am to call Dana”.");

  const entries = reminders.map((task, index) =>
    dotted(
      rich(`${window.offset + index + 1}. `, PRIORITY_MARKS[task.priority], bold(oneLine(task.title, 80))),
      `${standstill(scope, task) ?? nextLabel(scope, task)}${task.timing.kind === "once" ? "" : " 🔁"}`,
    ),
  );

  return message(
    lines(pauseLine(scope), `📋 ${plural(total, "reminder")}`, ...entries),
    ...listButtons(
      { ids: reminders.map(({ id }) => id), offset: window.offset, total },
      actions.openReminder.button,
      actions.remindersPage.button,
    ),
  );
}
