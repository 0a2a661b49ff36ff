import { and, desc, gt, inArray, isNotNull, lt } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import { phrase, type Wording } from "../../base/text/t.ts";
import { type Run, runs, type Schedule } from "../../db/tables.ts";
import { jobTypeOf } from "../../engine/plugins/config.ts";
import type { JobType } from "../../engine/plugins/job-type.ts";
import { runsOf } from "../../engine/runs/runs.ts";
import { isScript, readingContext, type Scope } from "../../engine/scope.ts";
import { formatDuration } from "../../language/format.ts";
import { upcoming } from "../../time/occurrences.ts";
import { ruleFromText } from "../../time/rules.ts";
import type { Timing } from "../../time/timing.ts";
import { MINUTE } from "../../time/units.ts";

const SAMPLE = 60;
const UNASKED: Run["cause"][] = ["timer", "event"];

/** The timing of a schedule that was given none. */
export function usualTiming(scope: Scope, { usualMinutes }: JobType): Timing | undefined {
  if (!usualMinutes) return undefined;

  const rule =
    usualMinutes % 60 === 0
      ? `FREQ=HOURLY;INTERVAL=${usualMinutes / 60}`
      : `FREQ=MINUTELY;INTERVAL=${usualMinutes}`;

  return ruleFromText(rule, readingContext(scope)) ?? undefined;
}

function shortestOf(scope: Scope, schedule: Pick<Schedule, "jobType">): number {
  return (jobTypeOf(scope.core, schedule)?.shortestMinutes ?? 0) * MINUTE;
}

export function checkInterval(scope: Scope, schedule: Pick<Schedule, "jobType" | "timing">): void {
  const shortest = shortestOf(scope, schedule);
  if (!shortest) return;

  // In UTC, so that a change of the clocks does not count against the rule.
  const times = upcoming(schedule.timing, "UTC", scope.saidAt, SAMPLE);
  if (times.every((at, index) => at - (times[index - 1] ?? -Infinity) >= shortest)) return;

  throw new UserError(
    phrase("That is too often. This kind of schedule needs at least {gap} between its runs.", {
      gap: formatDuration(shortest),
    }),
    { field: "timing" },
  );
}

/** A script's loop could spend the chat's whole allowance. A person who tries out a wording is not held up. */
export function refuseHastyScript(scope: Scope, schedule: Schedule): void {
  const shortest = shortestOf(scope, schedule);
  if (!isScript(scope) || !jobTypeOf(scope.core, schedule)?.needsModel) return;

  const lately = and(
    runsOf("schedule", schedule.id),
    isNotNull(runs.tokens),
    gt(runs.createdAt, scope.now - shortest),
  );
  const last = scope.rows(runs).first(lately, desc(runs.id));
  if (!last) return;

  const values = {
    gap: formatDuration(shortest),
    wait: formatDuration(last.createdAt + shortest - scope.now),
  };
  throw new UserError(phrase("It needs {gap} between its runs. Try again in {wait}.", values), {
    kind: "conflict",
  });
}

/** Holds the same limit for what no form has checked: a rule that runs the schedule, or an imported timing. */
export function whyTooSoon(scope: Scope, schedule: Schedule, run: Run): Wording | null {
  const shortest = shortestOf(scope, schedule);
  if (!shortest || !UNASKED.includes(run.cause)) return null;

  const ranUnasked = and(inArray(runs.cause, UNASKED), isNotNull(runs.startedAt), lt(runs.id, run.id));
  const last = scope.rows(runs).first(and(runsOf("schedule", schedule.id), ranUnasked), desc(runs.id));

  return last && Math.abs(run.scheduledAt - last.scheduledAt) < shortest
    ? phrase("it ran less than {gap} before", { gap: formatDuration(shortest) })
    : null;
}
