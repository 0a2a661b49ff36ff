import { type Attachment, isAlbum } from "../../../base/text/attachment.ts";
import { type Button, type Message, message } from "../../../base/text/message.ts";
import { bold, dotted, lines, type Part, type Rich, rich, struck } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { capitalised, oneLine } from "../../../base/text/words.ts";
import { prioritySchema } from "../../../db/shapes/task.ts";
import { type Priority, type Task, tasks } from "../../../db/tables.ts";
import { breakButtons, slotWords } from "../../../engine/cards/breaks.ts";
import { outcomeLine, undoButton } from "../../../engine/cards/outcome.ts";
import { listButtons, pageWindow } from "../../../engine/cards/paging.ts";
import { nextLabel, pauseLine, timingLines } from "../../../engine/cards/timing.ts";
import { wasLines } from "../../../engine/cards/was.ts";
import type { Change } from "../../../engine/changes/change.ts";
import { isOccasion, type Occurrence } from "../../../engine/runs/occurrence.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { delayedRings, nextTimes } from "../../../engine/timers/forecast.ts";
import { nextSlots } from "../../../engine/timers/slots.ts";
import { formatInstant } from "../../../language/format.ts";
import { repeats } from "../../../time/occurrences.ts";
import {
  crossingButtons,
  crossingChoices,
  crossingLines,
  crossingMark,
  crossingState,
} from "../../agreements/cards/lines.ts";
import { leftWords, stockLine } from "../../log/cards/stock.ts";
import { logParts } from "../../log/cards/summary.ts";
import { byWhom, doneWith, lastDoneBy } from "../../log/cards/who.ts";
import { assignmentLines, peopleButton } from "../../people/cards.ts";
import * as actions from "../actions.ts";
import { whose } from "../makers.ts";
import { listReminders, OPEN } from "../operations.ts";
import { followsLine } from "./event.ts";
import { ringingButtons, ringingLines } from "./ringing.ts";

export const PRIORITY_MARKS: Record<Priority, string> = { high: "🔴 ", normal: "", low: "🔹 " };

export const marked = ({ priority }: Task, title: Part): Rich => rich(PRIORITY_MARKS[priority], title);

export const doneLine = ({ title }: Task): Rich => t.rich("✔️ Done: {title}", { title: struck(title) });

/** Which time of a repeat a ring is. */
export function whichTime(scope: Scope, { task, origin }: Occurrence): string | null {
  return repeats(task.timing) && origin.aheadOf === null ? slotWords(scope, task, origin.scheduledAt) : null;
}

export const doneRingLine = (scope: Scope, rung: Occurrence): Rich =>
  dotted(
    doneLine(rung.task),
    whichTime(scope, rung),
    byWhom(scope, rung.origin),
    leftWords(scope, rung.task),
  );

/** A reply to the card is then taken to be about that item. */
export const about = (task: Task, card: Message): Message => ({
  ...card,
  about: { kind: "task", id: task.id },
});

/** The receipt of a reminder or task that is deleted or done. Null while it is open. */
export function closedReceipt(scope: Scope, change: Change<"task">): Message | null {
  const task = change.item;
  if (task.deletedAt !== null) return message(outcomeLine(change, struck(task.title)), [undoButton(change)]);

  return task.status === "done"
    ? message(dotted(doneLine(task), lastDoneBy(scope, task)), [undoButton(change)])
    : null;
}

export function priorityButtons(task: Task, action: typeof actions.setPriority): Button[] {
  const label = (priority: Priority): string =>
    t("{priority, select, high {🔴 Make high} low {🔹 Make low} other {Make normal}}", { priority });

  return prioritySchema.options
    .filter((other) => other !== task.priority)
    .map((other) => action.button(label(other), task.id, other));
}

function details(scope: Scope, task: Task): Rich {
  const { attachment } = task;

  return lines(
    timingLines(scope, task),
    followsLine(scope, task),
    assignmentLines(scope, task),
    ringingLines(scope, task),
    stockLine(scope, task),
    crossingLines(scope, task),
    attachment &&
      attachment.text !== task.title &&
      `📎 ${oneLine(attachment.text, 80) || withFile(attachment)}`,
    capitalised(heldWords(scope, task) ?? "") ||
      ((task.dueAt ?? 0) <= scope.now &&
        !isOccasion(task) &&
        !task.sentTo &&
        !nextLabel(scope, task) &&
        t("Overdue")),
  );
}

function withFile({ media }: Attachment): string {
  const type = media?.type ?? "message";
  if (isAlbum(media))
    return t("{type, select, photo {With the photos} video {With the videos} other {With the files}}", {
      type,
    });

  return t(
    "{type, select, animation {With the animation} photo {With the photo} document {With the document} video {With the video} audio {With the audio} voice {With the voice} sticker {With the sticker} video_note {With the video note} other {With the message}}",
    { type },
  );
}

/** Why a reminder is not simply waiting for its next time. */
function heldWords(scope: Scope, task: Task): string | null {
  if (!task.enabled) return t("paused");

  const delayed = delayedRings(scope, task).at(-1);
  if (!delayed) return null;

  const time = formatInstant(delayed.at, timeContext(scope));
  return delayed.delayedBy === "snooze"
    ? t("snoozed to {time}", { time })
    : t("held by the pause until {time}", { time });
}

export function reminderReceipt(scope: Scope, change: Change<"task">): Message {
  const closed = closedReceipt(scope, change);
  if (closed) return closed;

  const task = change.item;
  const text = lines(
    change.outcome === "changed" && task.completedAt === scope.now
      ? doneLine(task)
      : outcomeLine(change, marked(task, bold(task.title))),
    details(scope, task),
    wasLines(scope, change),
    doneWith(scope, change),
  );
  const mayRepeat = isOccasion(task) && task.timing.kind === "once";

  return about(
    task,
    message(text, ...crossingChoices(scope, task), [
      mayRepeat && actions.repeatYearly.button(t("🔁 Every year"), task.id),
      actions.openReminder.button(t("Edit"), task.id),
      undoButton(change),
    ]),
  );
}

export function reminderCard(scope: Scope, task: Task): Message {
  const { id, enabled } = task;
  const all = actions.remindersPage.button(t("‹ All"), 0);
  const log = logParts(scope, task);
  if (task.status === "done")
    return message(dotted(doneLine(task), lastDoneBy(scope, task)), [log.button, all]);

  const [next, following] = nextSlots(scope, task, 2);
  const canSkip = next !== undefined && following !== undefined && nextTimes(scope, task, 2).includes(next);

  return about(
    task,
    message(
      lines(rich("⏰ ", marked(task, bold(task.title))), details(scope, task), log.summary),
      [
        actions.retimeReminder.button(t("Change time"), id),
        actions.retitleReminder.button(t("Change text"), id),
      ],
      priorityButtons(task, actions.setPriority),
      [peopleButton(scope, task)],
      [
        canSkip && actions.skipNext.button(t("Skip next"), id, next),
        (!enabled || task.timing.kind !== "once") &&
          actions.switchReminder.button(enabled ? t("Pause") : t("Resume"), id, !enabled),
      ],
      breakButtons(scope, task),
      ringingButtons(task),
      [log.button],
      ...crossingButtons(scope, task),
      [
        ("at" in task.timing || (next === undefined && enabled)) &&
          actions.finishReminder.button(t("✓ Done"), id),
        actions.dropReminder.button(t("Delete"), id),
        all,
      ],
    ),
  );
}

export function reminderList(scope: Scope, page: number): Message {
  const window = pageWindow(page, scope.rows(tasks).count(OPEN));
  const { reminders, total } = listReminders(scope, window);
  if (total === 0) return message(t("No reminders yet. Try “remind me tomorrow at 9am to call Dana”."));

  const entries = reminders.map((task, index) => {
    const since = formatInstant(task.dueAt ?? task.createdAt, timeContext(scope));
    const when =
      heldWords(scope, task) ??
      nextLabel(scope, task) ??
      (isOccasion(task) || task.sentTo ? since : t("overdue since {since}", { since }));

    return dotted(
      rich(`${window.offset + index + 1}. `, marked(task, bold(oneLine(task.title, 80)))),
      whose(scope, task, reminders),
      task.timing.kind === "once" ? when : `${when} 🔁`,
      crossingMark(scope, task),
      crossingState(scope, task),
    );
  });

  const list = message(
    lines(
      pauseLine(scope),
      t("📋 {total, plural, one {{total} reminder} other {{total} reminders}}", { total }),
      ...entries,
    ),
    ...listButtons(
      { ...window, shown: reminders, total },
      actions.openReminder.button,
      actions.remindersPage.button,
    ),
  );
  const rows = reminders.map(({ id }, index) => ({ number: window.offset + index + 1, taskId: id }));

  const more = total > rows.length ? { of: "reminders" as const } : undefined;

  return { ...list, numbered: { userId: scope.userId, rows, more } };
}
