import { type Scope, zoneOf } from "../../engine/scope.ts";
import { firstDue } from "../../features/tasks/columns.ts";
import { countedFrom } from "../../features/tasks/steps.ts";
import { reminderFor } from "../../io/parsing/imports/notices.ts";
import type { Plan } from "../../io/parsing/imports/plan.ts";
import { localTime } from "../../time/local.ts";
import { nextOccurrence, withTimeOfDay } from "../../time/occurrences.ts";
import { MINUTE } from "../../time/units.ts";

/**
 * A file counts its alarms from the end of a whole day, and a policy from the end of that day's work.
 * An alarm in the evening between the two becomes a reminder of its own.
 */
export function withNoticesHere(scope: Scope, plan: Plan): Plan[] {
  const { policy, timing, timezone } = plan;
  const dueAt = policy?.kind === "custom" ? firstDue(scope, timing, timezone) : null;
  if (policy?.kind !== "custom" || dueAt === null) return [plan];

  const zone = zoneOf(scope, plan);
  const evening = Math.floor((dueAt - countedFrom(scope, dueAt)) / MINUTE);
  const minutesBefore: number[] = [];
  const reminders: Plan[] = [];

  for (const lead of policy.minutesBefore) {
    const time = localTime(dueAt - lead * MINUTE, zone).slice(0, 5);
    const own = lead < evening && withTimeOfDay(timing, zone, time);

    if (own && nextOccurrence(own, zone, scope.now) !== null) reminders.push(reminderFor(plan, time, own));
    else minutesBefore.push(Math.max(0, lead - evening));
  }

  const notices =
    minutesBefore.length > 0 ? { ...policy, minutesBefore: [...new Set(minutesBefore)] } : undefined;
  return [{ ...plan, policy: notices }, ...reminders];
}
