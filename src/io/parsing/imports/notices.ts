import { policySchema } from "../../../db/shapes/task.ts";
import type { Timing } from "../../../time/timing.ts";
import { MINUTE } from "../../../time/units.ts";
import type { Plan } from "./plan.ts";

/** A task with its alarms as notices before `dueAt`. An alarm that can be no notice follows as a reminder. */
export function withAlarms(task: Plan, alarms: number[], dueAt: number | null, now: number): Plan[] {
  let { policy } = task;
  const reminders: Plan[] = [];

  for (const at of new Set(alarms)) {
    const leads = policy?.kind === "custom" ? policy.minutesBefore : [];
    const minutesBefore = dueAt === null ? null : [...new Set([...leads, Math.floor((dueAt - at) / MINUTE)])];
    const longer = policySchema.safeParse({ kind: "custom", minutesBefore });

    if (longer.success) policy = longer.data;
    else if (at > now) reminders.push(reminderFor(task, String(at), { kind: "once", at }));
  }

  return [{ ...task, policy }, ...reminders];
}

/** `mark` tells it from the task's other reminders. */
export function reminderFor(task: Plan, mark: string, timing: Timing): Plan {
  const { file, list, calendar, family, timeSource, title, priority } = task;

  return {
    ...{ file, list, calendar, family, timeSource, title, priority, timing },
    kind: "event",
    id: mark,
    belongsTo: task.id,
    timezone: timing.kind === "once" ? null : task.timezone,
    ending: null,
    remarks: [],
    details: "",
    tags: [],
  };
}
