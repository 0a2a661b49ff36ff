import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import { nudge } from "../attention/post.ts";
import type { Note } from "../db/tables.ts";
import { events, firings, type Rule, rules, runs } from "../db/tables.ts";
import { addRun, addSkippedRun } from "../runs/runs.ts";
import type { Scope } from "../workspaces/scope.ts";
import { holds, readCondition } from "./conditions.ts";
import { noteFacts } from "./facts.ts";
import { type Chain, type Facts, isLasting, type Trigger } from "./triggers.ts";

// Rules that never repeat can still multiply: ten that each make a task would make millions.
const MOST_RUNS_PER_CHAIN = 20;

export function matches(rule: Pick<Rule, "trigger" | "condition">, facts: Facts): boolean {
  return holds(readCondition(rule.trigger, rule.condition), facts);
}

/** Whether the rule fires only on the first morning of an episode. */
export function firesOnce({ trigger, action }: Pick<Rule, "trigger" | "action">): boolean {
  return isLasting(trigger) && !(action.type === "notify" && action.daily);
}

/** Stores the event, and a run for each rule that it sets off, in the caller's transaction. */
export function emitEvent(
  scope: Scope,
  trigger: Trigger,
  subjectId: number,
  facts: Facts,
  episode?: number,
): void {
  const { chain, now } = scope;
  const event = scope.rows(events).insert({ trigger, subjectId, facts, episode, createdAt: now });
  const listening = and(
    eq(rules.trigger, trigger),
    eq(rules.enabled, true),
    isNull(rules.deletedAt),
    isNull(rules.monitor),
  );

  for (const rule of scope.rows(rules).all(listening)) {
    if (!matches(rule, facts)) continue;
    if (episode !== undefined && firesOnce(rule) && !claimEpisode(scope, rule, subjectId, episode)) continue;

    const run = {
      subject: "rule",
      subjectId: rule.id,
      cause: "event",
      scheduledAt: now,
      eventId: event.id,
      chain,
    } as const;
    const loop = chain && whyStopped(scope, rule, chain);

    if (!loop) {
      addRun(scope, { ...run, firedOn: { subjectId, facts } });
      continue;
    }

    addSkippedRun(scope, run, loop);
    if (isFirstStop(scope, chain)) {
      nudge(
        scope,
        { kind: "text", text: `⚠️ I stopped a chain of rules: ${loop}. /rules can narrow a condition.` },
        rule,
      );
    }
  }
}

/** A story that a rule's schedule found carries that rule's chain. */
export function announceNote(scope: Scope, note: Note, runId: number | null = null): void {
  const chain = (runId === null ? scope.chain : scope.rows(runs).get(runId)?.chain) ?? undefined;

  emitEvent({ ...scope, chain }, "note.created", note.id, noteFacts(note));
}

function claimEpisode(scope: Scope, rule: Rule, taskId: number, episode: number): boolean {
  const own = and(eq(firings.taskId, taskId), eq(firings.ruleId, rule.id));
  if (scope.rows(firings).first(own)?.episode === episode) return false;

  scope.rows(firings).delete(own);
  scope.rows(firings).insert({ ruleId: rule.id, taskId, episode });
  return true;
}

const inChain = ({ rootId }: Chain): SQL =>
  sql`${runs.id} > ${rootId} and ${runs.chain} ->> '$.rootId' = ${rootId}`;

function whyStopped(scope: Scope, rule: Rule, chain: Chain): string | null {
  const named = (id: number): string => `“${scope.rows(rules).get(id)?.name ?? "a deleted rule"}”`;
  const loop = chain.ruleIds.includes(rule.id) ? chain.ruleIds.slice(chain.ruleIds.indexOf(rule.id)) : [];

  if (loop.length === 1) return `${named(rule.id)} triggers itself`;
  if (loop.length > 1) return `${loop.map(named).join(" and ")} trigger each other`;

  // A schedule that finds thirty stories is no runaway.
  const isRunaway = chain.ruleIds.length > 1 && scope.rows(runs).count(inChain(chain)) >= MOST_RUNS_PER_CHAIN;
  return isRunaway ? `${named(chain.ruleIds[0] ?? 0)} set off over ${MOST_RUNS_PER_CHAIN} other runs` : null;
}

function isFirstStop(scope: Scope, chain: Chain): boolean {
  return scope.rows(runs).count(and(inChain(chain), eq(runs.status, "skipped"))) === 1;
}
