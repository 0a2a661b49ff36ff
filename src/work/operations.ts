import { isDeepStrictEqual } from "node:util";
import { and, desc, eq, isNotNull, isNull, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { type Change, changeItem, createItem, findItem } from "../changes/items.ts";
import { arm } from "../clock/arming.ts";
import type { NewRow, Patch } from "../db/rows.ts";
import { type Task, tasks } from "../db/tables.ts";
import { UserError } from "../errors.ts";
import { checkRoom, LIMITS } from "../limits.ts";
import { tagsFor } from "../notes/content.ts";
import { byId, defineOperation, idSchema, textSchema } from "../operation.ts";
import { emitEvent } from "../rules/events.ts";
import { taskFacts } from "../rules/facts.ts";
import { folded } from "../text/words.ts";
import { afterCompletion, nextOccurrence, repeats } from "../time/occurrences.ts";
import { checkTiming } from "../time/rules.ts";
import { instantSchema, type Timing, timingSchema } from "../time/timing.ts";
import { type Scope, zoneOf } from "../workspaces/scope.ts";
import { zoneSchema } from "../workspaces/zone-schema.ts";
import { ACTIVE } from "./deadlines.ts";
import { checklistItemSchema, policySchema, prioritySchema } from "./shapes.ts";
import { followingDue } from "./steps.ts";
import { watchRisk } from "./watch.ts";

const taskInput = z.object({
  id: idSchema.optional(),
  title: textSchema("task", LIMITS.titleLength).optional(),
  priority: prioritySchema.optional(),
  status: z.enum(["open", "waiting", "done"]).optional(),
  /** The deadline, single or repeating. */
  timing: timingSchema.optional(),
  timezone: zoneSchema.nullable().optional(),
  policy: policySchema.optional(),
  /** A client or a project. */
  client: textSchema("client", LIMITS.nameLength).nullable().optional(),
  details: textSchema("description", LIMITS.noteLength).nullable().optional(),
  tags: z.array(z.string()).max(LIMITS.tagsPerNote).optional(),
  estimateMinutes: z
    .number()
    .int()
    .min(1)
    .max(60_000, "An estimate is at most 1000 hours.")
    .nullable()
    .optional(),
  checklist: z
    .array(checklistItemSchema)
    .max(LIMITS.checklistItems, `A checklist holds at most ${LIMITS.checklistItems} steps.`)
    .optional(),
  /** Naming someone makes the task wait, and null ends the wait. */
  waitingFor: textSchema("name", LIMITS.nameLength).nullable().optional(),
  followUpAt: instantSchema.nullable().optional(),
  sourceMessageId: z.number().int().optional(),
  sourceLine: z.string().optional(),
});

export type TaskInput = z.input<typeof taskInput>;
type Fields = Omit<z.output<typeof taskInput>, "id">;

const NOT_WAITING = { waitingFor: null, waitingSince: null, followUpAt: null };

export function findTask(scope: Scope, id: number): Task {
  const task = findItem(scope, "task", id);
  if (task.policy === null) throw new UserError("That is a plain reminder, not a task. /reminders has it.");

  return task;
}

function firstDue(scope: Scope, timing: Timing, timezone: string | null | undefined): number | null {
  return "at" in timing ? timing.at : nextOccurrence(timing, zoneOf(scope, { timezone }), scope.saidAt);
}

/** For an import, which records no change and sets off no rule. */
export function insertTask(
  scope: Scope,
  values: Omit<NewRow<typeof tasks>, "createdAt"> & { createdAt?: number },
): Task {
  const dueAt = values.dueAt ?? firstDue(scope, values.timing, values.timezone);
  const task = scope.rows(tasks).insert({ createdAt: scope.now, topicId: scope.topicId, ...values, dueAt });
  arm(scope, task);

  return task;
}

/** Creates a task, or with an id changes only what the input names. */
export const saveTask = defineOperation(
  "task.save",
  taskInput,
  (scope, { id, ...fields }): Change<"task"> => {
    const stored = id === undefined ? twinOf(scope, fields) : findTask(scope, id);
    const change = stored ? changeTask(scope, stored, fields) : createTask(scope, fields);
    watchRisk(scope);

    return change;
  },
);

/** The same title, client and deadline, said twice. */
function twinOf(scope: Scope, { title = "", client, timing = { kind: "none" } }: Fields): Task | undefined {
  return scope
    .rows(tasks)
    .all(and(ACTIVE, sql`lower(${tasks.title}) = lower(${title})`))
    .find(
      (other) =>
        other.topicId === scope.topicId &&
        folded(other.client ?? "") === folded(client ?? "") &&
        isDeepStrictEqual(other.timing, timing),
    );
}

function createTask(scope: Scope, fields: Fields): Change<"task"> {
  const { title, timing = { kind: "none" }, policy = { kind: "automatic" } } = fields;
  if (!title) throw new UserError("A task needs a title.");
  if (fields.status === "done")
    throw new UserError("A new task is open or waiting. Add it, then mark it done.");
  checkRoom(scope.rows(tasks).count(ACTIVE), LIMITS.openTasks, "open tasks");

  const { topicId, now } = scope;
  const source = scope.chain ? "rule" : scope.via && scope.via !== "the model" ? "api" : null;
  const columns = columnsFor(scope, { ...fields, timing });
  const change = createItem(scope, "task", {
    ...columns,
    title,
    timing,
    policy,
    topicId,
    source,
    createdAt: now,
  });
  emitEvent(scope, "task.created", change.item.id, taskFacts(scope, change.item));

  return change;
}

function changeTask(scope: Scope, task: Task, fields: Fields): Change<"task"> {
  const columns = columnsFor(scope, fields, task);
  if (fields.status !== "done" || task.status === "done") return changeItem(scope, "task", task, columns);

  const change = changeItem(scope, "task", task, {
    ...columns,
    ...completion(scope, { ...task, ...columns }),
  });
  emitEvent(scope, "task.completed", task.id, taskFacts(scope, { ...task, status: "done" }));

  return change;
}

function columnsFor(scope: Scope, fields: Fields, task?: Task): Patch<typeof tasks> {
  const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  const { timing = task?.timing, timezone = task?.timezone, tags, client, followUpAt } = fields;
  const isRetimed = timing && !(isDeepStrictEqual(timing, task?.timing) && timezone === task?.timezone);

  if (isRetimed && timing.kind !== "none" && !isDeepStrictEqual(timing, task?.timing)) {
    checkTiming(timing, zoneOf(scope, { timezone }), scope.saidAt);
  }
  if (followUpAt && followUpAt !== task?.followUpAt && followUpAt < scope.saidAt) {
    throw new UserError("That follow-up time has passed. Name a later one.");
  }

  return {
    ...given,
    ...(isRetimed && { dueAt: firstDue(scope, timing, timezone), saidAt: scope.saidAt }),
    ...(fields.priority && task?.raisedFrom && { raisedFrom: fields.priority }),
    ...(tags && { tags: tagsFor("", tags) }),
    ...(client && { client: knownSpelling(scope, client, task) }),
    ...waiting(scope, fields, task),
  };
}

/** "gb" joins the tasks of "GB". */
function knownSpelling(scope: Scope, client: string, task?: Task): string {
  const same = and(
    ACTIVE,
    sql`lower(${tasks.client}) = lower(${client}) and ${tasks.id} != ${task?.id ?? 0}`,
  );

  return scope.rows(tasks).first(same)?.client ?? client;
}

function waiting(scope: Scope, { status, waitingFor }: Fields, task?: Task): Patch<typeof tasks> {
  const wasWaiting = task?.status === "waiting";

  if (status === "waiting" || (waitingFor && status === undefined)) {
    const isSameWait =
      wasWaiting && (!waitingFor || !task.waitingFor || folded(waitingFor) === folded(task.waitingFor));

    return { status: "waiting", waitingSince: isSameWait ? task.waitingSince : scope.now };
  }

  return wasWaiting && (status === "open" || (waitingFor === null && !status))
    ? { ...NOT_WAITING, status: "open" }
    : {};
}

/** A repeat moves on to its next deadline, with its checklist cleared and its own priority back. */
function completion(scope: Scope, task: Task): Patch<typeof tasks> {
  const timing =
    task.timing.kind === "afterDone"
      ? { ...task.timing, at: afterCompletion(task.timing, zoneOf(scope, task), scope.now) }
      : task.timing;
  const dueAt = timing.kind === "afterDone" ? timing.at : followingDue(scope, task);
  if (dueAt === null) return { status: "done", completedAt: scope.now };

  const checklist = task.checklist.map((step) => ({ ...step, done: false }));
  return {
    ...NOT_WAITING,
    status: "open",
    completedAt: scope.now,
    saidAt: scope.now,
    priority: task.raisedFrom ?? task.priority,
    raisedFrom: null,
    timing,
    dueAt,
    checklist,
  };
}

/** With `dueAt`, only that occurrence, so that pressing twice does not finish two. */
export const completeTask = defineOperation(
  "task.complete",
  byId.extend({ dueAt: z.number().optional() }),
  (scope, { id, dueAt }): Change<"task"> => {
    const task = findTask(scope, id);
    const hasMovedOn = dueAt !== undefined && dueAt !== task.dueAt && repeats(task.timing);
    if (task.status === "done" || hasMovedOn)
      throw new UserError("That one is already done, or has moved on. See /tasks.");

    return saveTask(scope, { id, status: "done" });
  },
);

export const tickStep = defineOperation(
  "task.tick",
  byId.extend({ index: z.number().int().min(0), done: z.boolean() }),
  (scope, { id, index, done }): Change<"task"> => {
    const task = findTask(scope, id);
    const step = task.checklist[index];
    if (!step) throw new UserError("That step is no longer on the checklist.");

    return changeItem(scope, "task", task, { checklist: task.checklist.with(index, { ...step, done }) });
  },
);

export const taskFilter = z.object({
  /** Open and waiting ones unless this is given. */
  status: z.enum(["open", "waiting", "done"]).optional(),
  /** A word of the title, a client or a tag. */
  matching: z.string().optional(),
});

export function tasksWhere({ status, matching }: z.output<typeof taskFilter>): SQL | undefined {
  const word = matching?.replace(/^[#@]/, "");
  const has = (column: unknown): SQL => sql`instr(lower(${column}), lower(${word}))`;

  return and(
    status ? and(isNotNull(tasks.policy), isNull(tasks.deletedAt), eq(tasks.status, status)) : ACTIVE,
    word ? or(has(tasks.title), has(tasks.client), has(tasks.tags)) : undefined,
  );
}

/** By deadline, then priority. Done ones come newest first. */
export const listTasks = defineOperation(
  "task.list",
  taskFilter.extend({ limit: z.number().int().min(1).max(100), offset: z.number().int().min(0) }),
  (scope, { limit, offset, ...filter }): { tasks: Task[]; total: number } => {
    const where = tasksWhere(filter);
    const rank = sql`instr('high normal low', ${tasks.priority})`;
    const orderBy =
      filter.status === "done" ? [desc(tasks.completedAt)] : [sql`${tasks.dueAt} nulls last`, rank, tasks.id];

    return {
      tasks: scope.rows(tasks).all(where, { orderBy, limit, offset }),
      total: scope.rows(tasks).count(where),
    };
  },
);
