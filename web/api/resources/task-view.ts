import { z } from "zod";
import { policySchema, prioritySchema, statusSchema } from "../../../src/db/shapes/task.ts";
import type { Task } from "../../../src/db/tables.ts";
import { lastDone } from "../../../src/engine/runs/answering.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { nextSlots } from "../../../src/engine/timers/slots.ts";
import { fieldsSchema } from "../../../src/features/tasks/fields.ts";
import { risksOf } from "../../../src/features/tasks/risk.ts";
import { noticeSteps } from "../../../src/features/tasks/steps.ts";
import { MINUTE } from "../../../src/time/units.ts";
import { warningSchema } from "../../../src/time/warnings.ts";
import { instant, iso, isoOrNull, listedIn } from "../fields.ts";
import { nextOf, timeView, timeViewOf } from "../times.ts";
import { crossingView, crossingViewOf } from "./agreements.ts";
import { answerView, answerViewOf, stockView, stockViewOf } from "./log-views.ts";
import { peopleView, peopleViewOf } from "./people.ts";

export const kind = z.enum(["task", "reminder"]);

export const taskView = z
  .object({
    id: z.number().int(),
    kind,
    title: z.string(),
    dueAt: instant.nullable(),
    priority: prioritySchema,
    status: statusSchema,
    ...timeView.shape,
    ...peopleView.shape,
    ...crossingView.shape,
    ...fieldsSchema(({ type, input }) => (input.safeParse(null).success ? type.nullable() : type)).shape,
    checklist: z.array(z.object({ text: z.string(), done: z.boolean() })),
    followUpAt: instant.nullable(),
    policy: policySchema.optional(),
    nagMinutes: z.number().nullable(),
    warnings: z.array(warningSchema),
    enabled: z.boolean(),
    atRisk: z.boolean(),
    lastDone: answerView.nullable(),
    stock: stockView.nullable(),
    next: z.array(instant).describe("Up to three of the rings or notices to come"),
    createdAt: instant,
    completedAt: instant.nullable(),
  })
  .meta({ id: "Task" });

export const dueAtOf = (scope: Scope, task: Task): string | null =>
  isoOrNull(nextSlots(scope, task, 1)[0] ?? task.dueAt);

// Risk is worked out over all tasks, so one request does it once.
const risksIn = new WeakMap<Scope, ReturnType<typeof risksOf>>();

export function taskViewOf(scope: Scope, task: Task): z.input<typeof taskView> {
  const { id, kind, policy, nag } = task;
  if (kind === "task" && !risksIn.has(scope)) risksIn.set(scope, risksOf(scope));

  const notices =
    task.status === "done" || task.deletedAt !== null
      ? []
      : noticeSteps(scope, task).filter(({ at }) => at > scope.now);

  return listedIn(taskView, () => ({
    ...task,
    ...timeViewOf(scope, task),
    ...peopleViewOf(scope, task),
    ...crossingViewOf(scope, task),
    dueAt: dueAtOf(scope, task),
    followUpAt: isoOrNull(task.followUpAt),
    policy: policy ?? undefined,
    nagMinutes: nag && nag.everyMs / MINUTE,
    atRisk: risksIn.get(scope)?.has(id) ?? false,
    next: kind === "task" ? notices.slice(0, 3).map(({ at }) => iso(at)) : nextOf(scope, task),
    lastDone: answerViewOf(scope, lastDone(scope, id)),
    stock: stockViewOf(scope, task),
    createdAt: iso(task.createdAt),
    completedAt: isoOrNull(task.completedAt),
  }));
}
