import { phrase, t, type Wording, word } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { statement } from "../../db/layout.ts";
import { rowsOf } from "../../db/rows.ts";
import type { Nudge } from "../../db/shapes/nudge.ts";
import { type Facts, subjectOf } from "../../db/shapes/trigger.ts";
import { type Rule, type Run, rules, runs } from "../../db/tables.ts";
import { ITEM_TABLES } from "../../engine/changes/change.ts";
import type { Core } from "../../engine/core.ts";
import { cronFacts } from "../../engine/events/facts.ts";
import { nudge } from "../../engine/outbox/nudges.ts";
import { silenceReason } from "../../engine/pause.ts";
import type { Demand } from "../../engine/queue/jobs.ts";
import { addRun, addSkippedRun, isAskedFor, skipRun, whyOff, withoutRun } from "../../engine/runs/runs.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { setDue } from "../../engine/timers/arming.ts";
import { whySkipped } from "../../engine/timers/fate.ts";
import { hostOf } from "../../io/net/links.ts";
import { nextOccurrence, occurrencesUpTo } from "../../time/occurrences.ts";
import { isPastLateLimit } from "../schedules/firing.ts";

/** What an action is performed with. */
export interface Firing {
  scope: Scope;
  rule: Rule;
  run: Run;
  subjectId: number;
  facts: Facts;
  /** The model's wording of an e-mail. */
  drafted: string | undefined;
  say(notice: Nudge): void;
}

/** Why an action had nothing to do, or null when it acted. */
export type Needless = Wording | null;

/**
 * A cron rule's time has come. After downtime only its latest time fires, and a stale briefing not at all.
 * With `lateBecause`, it fires however late it is.
 */
export function fireRule(scope: Scope, ruleId: number, dueAt: number, lateBecause?: Wording): void {
  const rule = scope.rows(rules).get(ruleId);
  if (!rule) return;

  const zone = zoneOf(scope, rule);
  const { latest, earlier } = occurrencesUpTo(rule.timing, zone, dueAt, scope.now);

  scope.rows(rules).update(ruleId, { firedThrough: latest });
  setDue(scope, rule, nextOccurrence(rule.timing, zone, latest));

  for (const scheduledAt of withoutRun(scope, "rule", ruleId, [...earlier, latest])) {
    const occurrence = { subject: "rule", subjectId: ruleId, cause: "timer", scheduledAt } as const;
    const facts = cronFacts(scope, scheduledAt, rule.timezone);
    const isStale =
      scheduledAt < latest ||
      (rule.action.type === "briefing" && !lateBecause && isPastLateLimit(scope, scheduledAt));
    const reason =
      whySkipped(scope, rule, scheduledAt) ?? (isStale ? phrase("the bot was not running") : null);

    if (reason) addSkippedRun(scope, occurrence, reason);
    else addRun(scope, { ...occurrence, reason: lateBecause, firedOn: { subjectId: 0, facts } });
  }
}

/** Why a run that has waited should no longer act. */
function whyMoot(scope: Scope, rule: Rule, run: Run): Wording | null {
  if (scope.workspace.state === "closed") return phrase("this chat had no access");

  // A pause holds notices back when they are sent. These actions send other messages, so they are checked here.
  const sendsOutput = rule.action.type === "briefing" || rule.action.type === "run_schedule";
  const silence = sendsOutput && run.cause === "event" && silenceReason(scope, run.scheduledAt);
  if (silence) return silence;

  const subject = subjectOf(rule.trigger);
  const item = subject && scope.rows(ITEM_TABLES[subject]).get(run.firedOn?.subjectId ?? 0);
  // Editing the rule's trigger leaves its waiting runs about another kind of thing.
  const key = { task: "task_title", note: "note_title", transaction: "merchant" }[subject ?? "task"];
  if (subject && !(key in (run.firedOn?.facts ?? {}))) return phrase("you changed the rule");

  return subject && item?.deletedAt !== null
    ? phrase("you deleted the {subject, select, task {task} note {note} other {transaction}}", { subject })
    : null;
}

/** The run's rule. If the run should no longer act, it is skipped and there is none. */
export function ruleToRun(scope: Scope, run: Run): Rule | undefined {
  const rule = scope.rows(rules).get(run.subjectId);
  const reason = whyOff(rule, run) ?? (rule && whyMoot(scope, rule, run));
  if (reason) skipRun(scope, run, reason);

  return reason ? undefined : rule;
}

/** Starts the chat's oldest queued run, unless it is skipped. Undefined when none is left. */
export function claimRuleRun(scope: Scope): { rule: Rule | undefined; run: Run } | undefined {
  const found = statement(scope.core.db, NEXT_QUEUED).get(scope.workspace.id) as [number] | undefined;
  const run = found && scope.rows(runs).get(found[0]);
  if (!run) return undefined;

  const rule = ruleToRun(scope, run);
  const started = { status: "running", attempts: run.attempts + 1, startedAt: scope.now } as const;
  if (rule) scope.rows(runs).set(run.id, started);

  return { rule, run: { ...run, ...started } };
}

/** A post depends on its host, so that one which hangs holds up no other. */
export function demandOfRule(
  { db }: Core,
  { workspaceId, runId = 0 }: { workspaceId: number; runId?: number },
): Demand {
  const run = rowsOf(db, runs, workspaceId).get(runId);
  const action = run && rowsOf(db, rules, workspaceId).get(run.subjectId)?.action;

  return action?.type === "webhook" ? { site: hostOf(action.url), isBulk: true } : {};
}

const NEXT_QUEUED = `
  select id from runs indexed by runs_unfinished
  where status = 'queued' and workspace_id = ? and subject = 'rule' order by id limit 1`;

/** The first failure is reported, since its event will not come again. Later ones are not, until a run succeeds. */
export function reportRuleFailure(scope: Scope, run: Run): void {
  const rule = scope.rows(rules).get(run.subjectId);
  if (!rule) return;

  scope.rows(rules).update(rule.id, { failuresInARow: rule.failuresInARow + 1 });
  if (rule.failuresInARow > 0 && !isAskedFor(run)) return;

  const error = oneLine(word(run.errors.at(-1) ?? ""), 300).replace(/[^.!?…]$/u, "$&.");
  const text = t("⚠️ The rule “{name}” failed: {error} /rules has its history.", { name: rule.name, error });
  nudge(scope, { kind: "text", text, chosen: isAskedFor(run) }, rule);
}
