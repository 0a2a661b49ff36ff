// The answers that an item's breaks give: a time that is skipped, or done early.

import { and, between, desc, eq, gte, isNull } from "drizzle-orm";
import type { Wording } from "../../base/text/t.ts";
import type { Break } from "../../db/shapes/breaks.ts";
import { changes, isTask, runs, type Task } from "../../db/tables.ts";
import type { Change } from "../changes/change.ts";
import { changesOf } from "../changes/items.ts";
import type { Scope } from "../scope.ts";
import { breakAt, isSkip } from "../timers/breaks.ts";
import { keptAfter } from "../timers/slots.ts";
import { answerAt, occurrencesOf, setAnswer } from "./answering.ts";
import { addSkippedRun } from "./runs.ts";

const MOST_AT_ONCE = 100;

function skips(task: Task, at: number): boolean {
  const silence = breakAt(task, at);

  return silence !== undefined && isSkip(silence);
}

/** After its breaks have changed. A reminder's coming times get their answer when they come, but a task's never come. */
export function answerSkipped(scope: Scope, before: Task, { item, changeId }: Change<"task">): void {
  if (changeId === null) return;

  const times = item.breaks.filter(isSkip).flatMap(({ from, to }) => {
    if (isTask(before))
      return keptAfter(scope, before, Math.max(from, before.dueAt ?? to) - 1, MOST_AT_ONCE, to - 1);

    const rang = and(
      occurrencesOf(item.id),
      eq(runs.status, "success"),
      between(runs.scheduledAt, from, to - 1),
    );
    return scope
      .rows(runs)
      .all(rang, { orderBy: [desc(runs.id)], limit: MOST_AT_ONCE })
      .flatMap(({ answer, scheduledAt }) => (answer === "done" ? [] : scheduledAt));
  });
  for (const at of times) {
    if (skips(item, at) && !skips(before, at)) answerAt(scope, item, at, "skipped", changeId);
  }

  const ahead = and(
    occurrencesOf(item.id),
    eq(runs.answer, "skipped"),
    gte(runs.scheduledAt, item.dueAt ?? 0),
  );
  for (const run of isTask(item) ? scope.rows(runs).all(ahead) : []) {
    if (!skips(item, run.scheduledAt)) setAnswer(scope, run, null);
  }
}

/** Records a reminder's time that has come and does not ring, with the answer that it was given beforehand. */
export function addSilentRun(scope: Scope, task: Task, scheduledAt: number, reason: Wording): void {
  const values = { subject: "task", subjectId: task.id, cause: "timer", scheduledAt } as const;
  const run = addSkippedRun(scope, values, reason);
  const answeredAt = breakAt(task, scheduledAt)?.doneAt;

  if (answeredAt) {
    // It is found by when it was done, since the reminder's hour may have changed since.
    const isEarly = and(occurrencesOf(task.id), eq(runs.cause, "answer"), eq(runs.answeredAt, answeredAt));
    const {
      id = 0,
      answeredBy = null,
      changeId = null,
    } = scope.rows(runs).first(isEarly, runs.scheduledAt) ?? {};

    scope.rows(runs).delete(eq(runs.id, id));
    scope.rows(runs).set(run.id, { answer: "done", answeredAt, answeredBy, changeId });
  } else if (skips(task, scheduledAt)) {
    const skipping = scope
      .rows(changes)
      .all(and(changesOf("task", task.id), isNull(changes.undoneAt)))
      .findLast(
        ({ before: { breaks } }) => breaks && !skips({ ...task, breaks: breaks as Break[] }, scheduledAt),
      );

    setAnswer(
      { ...scope, userId: skipping?.userId ?? null, saidAt: skipping?.createdAt ?? scheduledAt },
      run,
      "skipped",
    );
  }
}
