import { and, desc, eq, inArray, ne, type SQL } from "drizzle-orm";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { phrase, type Wording } from "../../base/text/t.ts";
import { statement } from "../../db/layout.ts";
import type { NewRow } from "../../db/rows.ts";
import { type Rule, type Run, runs } from "../../db/tables.ts";
import { SECOND } from "../../time/units.ts";
import { findItem } from "../changes/items.ts";
import { requestJob } from "../core.ts";
import { byId, defineOperation } from "../operation.ts";
import type { Job } from "../queue/jobs.ts";
import { isScript, type Scope } from "../scope.ts";

export const UNFINISHED: Run["status"][] = ["queued", "running", "retrying", "reading"];

export type NewRun = Omit<NewRow<typeof runs>, "createdAt" | "status">;

export function jobFor(run: Pick<Run, "id" | "workspaceId" | "subject" | "status">): Job {
  const { id, workspaceId, subject, status } = run;
  if (subject !== "rule") return { kind: "run", workspaceId, runId: id };

  // One morning can queue thousands, so they share a job.
  return status === "running" ? { kind: "rule", workspaceId, runId: id } : { kind: "rule", workspaceId };
}

export function addRun(scope: Scope, values: NewRun): Run {
  const run = scope.rows(runs).insert({ ...values, status: "queued", createdAt: scope.now });
  requestJob(scope.core, jobFor(run));

  return run;
}

/** For work that is done in the caller's transaction, and needs no job. */
export function addFinishedRun(scope: Scope, values: NewRun): Run {
  const times = { createdAt: scope.now, startedAt: scope.now, endedAt: scope.now };

  return scope.rows(runs).insert({ ...values, ...times, status: "success", attempts: 1 });
}

export function addSkippedRun(scope: Scope, values: NewRun, reason: Wording): Run {
  return scope
    .rows(runs)
    .insert({ ...values, status: "skipped", reason, createdAt: scope.now, endedAt: scope.now });
}

export function skipRun(scope: Scope, run: Run, reason: Wording): void {
  scope.rows(runs).update(run.id, { status: "skipped", reason, firedOn: null, endedAt: scope.now });
}

export function runsOf(subject: Run["subject"], subjectId: number): SQL | undefined {
  return and(eq(runs.subject, subject), eq(runs.subjectId, subjectId));
}

/** Without those that only hold an answer, which have nothing to explain. */
export function historyOf(subject: Run["subject"], subjectId: number): SQL | undefined {
  return and(runsOf(subject, subjectId), ne(runs.cause, "answer"));
}

/** Leaves out the instants that already have a run, as one can after a change of zone. */
export function withoutRun(
  scope: Scope,
  subject: Run["subject"],
  subjectId: number,
  instants: number[],
): number[] {
  const taken = statement(
    scope.core.db,
    "select 1 from runs where subject = ? and subject_id = ? and scheduled_at = ? and cause = 'timer'",
  );

  return instants.filter((at) => !taken.get(subject, subjectId, at));
}

export function unfinishedRun(scope: Scope, scheduleId: number): Run | undefined {
  return scope.rows(runs).first(and(runsOf("schedule", scheduleId), inArray(runs.status, UNFINISHED)));
}

export const getRun = defineOperation("run.get", byId, (scope, { id }): Run => {
  const run = scope.rows(runs).get(id);
  if (!run)
    throw new UserError(phrase("That is not in this chat's history. It may be too old."), {
      kind: "missing",
    });

  return run;
});

export const scheduleHistory = defineOperation(
  "schedule.history",
  byId.extend({ limit: z.number().int().min(1).max(200) }),
  (scope, { id, limit }): Run[] =>
    scope
      .rows(runs)
      .all(runsOf("schedule", findItem(scope, "schedule", id).id), { orderBy: [desc(runs.id)], limit }),
);

/** Whether someone is waiting to see how it went. */
export function isAskedFor({ cause }: Run): boolean {
  return cause === "manual" || cause === "forced";
}

/** Whether nobody chose its time: an event set it off, and not through a rule that runs at a set time. */
export function isUnprompted(scope: Scope, { cause, chain }: Run): boolean {
  const starter = chain?.ruleIds.length === 1 ? scope.rows(runs).get(chain.rootId) : undefined;

  return cause === "event" && starter?.cause !== "timer";
}

/** A quick run can end between the two taps of a double press. A script's second call is never refused. */
export function refuseDoublePress(scope: Scope, last: Run | undefined): void {
  if (last && !isScript(scope) && Math.abs(scope.now - last.createdAt) < 3 * SECOND)
    throw new UserError(phrase("It has just run."));
}

/** Why neither a waiting run of the rule nor its notice should go ahead. */
export function whyOff(rule: Rule | undefined, run: Run): Wording | null {
  if (rule?.deletedAt !== null) return phrase("you deleted the rule");

  return rule.enabled || isAskedFor(run) ? null : phrase("you disabled the rule");
}
