import { and, eq, isNotNull, isNull, ne } from "drizzle-orm";
import { writeColumns } from "../changes/items.ts";
import { arm } from "../clock/arming.ts";
import type { Patch } from "../db/rows.ts";
import { type Task, tasks } from "../db/tables.ts";
import { LIMITS } from "../limits.ts";
import { tagsFor } from "../notes/content.ts";
import { clip } from "../text/words.ts";
import { nextOccurrence } from "../time/occurrences.ts";
import { MINUTE } from "../time/units.ts";
import { firstDue } from "../work/columns.ts";
import { insertTask } from "../work/operations.ts";
import type { Policy } from "../work/shapes.ts";
import { countedFrom } from "../work/steps.ts";
import { type Scope, zoneOf } from "../workspaces/scope.ts";
import { type ImportKey, type Known, keyOf, keyText, knownIn, placeOf, renamedLists } from "./keys.ts";
import type { Plan } from "./read/plan.ts";
import type { ImportReport } from "./report.ts";
import { twinFinder } from "./twins.ts";

const OPEN = and(ne(tasks.status, "done"), isNull(tasks.deletedAt));

interface Batch {
  known: Known;
  /** The places of all that the file holds, and the ids of what it has added so far. */
  inFile: Set<string>;
  added: Set<string>;
  report: ImportReport;
}

/** Returns what stores one plan, so that the caller can spread them over many commits. */
export function planStorer(
  first: Scope,
  plans: Plan[],
  report: ImportReport,
): (scope: Scope, plan: Plan) => void {
  const known = knownIn(first);
  const keys = new Map(plans.map((plan) => [plan, keyOf(plan)]));
  const renamed = renamedLists([...keys.values()], known);
  for (const key of keys.values()) key.list = renamed.get(key.list) ?? key.list;

  const batch: Batch = { known, inFile: new Set([...keys.values()].map(placeOf)), added: new Set(), report };
  const hasTwin = twinFinder(first, batch.inFile);
  const room = {
    task: LIMITS.openTasks - first.rows(tasks).count(and(OPEN, isNotNull(tasks.policy))),
    event: LIMITS.openReminders - first.rows(tasks).count(and(OPEN, isNull(tasks.policy))),
  };

  return (scope, plan) => {
    const key = keys.get(plan) ?? keyOf(plan);
    const before = known.get(placeOf(key));
    const task = before && scope.rows(tasks).get(before.taskId);

    if (plan.onlyWith !== undefined && (task || !batch.added.has(plan.onlyWith))) return;

    if (task && update(scope, task, plan, { key, before }, batch)) report.updated += 1;
    else if (plan.ending) report.ended[plan.ending][plan.kind] += 1;
    else if (task || hasTwin(plan)) report.alreadyHere += 1;
    else if (report.plans[plan.kind] >= room[plan.kind]) {
      const most = plan.kind === "task" ? `${LIMITS.openTasks} tasks` : `${LIMITS.openReminders} reminders`;
      report.leftOut.push({ what: plan.title, why: `a chat holds at most ${most}` });
    } else insert(scope, plan, key, batch);
  };
}

function insert(scope: Scope, plan: Plan, key: ImportKey, { known, added, report }: Batch): void {
  const values = {
    ...wordsOf(plan),
    timing: plan.timing,
    timezone: plan.timezone,
    topicId: scope.topicId,
    createdAt: scope.now,
    importKey: keyText(key),
  };

  const task =
    plan.kind === "task"
      ? insertTask(scope, {
          ...values,
          client: plan.client ?? null,
          policy: policyOf(scope, plan),
        })
      : scope.rows(tasks).insert(values);
  if (plan.kind === "event") arm(scope, task);

  known.set(placeOf(key), { ...key, taskId: task.id });
  added.add(plan.id);

  report.plans[plan.kind] += 1;
  report.steps += task.checklist.length;
  if (plan.kind === "task" && task.dueAt !== null && task.dueAt < scope.now) report.overdue += 1;
  for (const why of plan.remarks) report.toCheck.push({ what: plan.title, why });
}

/** A file counts its alarms from the end of a whole day, and a policy from the end of that day's work. */
function policyOf(scope: Scope, { policy = { kind: "automatic" }, timing, timezone }: Plan): Policy {
  const dueAt = firstDue(scope, timing, timezone);
  if (policy.kind !== "custom" || dueAt === null) return policy;

  const evening = Math.floor((dueAt - countedFrom(scope, dueAt)) / MINUTE);
  return {
    ...policy,
    minutesBefore: [...new Set(policy.minutesBefore.map((lead) => Math.max(0, lead - evening)))],
  };
}

function wordsOf(plan: Plan): Patch<typeof tasks> & { title: string } {
  return {
    title: clip(plan.aside ? `${plan.title} · ${plan.aside}` : plan.title, LIMITS.titleLength),
    details: clip(plan.details, LIMITS.noteLength) || null,
    priority: plan.priority,
    tags: tagsFor("", plan.tags),
    estimateMinutes: plan.estimateMinutes ?? null,
    checklist: plan.checklist ?? [],
  };
}

/** Takes over only what the file has changed since the last import, so edits made here outlast the same file. */
function update(
  scope: Scope,
  task: Task,
  plan: Plan,
  { key, before }: { key: ImportKey; before: ImportKey },
  batch: Batch,
): boolean {
  const [isMoved, isReworded] = [key.time !== before.time, key.words !== before.words];
  const isEvent = plan.kind === "event";
  const write = (patch: Patch<typeof tasks>): true => {
    writeColumns(scope, "task", task.id, { ...patch, importKey: keyText(key) });
    return true;
  };

  if (task.deletedAt !== null) return false;
  if (isMoved) dropStrays(scope, plan, key, batch);
  if (task.status === "done" && !(isEvent && isMoved && !plan.ending)) return false;

  if (plan.ending === "completed") return write({ status: "done", completedAt: scope.now });
  if (plan.ending) return (plan.ending === "cancelled" || isMoved) && write({ deletedAt: scope.now });
  if (!isMoved && !isReworded) return false;

  const words = wordsOf(plan);
  if (isReworded) write({ ...words, checklist: stepsAfter(task, plan) });
  if (!isMoved) return true;

  const { timing, timezone } = plan;
  const dueAt = "at" in timing ? timing.at : nextOccurrence(timing, zoneOf(scope, plan), scope.now);
  for (const why of plan.remarks) batch.report.toCheck.push({ what: plan.title, why });

  // An event's title names its start.
  const rest = isEvent ? { title: words.title, status: "open" as const, lastRunId: null } : {};
  return write({ ...rest, timing, timezone, dueAt, skipThrough: null });
}

/** Ticks made here stay, also on steps that the file no longer lists. */
function stepsAfter(task: Task, { checklist = [] }: Plan): Task["checklist"] {
  const ticked = task.checklist.filter(({ done }) => done);
  const open = checklist.filter(({ text }) => !ticked.some((step) => step.text === text));

  return [...ticked, ...open].slice(0, LIMITS.checklistItems);
}

/** A time that was moved out of a series, and is back in it, would otherwise ring twice. */
function dropStrays(scope: Scope, plan: Plan, key: ImportKey, { known, inFile }: Batch): void {
  if (plan.family !== plan.id) return;

  for (const [place, { family, taskId }] of known) {
    const isStray = family === key.family && !inFile.has(place);

    if (isStray && scope.rows(tasks).count(and(OPEN, eq(tasks.id, taskId))) > 0) {
      writeColumns(scope, "task", taskId, { deletedAt: scope.now, importKey: null });
    }
  }
}
