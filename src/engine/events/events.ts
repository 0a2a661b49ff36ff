import { and, eq, isNull } from "drizzle-orm";
import { type Facts, isLasting, type Trigger } from "../../db/shapes/trigger.ts";
import { events, firings, type Note, type Rule, rules, runs } from "../../db/tables.ts";
import { addRun } from "../runs/runs.ts";
import type { Scope } from "../scope.ts";
import { stopChain, whyStopped } from "./chains.ts";
import { holds, readCondition } from "./conditions.ts";
import { noteFacts, withShortWords } from "./facts.ts";

export function matches(rule: Pick<Rule, "trigger" | "condition">, facts: Facts): boolean {
  return holds(readCondition(rule.trigger, rule.condition), facts);
}

/** Whether the rule fires only on the first morning of a spell of being overdue or waiting. */
export function firesOnce({ trigger, action }: Pick<Rule, "trigger" | "action">): boolean {
  return isLasting(trigger) && !(action.type === "notify" && action.daily);
}

export function listeningTo(scope: Scope, trigger: Trigger): Rule[] {
  const isOn = and(eq(rules.enabled, true), isNull(rules.deletedAt), isNull(rules.monitor));

  return scope.rows(rules).all(and(eq(rules.trigger, trigger), isOn));
}

/** Stores the event, and a run for each rule that it sets off, in the caller's transaction. */
export function emitEvent(
  scope: Scope,
  trigger: Trigger,
  subjectId: number,
  facts: Facts,
  spell?: number,
): void {
  const { chain, now } = scope;
  const stored = withShortWords(facts);
  const event = scope
    .rows(events)
    .insert({ trigger, subjectId, facts: stored, episode: spell, createdAt: now });

  for (const rule of listeningTo(scope, trigger)) {
    if (!matches(rule, facts)) continue;
    if (spell !== undefined && !claimsFiring(scope, rule, subjectId, spell)) continue;

    const run = {
      subject: "rule",
      subjectId: rule.id,
      cause: "event",
      scheduledAt: now,
      eventId: event.id,
      chain,
    } as const;
    const why = chain && whyStopped(scope, rule, chain);

    if (why) stopChain(scope, rule, run, chain, why);
    else addRun(scope, { ...run, firedOn: { subjectId, facts: stored } });
  }
}

/** A story that a rule's schedule found carries that rule's chain. */
export function announceNote(scope: Scope, note: Note, runId: number | null = null): void {
  const chain = (runId === null ? scope.chain : scope.rows(runs).get(runId)?.chain) ?? undefined;

  emitEvent({ ...scope, chain }, "note.created", note.id, noteFacts(note));
}

/** False if the rule fires once for a deadline or a wait, and has done so. */
export function claimsFiring(scope: Scope, rule: Rule, taskId: number, spell: number): boolean {
  if (!firesOnce(rule)) return true;

  const own = and(eq(firings.taskId, taskId), eq(firings.ruleId, rule.id));
  if (scope.rows(firings).first(own)?.episode === spell) return false;

  scope.rows(firings).delete(own);
  scope.rows(firings).insert({ ruleId: rule.id, taskId, episode: spell });
  return true;
}
