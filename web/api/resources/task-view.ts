import { z } from "zod";
import { policySchema, prioritySchema } from "../../../src/db/shapes/task.ts";
import { type Task, tasks } from "../../../src/db/tables.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { risksOf } from "../../../src/features/tasks/risk.ts";
import { noticeSteps } from "../../../src/features/tasks/steps.ts";
import { MINUTE } from "../../../src/time/units.ts";
import { instant, iso, isoOrNull } from "../fields.ts";
import { nextOf, timeView, timeViewOf } from "../times.ts";

export const kind = z.enum(["task", "reminder"]);
export const status = z.enum(tasks.status.enumValues);

export const taskView = z
  .object({
    id: z.number().int(),
    kind,
    title: z.string(),
    dueAt: instant.nullable(),
    priority: prioritySchema,
    status,
    ...timeView.shape,
    client: z.string().nullable(),
    details: z.string().nullable(),
    tags: z.array(z.string()),
    estimateMinutes: z.number().nullable(),
    checklist: z.array(z.object({ text: z.string(), done: z.boolean() })),
    waitingFor: z.string().nullable(),
    followUpAt: instant.nullable(),
    policy: policySchema.optional(),
    nagMinutes: z.number().nullable(),
    enabled: z.boolean(),
    atRisk: z.boolean(),
    next: z.array(instant).describe("Up to three of the rings or notices to come"),
    createdAt: instant,
    completedAt: instant.nullable(),
  })
  .meta({ id: "Task" });

// One page of tasks shares one sum.
const risksIn = new WeakMap<Scope, ReturnType<typeof risksOf>>();

export function taskViewOf(scope: Scope, task: Task): z.input<typeof taskView> {
  const { id, kind, policy, nag } = task;
  if (kind === "task" && !risksIn.has(scope)) risksIn.set(scope, risksOf(scope));

  const notices =
    task.status === "done" || task.deletedAt !== null
      ? []
      : noticeSteps(scope, task).filter(({ at }) => at > scope.now);

  return {
    id,
    kind,
    title: task.title,
    dueAt: isoOrNull(task.dueAt),
    priority: task.priority,
    status: task.status,
    ...timeViewOf(scope, task),
    client: task.client,
    details: task.details,
    tags: task.tags,
    estimateMinutes: task.estimateMinutes,
    checklist: task.checklist,
    waitingFor: task.waitingFor,
    followUpAt: isoOrNull(task.followUpAt),
    policy: policy ?? undefined,
    nagMinutes: nag && nag.everyMs / MINUTE,
    enabled: task.enabled,
    atRisk: risksIn.get(scope)?.has(id) ?? false,
    next: kind === "task" ? notices.slice(0, 3).map(({ at }) => iso(at)) : nextOf(scope, task),
    createdAt: iso(task.createdAt),
    completedAt: isoOrNull(task.completedAt),
  };
}
