import { and, eq, isNull, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../../src/base/errors.ts";
import { inEnglish, word } from "../../../src/base/text/t.ts";
import { checklistItemSchema, policySchema } from "../../../src/db/shapes/task.ts";
import { type Task, tasks } from "../../../src/db/tables.ts";
import type { Change } from "../../../src/engine/changes/change.ts";
import { lastDone } from "../../../src/engine/runs/answering.ts";
import { readingContext, type Scope } from "../../../src/engine/scope.ts";
import { markedBy } from "../../../src/features/log/cards/who.ts";
import { swapTurns } from "../../../src/features/people/operations.ts";
import { completeReminder } from "../../../src/features/reminders/answers.ts";
import {
  deleteReminderOrTask,
  nagEvery,
  saveReminder,
  skipReminder,
} from "../../../src/features/reminders/operations.ts";
import { redrawRing } from "../../../src/features/reminders/redraw.ts";
import { deadlineContext } from "../../../src/features/tasks/deadlines.ts";
import { fieldsInput } from "../../../src/features/tasks/fields.ts";
import { saveTask } from "../../../src/features/tasks/operations.ts";
import { repeats } from "../../../src/time/occurrences.ts";
import { MINUTE } from "../../../src/time/units.ts";
import { defineEndpoint } from "../endpoint.ts";
import { createdOrChanged, idField, isoOrNull, withId } from "../fields.ts";
import { resourceEndpoints } from "../resource.ts";
import { DATE_TIME, instantIn, timeInput, withTime } from "../times.ts";
import { crossingIn, crossingInput } from "./agreements.ts";
import { assignmentIn, peopleInput } from "./people.ts";
import { dueAtOf, kind, taskView, taskViewOf } from "./task-view.ts";

const { title, priority, status } = saveTask.input.shape;

const shared = z.object({
  title,
  priority,
  dueAt: z.string().nullable().optional().describe(DATE_TIME),
  ...timeInput.shape,
  ...peopleInput.shape,
});

const ofReminders = z.object({
  nagMinutes: z
    .number()
    .int()
    .min(1)
    .max(1440)
    .nullable()
    .optional()
    .describe("A reminder rings again this often until done"),
  warnings: saveReminder.input.shape.warnings.describe(
    "Rings ahead of each of a reminder's times. Replaces those that it has",
  ),
  enabled: z.boolean().optional().describe("False pauses a reminder"),
  ...crossingInput.shape,
});

const ofTasks = z.object({
  ...fieldsInput.shape,
  checklist: z.array(z.union([z.string(), checklistItemSchema])).optional(),
  followUpAt: z.string().nullable().optional().describe(DATE_TIME),
  policy: policySchema.optional(),
});

const fields = z.object({
  kind: kind
    .optional()
    .describe("A task, the default, gets advance and overdue notices. A reminder only rings at its time"),
  ...shared.shape,
  status,
  ...ofTasks.shape,
  ...ofReminders.shape,
});

function save(scope: Scope, input: z.output<typeof fields>, stored?: Task): Change<"task"> {
  const isTask = stored ? stored.kind === "task" : input.kind !== "reminder";
  const [own, other] = isTask ? ["task", "reminder"] : ["reminder", "task"];
  if (input.kind === other)
    throw new UserError(`A ${own} cannot become a ${other}. Create another.`, { field: "kind" });

  // A script may send a reply back whole, and that has the other kind's fields with empty values.
  const isSet = (value: unknown): boolean => [value ?? []].flat().length > 0 && value !== true;
  const misplaced = Object.entries(input).find(
    ([key, value]) => key in (isTask ? ofReminders : ofTasks).shape && isSet(value),
  );
  if (misplaced)
    throw new UserError(`Only a ${other} has that, and this is a ${own}.`, { field: misplaced[0] });

  // Done moves a repeat on, so a retry must not finish its next round too.
  const movesOn = stored && repeats(stored.timing) && (isTask || stored.timing.kind === "afterDone");
  const last = movesOn && input.status === "done" && lastDone(scope, stored.id);
  if (last && scope.now - (last.answeredAt ?? 0) < MINUTE) {
    const who = inEnglish(() => word(markedBy(scope, last)));

    throw new UserError(`It was marked done a moment ago, and dueAt is now its next deadline. ${who}`, {
      kind: "conflict",
    });
  }

  const isEchoed =
    stored &&
    repeats(stored.timing) &&
    [dueAtOf(scope, stored), isoOrNull(stored.dueAt)].includes(input.dueAt ?? null);
  const single: [string, string | undefined] = ["dueAt", isEchoed ? undefined : (input.dueAt ?? undefined)];
  const contextFor = isTask ? deadlineContext : readingContext;

  return withTime(scope, input, { stored, single, contextFor }, (time) => {
    const cleared = input.dueAt === null && ({ timing: { kind: "none" } } as const);
    const given = {
      ...input,
      ...cleared,
      ...time,
      id: stored?.id,
      stock: undefined,
      assignment: assignmentIn(scope, input, stored),
    };
    if (!isTask) return saveAsReminder(scope, given, stored);

    const { followUpAt, checklist } = input;
    return saveTask(scope, {
      ...given,
      followUpAt: typeof followUpAt === "string" ? instantIn(scope, "followUpAt", followUpAt) : followUpAt,
      checklist: checklist?.map((step) => (typeof step === "string" ? { text: step } : step)),
    });
  });
}

function saveAsReminder(
  scope: Scope,
  input: z.output<typeof fields> & Parameters<typeof saveReminder>[1],
  stored?: Task,
): Change<"task"> {
  const { nagMinutes, status: wanted = stored?.status ?? "open" } = input;
  const isSameNag = stored?.nag && nagMinutes === stored.nag.everyMs / MINUTE;
  const change = saveReminder(scope, {
    ...input,
    ...crossingIn(scope, input, stored),
    nag: isSameNag ? undefined : nagMinutes ? nagEvery(nagMinutes) : (nagMinutes as null | undefined),
  });

  if (input.status === undefined || wanted === change.item.status) return change;
  if (wanted === "done" && stored) {
    const finished = completeReminder(scope, { id: stored.id });
    if (stored.lastRunId !== null) redrawRing(scope, stored.lastRunId);

    return finished;
  }

  throw new UserError("A reminder can only be marked done. A new time opens it again.", { field: "status" });
}

export const taskEndpoints = [
  ...resourceEndpoints({
    kind: "task",
    creates:
      "Creates a task whose deadline is watched in the Telegram chat. The deadline is optional: one of dueAt, when, cron and rrule.",
    isTool: true,
    fields,
    filter: z.object({
      kind: kind.optional(),
      status: status.describe("Without it, all that are not done"),
      client: z.string().optional(),
      assignee: idField.optional().describe("A member's Telegram id"),
      q: z.string().optional().describe("Part of the title"),
    }),
    view: taskView,
    viewOf: taskViewOf,

    list(scope, { limit, offset, ...filter }) {
      const where = and(
        isNull(tasks.deletedAt),
        filter.status ? eq(tasks.status, filter.status) : ne(tasks.status, "done"),
        filter.kind && eq(tasks.kind, filter.kind),
        filter.client ? sql`lower(${tasks.client}) = lower(${filter.client})` : undefined,
        filter.assignee
          ? sql`(${tasks.assignment} ->> 'kind' = 'everyone' or ${filter.assignee} in (select value from json_each(${tasks.assignment}, '$.userIds')))`
          : undefined,
        filter.q ? sql`instr(lower(${tasks.title}), lower(${filter.q}))` : undefined,
      );

      // By id, since deadlines move while a script pages.
      return {
        items: scope.rows(tasks).all(where, { limit, offset }),
        total: scope.rows(tasks).count(where),
      };
    },

    save,
    remove: deleteReminderOrTask,
  }),

  defineEndpoint("post /tasks/{id}/skip", {
    name: "skip_reminder",
    summary: "Drops the next ring of a repeating reminder.",
    isTool: true,
    input: withId,
    output: z.object({ task: taskView }),
    handle: (scope, input) => ({ reply: { task: taskViewOf(scope, skipReminder(scope, input).item) } }),
  }),

  defineEndpoint("post /tasks/{id}/swap", {
    name: "swap_turns",
    summary: "Two people trade their next turns, once. Those not named are whoever comes first.",
    isTool: true,
    input: withId.extend({ between: swapTurns.input.shape.between.describe("Up to two Telegram ids") }),
    output: z.object({ task: taskView }),
    handle: (scope, input) => ({ reply: { task: taskViewOf(scope, swapTurns(scope, input).item) } }),
  }),

  defineEndpoint("post /reminders", {
    name: "create_reminder",
    summary:
      "Sets a reminder that rings in the user's Telegram chat, once or repeating. Give one of when, dueAt, cron and rrule. It is listed, changed and deleted as a task.",
    isTool: true,
    statuses: [201, 200],
    input: shared.extend({ title: title.unwrap(), ...ofReminders.omit({ enabled: true }).shape }),
    output: z.object({ task: taskView }),
    handle(scope, input) {
      const change = save(scope, { ...input, kind: "reminder" });

      return { status: createdOrChanged(change), reply: { task: taskViewOf(scope, change.item) } };
    },
  }),
];
