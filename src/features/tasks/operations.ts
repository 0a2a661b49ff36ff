import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { checkRoom, LIMITS } from "../../base/limits.ts";
import { phrase } from "../../base/text/t.ts";
import { normalTag } from "../../base/text/tags.ts";
import { folded } from "../../base/text/words.ts";
import type { NewRow } from "../../db/rows.ts";
import { markOf } from "../../db/shapes/task.ts";
import { runs, type Task, tasks } from "../../db/tables.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, createItem, findItem } from "../../engine/changes/items.ts";
import { emitEvent } from "../../engine/events/events.ts";
import { sameTimesAndZone } from "../../engine/identity.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { answeredWith, lastDone, takeBackAnswers } from "../../engine/runs/answering.ts";
import { isScript, type Scope } from "../../engine/scope.ts";
import { arm } from "../../engine/timers/arming.ts";
import { repeats } from "../../time/occurrences.ts";
import { alreadyDone, doneAt } from "../log/cards/who.ts";
import { withStock } from "../log/stock.ts";
import { isForSame } from "../people/assignment.ts";
import { isOwn } from "../reminders/makers.ts";
import { isInAnyCase } from "./any-case.ts";
import { columnsFor, completion, firstDue } from "./columns.ts";
import { ACTIVE } from "./deadlines.ts";
import { taskFacts } from "./facts.ts";
import { type Fields, taskInput } from "./input.ts";
import { watchRisk } from "./watch.ts";

export type { TaskInput } from "./input.ts";
export { listTasks, taskFilter, tasksWhere } from "./list.ts";

export function findTask(scope: Scope, id: number): Task {
  const task = findItem(scope, "task", id);
  if (task.kind === "reminder")
    throw new UserError(phrase("That is a plain reminder, not a task. /reminders has it."));

  return task;
}

/** For an import, which records no change and sets off no rule. */
export function insertTask(
  scope: Scope,
  values: Omit<NewRow<typeof tasks>, "createdAt"> & { createdAt?: number },
): Task {
  const { topicId, now: createdAt } = scope;
  const dueAt = values.dueAt ?? firstDue(scope, values.timing, values.timezone);
  const task = scope.rows(tasks).insert({ createdAt, topicId, ...values, kind: "task", dueAt });
  arm(scope, task);

  return task;
}

/** Creates a task, or with an id changes only what the input names. */
export const saveTask = defineOperation(
  "task.save",
  taskInput,
  (scope, { id, stock, ...fields }): Change<"task"> => {
    const stored = id === undefined ? twinOf(scope, fields) : findTask(scope, id);
    const change = stored ? changeTask(scope, stored, fields) : createTask(scope, fields);
    watchRisk(scope);

    return stock ? withStock(scope, change, stock) : change;
  },
);

/** The open task that this person has already given the same title, client and deadline. */
function twinOf(scope: Scope, fields: Fields): Task | undefined {
  const { title = "", client, timing = { kind: "none" }, timezone = null } = fields;
  const { details, checklist, tags, attachment } = fields;
  const steps = (list: Task["checklist"]): string => list.map(({ text }) => text).join("\n");

  // With other details, tags, steps or photos it is another task, and must not write over this one's.
  const wouldLose = (other: Task): boolean =>
    (details !== undefined && other.details !== null && other.details !== details) ||
    (attachment !== undefined &&
      other.attachment !== null &&
      other.attachment.messageId !== attachment.messageId) ||
    (tags !== undefined && other.tags.some((tag) => !tags.map(normalTag).includes(tag))) ||
    (checklist !== undefined && other.checklist.length > 0 && steps(other.checklist) !== steps(checklist));

  return scope
    .rows(tasks)
    .all(and(ACTIVE, isInAnyCase(tasks.title, title)))
    .find(
      (other) =>
        other.topicId === scope.topicId &&
        folded(other.client ?? "") === folded(client ?? "") &&
        sameTimesAndZone(scope, other, { timing, timezone }) &&
        !wouldLose(other) &&
        isForSame(other, fields.assignment) &&
        isOwn(scope, other),
    );
}

function createTask(scope: Scope, fields: Fields): Change<"task"> {
  const { title, timing = { kind: "none" }, policy = { kind: "automatic" } } = fields;
  if (!title) throw new UserError(phrase("A task needs a title."), { field: "title" });
  if (fields.status === "done")
    throw new UserError(phrase("A new task is open or waiting. Add it, then mark it done."), {
      field: "status",
    });
  checkRoom(scope.rows(tasks).count(ACTIVE), LIMITS.openTasks, "open tasks");

  const { topicId, now: createdAt } = scope;
  const source = scope.chain ? "rule" : isScript(scope) ? "api" : null;
  const columns = { ...columnsFor(scope, { ...fields, timing }), title, timing, policy };
  const change = createItem(scope, "task", { ...columns, kind: "task", topicId, source, createdAt });
  emitEvent(scope, "task.created", change.item.id, taskFacts(scope, change.item));

  return change;
}

function changeTask(scope: Scope, task: Task, fields: Fields): Change<"task"> {
  const columns = columnsFor(scope, fields, task);
  if (task.status === "done" && (columns.status ?? "done") !== "done")
    takeBackAnswers(scope, task.id, eq(runs.id, lastDone(scope, task.id)?.id ?? 0));
  if (fields.status !== "done" || task.status === "done") return changeItem(scope, "task", task, columns);

  const finished = completion(scope, { ...task, ...columns });
  const saved = changeItem(scope, "task", task, { ...columns, ...finished });
  const change = answeredWith(scope, saved, columns.dueAt ?? task.dueAt ?? scope.now, "done");
  emitEvent(scope, "task.completed", task.id, taskFacts(scope, { ...task, status: "done" }));

  return change;
}

/** With `dueAt`, only that occurrence, so that pressing twice does not finish two. */
export const completeTask = defineOperation(
  "task.complete",
  byId.extend({ dueAt: z.number().optional() }),
  (scope, { id, dueAt }): Change<"task"> => {
    const task = findTask(scope, id);
    const hasMovedOn = dueAt !== undefined && dueAt !== task.dueAt && repeats(task.timing);
    if (task.status === "done" || hasMovedOn) {
      const done = hasMovedOn ? doneAt(scope, task, dueAt) : lastDone(scope, id);

      throw new UserError(
        done ? alreadyDone(scope, done) : phrase("That one is already done, or has moved on. See /tasks."),
      );
    }

    return saveTask(scope, { id, status: "done" });
  },
);

export const tickStep = defineOperation(
  "task.tick",
  byId.extend({ index: z.number().int().min(0), mark: z.number().optional(), done: z.boolean() }),
  (scope, { id, index, mark, done }): Change<"task"> => {
    const task = findTask(scope, id);
    const step = task.checklist[index];
    if (!step || (mark ?? markOf(step)) !== markOf(step))
      throw new UserError(phrase("That step is no longer on the checklist."));

    const checklist = task.checklist.with(index, { ...step, done });
    const change = changeItem(scope, "task", task, { checklist });
    watchRisk(scope);

    return change;
  },
);
