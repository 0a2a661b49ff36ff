import { mediaName } from "../../../base/text/attachment.ts";
import { type Message, message } from "../../../base/text/message.ts";
import { bold, dotted, lines, type Part, type Rich, rich, struck } from "../../../base/text/rich.ts";
import { capitalised, oneLine, plural } from "../../../base/text/words.ts";
import { prioritySchema } from "../../../db/shapes/task.ts";
import { type Priority, type Task, tasks } from "../../../db/tables.ts";
import * as actions from "../../../engine/cards/actions.ts";
import { goneMark, OUTCOME_MARKS, undoButton } from "../../../engine/cards/outcome.ts";
import { listButtons, pageWindow } from "../../../engine/cards/paging.ts";
import { nextLabel, pauseLine, timingLines } from "../../../engine/cards/timing.ts";
import type { Change } from "../../../engine/changes/change.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { delayedRings, nextSlots, nextTimes } from "../../../engine/timers/forecast.ts";
import { formatDuration, formatInstant } from "../../../language/format.ts";
import { listReminders, OPEN } from "../operations.ts";

export const PRIORITY_MARKS: Record<Priority, string> = { high: "🔴 ", normal: "", low: "🔹 " };

function details(scope: Scope, task: Task, mark: string): Rich {
  const { attachment, skipThrough } = task;

  return lines(
    rich(mark, PRIORITY_MARKS[task.priority], bold(task.title)),
    timingLines(scope, task),
    skipThrough !== null &&
      skipThrough > scope.now &&
      `Skipping ${formatInstant(skipThrough, timeContext(scope, task))}`,
    nagLine(task),
    attachment?.text !== task.title &&
      attachment &&
      `📎 ${oneLine(attachment.text, 80) || `With the ${attachment.media ? mediaName(attachment.media) : "message"}`}`,
    capitalised(standstill(scope, task)?.replace(/^overdue.*/, "overdue") ?? "") || null,
  );
}

export function nagLine({ nag }: Task): Part {
  return (
    nag && `Nags every ${formatDuration(nag.everyMs)} until done, for up to ${formatDuration(nag.forMs)}`
  );
}

/** Why a reminder is not simply waiting for its next time. */
function standstill(scope: Scope, task: Task): string | null {
  if (!task.enabled) return "paused";

  const delayed = delayedRings(scope, task).at(-1);
  if (delayed) {
    const until = formatInstant(delayed.at, timeContext(scope));

    return delayed.delayedBy === "snooze" ? `snoozed to ${until}` : `held by the pause until ${until}`;
  }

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

  const [next, following] = nextSlots(scope, task, 2);
  const canSkip = next !== undefined && following !== undefined && nextTimes(scope, task, 2).includes(next);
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
        canSkip && actions.skipNext.button("Skip next", id, next),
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
