import { isDeepStrictEqual } from "node:util";
import { and, eq, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { checkRoom, LIMITS } from "../../base/limits.ts";
import { attachmentSchema } from "../../base/text/attachment.ts";
import { phrase } from "../../base/text/t.ts";
import { folded } from "../../base/text/words.ts";
import { assignmentSchema } from "../../db/shapes/assignment.ts";
import { exceptDuringSchema, followsSchema } from "../../db/shapes/calendar.ts";
import { idSchema, textSchema } from "../../db/shapes/fields.ts";
import { prioritySchema } from "../../db/shapes/task.ts";
import { warningsSchema } from "../../db/shapes/warnings.ts";
import { type Task, tasks } from "../../db/tables.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, createItem, findItem, trashItem } from "../../engine/changes/items.ts";
import { sameTimesAndZone } from "../../engine/identity.ts";
import { byId, defineOperation, paged } from "../../engine/operation.ts";
import { answeredWith } from "../../engine/runs/answering.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { breakColumns, justAt, retimedBreaks, withException, withSkip } from "../../engine/timers/breaks.ts";
import { changeBreaks } from "../../engine/timers/change-breaks.ts";
import { isToCome, nextSlots } from "../../engine/timers/slots.ts";
import { nextOccurrence } from "../../time/occurrences.ts";
import { checkTiming } from "../../time/rules.ts";
import { DEFAULT_NAGS, instantSchema, type Nag, nagSchema, timingSchema } from "../../time/timing.ts";
import { MINUTE } from "../../time/units.ts";
import { zoneSchema } from "../../time/zone-schema.ts";
import { alertInput } from "../agreements/contacts.ts";
import { afterReminderWrite } from "../agreements/mirror.ts";
import { crossingColumns, sendToSchema } from "../agreements/sending.ts";
import { stockInput, withStock } from "../log/stock.ts";
import { checkedAssignment, isForSame } from "../people/assignment.ts";
import { isOwn } from "./makers.ts";

/** Plain reminders that are not done. */
export const OPEN = and(eq(tasks.status, "open"), isNull(tasks.deletedAt), eq(tasks.kind, "reminder"));

export function findReminder(scope: Scope, id: number): Task {
  const task = findItem(scope, "task", id);
  if (task.kind === "task")
    throw new UserError(phrase("That is a task, not a plain reminder. /tasks has it."));

  return task;
}

export function nagEvery(minutes: number): Nag {
  return { everyMs: minutes * MINUTE, forMs: DEFAULT_NAGS * minutes * MINUTE };
}

const reminderInput = z.object({
  id: idSchema.optional(),
  title: textSchema("reminder", LIMITS.titleLength).optional(),
  priority: prioritySchema.optional(),
  timing: timingSchema.optional(),
  timezone: zoneSchema.nullable().optional(),
  nag: nagSchema.nullable().optional(),
  warnings: warningsSchema.optional(),
  enabled: z.boolean().optional(),
  stock: stockInput.optional(),
  assignment: assignmentSchema.nullable().optional(),
  sendTo: sendToSchema.optional(),
  alert: alertInput.nullable().optional(),
  attachment: attachmentSchema.optional(),
  exceptDuring: exceptDuringSchema.nullable().optional(),
  follows: followsSchema.optional(),
  sourceMessageId: z.number().int().optional(),
  sourceLine: z.string().optional(),
});

export type ReminderInput = z.input<typeof reminderInput>;

/** Creates a reminder, or with an id changes only what the input names. */
export const saveReminder = defineOperation(
  "reminder.save",
  reminderInput,
  (scope, input): Change<"task"> => {
    const { id, stock, sendTo, alert, ...given } = input;
    if (stock) {
      const change = withStock(scope, saveReminder(scope, { id, sendTo, alert, ...given }), stock);
      afterReminderWrite(scope, change.item, ["stock"]);

      return change;
    }

    const stored = id === undefined ? undefined : findReminder(scope, id);
    const fields = {
      ...given,
      ...crossingColumns(scope, { sendTo, alert }, stored),
      assignment: checkedAssignment(scope, given, stored),
    };
    if (stored) return changeReminder(scope, stored, fields);

    const { title, timing, timezone = null } = fields;
    if (!title) throw new UserError(phrase("A reminder needs a title."), { field: "title" });
    if (!timing) throw new UserError(phrase("A reminder needs a time."), { field: "timing" });

    const zone = zoneOf(scope, { timezone });
    checkTiming(timing, zone, scope.saidAt);

    const dueAt = nextOccurrence(timing, zone, scope.saidAt) ?? scope.saidAt;
    const twin = scope
      .rows(tasks)
      .all(and(OPEN, eq(tasks.dueAt, dueAt)))
      .find(
        (other) =>
          folded(other.title) === folded(title) &&
          other.topicId === scope.topicId &&
          other.attachment?.messageId === fields.attachment?.messageId &&
          sameTimesAndZone(scope, other, { timing, timezone }) &&
          isForSame(other, fields.assignment) &&
          other.sentTo?.id === sendTo?.id &&
          other.sentBy === null &&
          isOwn(scope, other),
      );
    if (twin)
      return changeItem(scope, "task", twin, {
        priority: fields.priority,
        nag: fields.nag,
        warnings: fields.warnings,
        alert: fields.alert,
        exceptDuring: fields.exceptDuring,
        follows: fields.follows,
        assignment: twin.assignment ?? fields.assignment,
        enabled: true,
      });

    checkRoom(scope.rows(tasks).count(OPEN), LIMITS.openReminders, "open reminders");

    const { topicId, saidAt, now } = scope;
    return createItem(scope, "task", { ...fields, title, timing, dueAt, topicId, saidAt, createdAt: now });
  },
);

function changeReminder(
  scope: Scope,
  task: Task,
  fields: Omit<z.output<typeof reminderInput>, "id" | "stock" | "sendTo" | "alert"> &
    Partial<Pick<Task, "alert">>,
): Change<"task"> {
  const { timing = task.timing, timezone = task.timezone } = fields;
  const zone = zoneOf(scope, { timezone });
  const isRetimed = !isDeepStrictEqual(timing, task.timing);
  if (!isRetimed && timezone === task.timezone) return changeItem(scope, "task", task, fields);

  if (isRetimed) checkTiming(timing, zone, scope.saidAt);

  return changeItem(scope, "task", task, {
    ...fields,
    ...breakColumns(task, retimedBreaks(task, timing, zoneOf(scope, task), zone)),
    // A ring of the old time no longer waits for Done.
    ...(isRetimed && { status: "open", lastRunId: null }),
  });
}

export const deleteReminderOrTask = defineOperation("reminder.delete", byId, (scope, { id }) =>
  trashItem(scope, "task", id),
);

/** Skips the occurrence at `at`, so that pressing twice does not skip two. */
export const skipReminder = defineOperation(
  "reminder.skip",
  byId.extend({ at: z.number().optional() }),
  (scope, { id, at }): Change<"task"> => {
    const task = findReminder(scope, id);
    const [next, following] = nextSlots(scope, task, 2);

    if (at !== undefined && at !== next)
      throw new UserError(phrase("That one is already skipped, or has passed."));
    if (next === undefined || following === undefined)
      throw new UserError(phrase("It has no later time to skip to. Delete it instead."));

    return changeBreaks(scope, "task", task, (breaks) => withSkip(breaks, justAt(next)));
  },
);

/** The occurrence at `at` is done ahead of its time, and does not ring. With no other to come, so is the reminder. */
export const finishEarly = defineOperation(
  "reminder.early",
  byId.extend({ at: instantSchema }),
  (scope, { id, at }): Change<"task"> => {
    const task = findReminder(scope, id);
    if (!isToCome(scope, task, at))
      throw new UserError(phrase("That one is already skipped, or has passed."));

    const change =
      nextSlots(scope, task, 2).length === 1
        ? changeItem(scope, "task", task, { status: "done" })
        : changeBreaks(scope, "task", task, (breaks) => withException(breaks, at, { doneAt: scope.saidAt }));

    return answeredWith(scope, change, at, "done");
  },
);

/** Soonest first, then those that have rung and wait for Done. */
export const listReminders = defineOperation(
  "reminder.list",
  paged.extend({ matching: z.string().optional() }),
  (scope, { limit, offset, matching }): { reminders: Task[]; total: number } => {
    const where = and(OPEN, matching ? sql`instr(lower(${tasks.title}), lower(${matching}))` : undefined);
    const orderBy = [sql`${tasks.dueAt} <= ${scope.now}`, sql`abs(${tasks.dueAt} - ${scope.now})`, tasks.id];

    return {
      reminders: scope.rows(tasks).all(where, { orderBy, limit, offset }),
      total: scope.rows(tasks).count(where),
    };
  },
);
