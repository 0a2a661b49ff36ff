// Every Done, Snooze and Skip of a reminder or task, and each taking back, passes through `setAnswer`.

import { and, desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import { type Run, runs, type Task, tasks } from "../../db/tables.ts";
import type { Change } from "../changes/change.ts";
import type { Scope } from "../scope.ts";
import { justAt, whyBroken } from "../timers/breaks.ts";
import { timerDue } from "../timers/timers.ts";
import { addSkippedRun, runsOf } from "./runs.ts";

type Final = "done" | "skipped";

/** One run for each time that the item was due, without its snoozes, nags and warnings. */
export function occurrencesOf(taskId: number): SQL | undefined {
  return and(runsOf("task", taskId), inArray(runs.cause, ["timer", "answer"]));
}

/** Stores the answer with who gave it and when, and tells the features. Null takes it back. */
export function setAnswer(
  scope: Scope,
  before: Run,
  answer: Run["answer"],
  more: Partial<Pick<Run, "snoozedUntil" | "changeId">> = {},
): Run {
  const run = scope.rows(runs).update(before.id, {
    answer,
    answeredAt: answer && scope.saidAt,
    answeredBy: answer && !scope.chain ? scope.userId : null,
    changeId: null,
    ...more,
  });
  if (answer === null && run.cause === "answer") scope.rows(runs).delete(eq(runs.id, run.id));

  // Done on a warning answers its occurrence as well, and the features hear only of that.
  const task = run.aheadOf === null && scope.rows(tasks).get(run.subjectId);
  if (task) for (const tell of scope.core.features.answers) tell(scope, { task, run, was: before.answer });

  return run;
}

/** Answers the occurrence that is due at `at`, which need not have rung. */
export function answerAt(scope: Scope, task: Task, at: number, answer: Final, changeId: number | null): void {
  const isOpen = and(occurrencesOf(task.id), eq(runs.scheduledAt, at), sql`${runs.answer} is not 'done'`);
  const run =
    scope.rows(runs).first(isOpen, desc(runs.id)) ??
    addSkippedRun(
      scope,
      { subject: "task", subjectId: task.id, cause: "answer", scheduledAt: at },
      whyBroken({ ...justAt(at), ...(answer === "done" && { doneAt: scope.saidAt }) }),
    );

  setAnswer(scope, run, answer, { changeId });
}

/** The same for a change that has just finished or skipped that occurrence. Returns the change. */
export function answeredWith(
  scope: Scope,
  change: Change<"task">,
  at: number,
  answer: Final,
): Change<"task"> {
  if (change.changeId === null) return change;

  answerAt(scope, change.item, at, answer, change.changeId);
  // A feature may have changed the item in turn.
  return { ...change, item: scope.rows(tasks).get(change.item.id) ?? change.item };
}

/** Takes back the item's answers that meet the condition. A snooze that is still running stands again. */
export function takeBackAnswers(scope: Scope, taskId: number, which: SQL | undefined): void {
  for (const run of scope.rows(runs).all(and(occurrencesOf(taskId), which))) {
    const isSnoozed = run.snoozedUntil !== null && timerDue(scope, "again", run.id) === run.snoozedUntil;

    setAnswer(scope, run, isSnoozed ? "snoozed" : null);
  }
}

/** The item's newest Done. */
export function lastDone(scope: Scope, taskId: number): Run | undefined {
  const isDone = and(occurrencesOf(taskId), eq(runs.answer, "done"));

  return scope.rows(runs).first(isDone, desc(runs.answeredAt), desc(runs.scheduledAt), desc(runs.id));
}
