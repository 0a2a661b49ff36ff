import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { type Run, runs, type Task } from "../../db/tables.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, findItem, trashItem, writeColumns } from "../../engine/changes/items.ts";
import { noteAnswer } from "../../engine/changes/last.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { post } from "../../engine/outbox/post.ts";
import { answerAt, answeredWith, setAnswer, takeBackAnswers } from "../../engine/runs/answering.ts";
import { findOccurrence, type Occurrence } from "../../engine/runs/occurrence.ts";
import { runsOf } from "../../engine/runs/runs.ts";
import { type Scope, timeContext, zoneOf } from "../../engine/scope.ts";
import { breakAt, justAt, withException, withSkip } from "../../engine/timers/breaks.ts";
import { changeBreaks } from "../../engine/timers/change-breaks.ts";
import { isToCome, nextSlots } from "../../engine/timers/slots.ts";
import { setTimer, timerDue } from "../../engine/timers/timers.ts";
import { formatInstant } from "../../language/format.ts";
import { afterCompletion } from "../../time/occurrences.ts";
import { moveOffer } from "./cards/rings.ts";
import { setNag } from "./firing.ts";
import { takeMoveOffer } from "./habit.ts";
import { findReminder } from "./operations.ts";
import { rememberSnooze } from "./snooze-options.ts";

export const markDone = defineOperation("occurrence.done", byId, (scope, { id }): Occurrence => {
  const { task, origin } = findOccurrence(scope, id);
  if (origin.answer === "done") return { task, origin };

  setAnswer(scope, origin, "done");
  setTimer(scope, "again", origin.id, null);

  const rung = rungSince(scope, origin);
  if (rung) markDone(scope, { id: rung.id });
  else if (origin.aheadOf !== null) finishAhead(scope, task, origin.aheadOf);
  noteAnswer(scope, origin.id);

  // The reminder itself is finished only by its latest occurrence, and only if no other is coming.
  if (task.lastRunId === origin.id && timerDue(scope, "task", task.id) === null) {
    if (task.timing.kind === "afterDone") {
      const at = afterCompletion(task.timing, zoneOf(scope, task), scope.now);
      writeColumns(scope, "task", task.id, { timing: { ...task.timing, at } });
    } else if (task.enabled || task.timing.kind === "once") {
      writeColumns(scope, "task", task.id, { status: "done" });
    }
  }

  return findOccurrence(scope, id);
});

/** For a warning: the ring of its occurrence, once that has come. */
function rungSince(scope: Scope, { subjectId, aheadOf }: Run): Run | undefined {
  if (aheadOf === null) return undefined;

  const isIt = and(runsOf("task", subjectId), eq(runs.cause, "timer"), eq(runs.scheduledAt, aheadOf));
  return scope.rows(runs).first(isIt);
}

/** Done on a warning is Done for the occurrence, which then neither warns nor rings. */
function finishAhead(scope: Scope, task: Task, at: number): void {
  const { id, timing } = task;
  if (task.status === "done" || breakAt(task, at)) return;
  if (!isToCome(scope, task, at))
    throw new UserError(phrase("That reminder has changed since. Edit it in /reminders."));

  if (timing.kind === "afterDone")
    writeColumns(scope, "task", id, {
      timing: { ...timing, at: afterCompletion(timing, zoneOf(scope, task), scope.now) },
    });
  else if (nextSlots(scope, task, 2).length === 1) writeColumns(scope, "task", id, { status: "done" });
  else writeColumns(scope, "task", id, { breaks: withException(task.breaks, at, { doneAt: scope.saidAt }) });

  answerAt(scope, task, at, "done", null);
}

function reopenAhead(scope: Scope, task: Task, at: number): void {
  const { id, timing } = task;
  const breaks = task.breaks.flatMap((each) => {
    const { doneAt, ...undone } = each;
    if (!doneAt || (each.movedTo ?? each.from) !== at) return each;

    return each.movedTo ? undone : [];
  });

  writeColumns(
    scope,
    "task",
    id,
    timing.kind === "afterDone" ? { timing: { ...timing, at } } : { status: "open", breaks },
  );
  takeBackAnswers(scope, id, and(eq(runs.scheduledAt, at), eq(runs.answer, "done")));
}

/** Takes back Done or Snooze. */
export const reopenOccurrence = defineOperation("occurrence.reopen", byId, (scope, { id }): Occurrence => {
  const { task, origin } = findOccurrence(scope, id);
  if (origin.answer === null) return { task, origin };

  const reopened = setAnswer(scope, origin, null, { snoozedUntil: null });
  setTimer(scope, "again", origin.id, null);
  setNag(scope, task, reopened);

  if (origin.aheadOf !== null && origin.answer === "done") {
    const rung = rungSince(scope, origin);

    if (rung) reopenOccurrence(scope, { id: rung.id });
    else reopenAhead(scope, task, origin.aheadOf);
  }

  if (task.lastRunId === origin.id && origin.answer === "done") {
    if (task.timing.kind === "afterDone") {
      writeColumns(scope, "task", task.id, { timing: { ...task.timing, at: origin.scheduledAt } });
    } else if (task.status === "done") {
      writeColumns(scope, "task", task.id, { status: "open" });
    }
  }

  return { task: findItem(scope, "task", task.id), origin: reopened };
});

export const snoozeOccurrence = defineOperation(
  "occurrence.snooze",
  byId.extend({ until: z.number().int() }),
  (scope, { id, until }): Occurrence => {
    const { task, origin } = findOccurrence(scope, id);

    if (origin.answer === "done")
      throw new UserError(phrase("That one is already done. Press Undo first to snooze it."));
    if (until <= scope.saidAt) throw new UserError(phrase("That time has passed. Name a later one."));
    if (!task.enabled) throw new UserError(phrase("That reminder is paused. Resume it in /reminders first."));
    if (task.timing.kind === "once" && task.timing.at !== (origin.aheadOf ?? origin.scheduledAt)) {
      throw new UserError(phrase("That reminder has a new time. Change it in /reminders."));
    }
    if (origin.aheadOf !== null && until >= origin.aheadOf) {
      const time = formatInstant(origin.aheadOf, timeContext(scope));

      throw new UserError(
        phrase(
          "That was a warning for {time}, so it can't wait that long. To move the reminder itself, use /reminders.",
          { time },
        ),
      );
    }

    rememberSnooze(scope, until);
    setAnswer(scope, origin, "snoozed", { snoozedUntil: until });
    setTimer(scope, "again", origin.id, until);
    noteAnswer(scope, origin.id);

    const habit = takeMoveOffer(scope, task);
    if (habit) post(scope, "notice", moveOffer(scope, task, habit), { topicId: task.topicId });

    return findOccurrence(scope, id);
  },
);

/** Lets a ring pass: it stops nagging and waiting, without counting as done. */
export const skipOccurrence = defineOperation("occurrence.skip", byId, (scope, { id }): Change<"task"> => {
  const { task, origin } = findOccurrence(scope, id);
  const at = origin.aheadOf ?? origin.scheduledAt;

  if (origin.answer === "done") throw new UserError(phrase("That one is already done."));
  if (task.timing.kind === "afterDone") {
    const next = afterCompletion(task.timing, zoneOf(scope, task), Math.max(at, scope.now));

    const change = changeItem(scope, "task", task, { timing: { ...task.timing, at: next }, lastRunId: null });

    return answeredWith(scope, change, at, "skipped");
  }

  return task.timing.kind === "once"
    ? answeredWith(scope, trashItem(scope, "task", task.id), at, "skipped")
    : changeBreaks(scope, "task", task, (breaks) => withSkip(breaks, justAt(at)));
});

/** Done for a reminder as a whole, whether or not it has rung yet. */
export const completeReminder = defineOperation(
  "reminder.complete",
  byId,
  (scope, { id }): Change<"task"> => {
    const task = findReminder(scope, id);
    const { timing } = task;
    const last = scope.rows(runs).get(task.lastRunId ?? 0);
    const waitingSince = last?.answer === "done" ? undefined : last?.scheduledAt;

    if (timing.kind === "afterDone") {
      const at = afterCompletion(timing, zoneOf(scope, task), scope.now);
      // Done on the day that it was set may leave its time as it is, and must still be on record.
      const completedAt = waitingSince === undefined ? scope.now : undefined;
      const change = changeItem(scope, "task", task, {
        timing: { ...timing, at },
        lastRunId: null,
        completedAt,
      });

      return answeredWith(scope, change, waitingSince ?? timing.at, "done");
    }

    if (timerDue(scope, "task", id) === null || timing.kind === "once") {
      const change = changeItem(scope, "task", task, { status: "done" });
      // That a paused course is over says nothing of its last dose.
      const at = timing.kind === "once" ? timing.at : task.enabled && waitingSince;

      return at ? answeredWith(scope, change, at, "done") : change;
    }

    if (task.lastRunId === null)
      throw new UserError(phrase("It has not rung yet. Skip the next one, or delete it."));

    const { task: item } = markDone(scope, { id: task.lastRunId });
    return { kind: "task", item, outcome: "changed", changeId: null };
  },
);
