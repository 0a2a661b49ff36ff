import { UserError } from "../../base/errors.ts";
import type { Message } from "../../base/text/message.ts";
import { message } from "../../base/text/message.ts";
import { dotted, lines } from "../../base/text/rich.ts";
import { phrase, t } from "../../base/text/t.ts";
import type { Step } from "../../db/shapes/step.ts";
import { isTask, type Task } from "../../db/tables.ts";
import { nextLabel } from "../../engine/cards/timing.ts";
import { receipt } from "../../engine/changes/hooks.ts";
import { trashItem } from "../../engine/changes/items.ts";
import { together } from "../../engine/changes/together.ts";
import type { Purpose } from "../../engine/questions/question.ts";
import { findOccurrence } from "../../engine/runs/occurrence.ts";
import type { Scope } from "../../engine/scope.ts";
import { alreadyDone } from "../../features/log/cards/who.ts";
import { ringUndo } from "../../features/reminders/actions.ts";
import { completeReminder, markDone, snoozeOccurrence } from "../../features/reminders/answers.ts";
import { about, doneRingLine } from "../../features/reminders/cards/reminders.ts";
import { snoozeReceipt } from "../../features/reminders/cards/rings.ts";
import { finishEarly, saveReminder } from "../../features/reminders/operations.ts";
import { redrawRing } from "../../features/reminders/redraw.ts";
import { saveSchedule } from "../../features/schedules/operations.ts";
import { completeTask, saveTask } from "../../features/tasks/operations.ts";
import { undoAll } from "../bulk/actions.ts";
import { saveTime } from "../questions/apply-time.ts";
import { settleTime } from "../questions/time.ts";
import { type Editable, type Edited, refOf } from "./item.ts";
import { endRepeat, moveOccurrence, resumeItem, skipTimes } from "./operations.ts";

export function purposeOf(item: Editable): Extract<Purpose, { for: "reminder" | "task" | "schedule" }> {
  return "title" in item
    ? { for: item.kind, input: { id: item.id, title: item.title } }
    : { for: "schedule", input: { id: item.id } };
}

/** Calls the step's operation. Null for a time that has yet to be asked about. */
export function perform(scope: Scope, item: Editable, step: Step): Edited | null {
  const ref = refOf(item);
  const { id } = item;
  const saveItem = isTask(item) ? saveTask : saveReminder;

  switch (step.do) {
    case "retime":
      return step.reading.kind === "understood"
        ? (saveTime(scope, purposeOf(item), step.reading) as Edited)
        : null;
    case "moveOne":
      return moveOccurrence(scope, { ...ref, at: step.at, to: step.to });
    case "snooze":
      return answered(scope, step.runId, snoozeOccurrence(scope, { id: step.runId, until: step.until }).task);
    case "finishRing":
      return answered(scope, step.runId, markDone(scope, { id: step.runId }).task);
    case "finishRings": {
      const finish = (runId: number): Edited => answered(scope, runId, markDone(scope, { id: runId }).task);

      return step.runIds.map(finish).at(-1) ?? null;
    }
    case "finishEarly":
      return finishEarly(scope, { id, at: step.at });
    case "finish":
      return (isTask(item) ? completeTask : completeReminder)(scope, { id });
    case "skip":
      return skipTimes(scope, { ...ref, stretches: step.stretches });
    case "resume":
      return resumeItem(scope, { ...ref, stretches: step.stretches, from: step.from });
    case "end":
      return endRepeat(scope, { ...ref, last: step.last });
    case "pause":
      return ("title" in item ? saveReminder : saveSchedule)(scope, { id, enabled: false });
    case "mute":
      return saveTask(scope, { id, policy: { kind: "none" } });
    case "rename":
      return "title" in item
        ? saveItem(scope, { id, title: step.title })
        : saveSchedule(scope, { id, name: step.title });
    case "priority":
      if (!("title" in item)) throw new UserError(phrase("Only reminders and tasks have a priority."));
      return saveItem(scope, { id, priority: step.priority });
    case "delete":
      return trashItem(scope, ref.kind, id) as Edited;
  }
}

/** Done and Snooze belong to the ring, whose own Undo takes them back. */
function answered(scope: Scope, runId: number, item: Task): Edited {
  // A bulk redraws only its newest few rings itself.
  if (!scope.bulk) redrawRing(scope, runId);

  return { kind: "task", item, outcome: "changed", changeId: null };
}

/** Performs the step and returns its receipt, or the question about its time. */
export function performWithReceipt(scope: Scope, item: Editable, step: Step): Message {
  if (step.do === "retime") return settleTime(scope, purposeOf(item), step.reading);

  if (step.do === "finishRings") {
    const { bulkId } = together(scope, () => perform(scope, item, step));
    const done = step.runIds.map((runId) => doneRingLine(scope, findOccurrence(scope, runId)));
    for (const runId of step.runIds) redrawRing(scope, runId);

    return message(lines(...done), [bulkId !== null && undoAll.button(t("Undo"), bulkId)]);
  }

  // A question's button may be pressed after someone else has answered.
  const rung = step.do === "finishRing" && findOccurrence(scope, step.runId).origin;
  if (rung && rung.answer === "done") throw new UserError(alreadyDone(scope, rung));

  const change = perform(scope, item, step) as Edited;
  if (step.do === "snooze") return snoozeReceipt(scope, findOccurrence(scope, step.runId));
  if (step.do === "resume" && change.outcome === "unchanged")
    throw new UserError(phrase("It is not paused, and nothing of it is skipped then."));
  if (step.do !== "finishRing" || change.kind !== "task") return receipt(scope, change);

  const task = change.item;
  const next = nextLabel(scope, task);
  const text = dotted(
    doneRingLine(scope, findOccurrence(scope, step.runId)),
    next && t("next {next}", { next }),
  );

  return about(task, message(text, [ringUndo.button(t("Undo"), step.runId)]));
}
