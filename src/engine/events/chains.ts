import { and, eq, gt, ne, type SQL, sql } from "drizzle-orm";
import { LIMITS } from "../../base/limits.ts";
import { type Phrase, phrase, type Wording } from "../../base/text/t.ts";
import type { Chain } from "../../db/shapes/trigger.ts";
import { hasCode } from "../../db/shapes/wording.ts";
import { captures, type Rule, type Run, rules, runs } from "../../db/tables.ts";
import { nudge } from "../outbox/nudges.ts";
import { addSkippedRun, type NewRun } from "../runs/runs.ts";
import type { Scope } from "../scope.ts";

// Rules that never repeat can still multiply: ten that each make a task would make millions.
const MOST_RUNS = 20;
const stopped = (why: Wording): Phrase => phrase("a chain of rules was stopped, as {why}", { why });

/** The chain of whatever the run causes. All rules that one event set off are one chain. */
export function chainAfter(scope: Scope, { id, subjectId, eventId, chain }: Run): Chain {
  if (chain) return { rootId: chain.rootId, ruleIds: [...chain.ruleIds, subjectId] };

  const siblings = and(gt(runs.id, id - LIMITS.rules), eq(runs.eventId, eventId ?? 0));
  return { rootId: scope.rows(runs).first(siblings, runs.id)?.id ?? id, ruleIds: [subjectId] };
}

const inChain = ({ rootId }: Chain): SQL =>
  sql`${runs.id} > ${rootId} and ${runs.chain} ->> '$.rootId' = ${rootId}`;

/** Why the rule must not carry the chain on. */
export function whyStopped(scope: Scope, rule: Rule, chain: Chain): string | null {
  const named = (id: number): string => `“${scope.rows(rules).get(id)?.name ?? "a deleted rule"}”`;
  const loop = chain.ruleIds.includes(rule.id) ? chain.ruleIds.slice(chain.ruleIds.indexOf(rule.id)) : [];

  if (loop.length === 1) return `${named(rule.id)} triggers itself`;
  if (loop.length > 1) return `${new Intl.ListFormat("en-GB").format(loop.map(named))} trigger each other`;

  return isRunaway(scope, rule, chain)
    ? `${named(chain.ruleIds[0] ?? 0)} set off over ${MOST_RUNS} other runs`
    : null;
}

function isRunaway(scope: Scope, { action }: Rule, chain: Chain): boolean {
  // No other action causes an event.
  if (action.type !== "create_task" && action.type !== "run_schedule") return false;

  // A schedule that finds thirty stories is no runaway, so each story has the allowance.
  const stories = scope
    .rows(captures)
    .count(sql`${captures.runId} in (select ${runs.id} from ${runs} where ${inChain(chain)})`);

  return (
    scope.rows(runs).count(and(inChain(chain), ne(runs.status, "skipped"))) >=
    MOST_RUNS * Math.max(1, stories)
  );
}

/** Every stop is in its rule's history, and a chain's first is told. */
export function stopChain(scope: Scope, rule: Rule, run: NewRun, chain: Chain, why: string): void {
  const isTold = scope.rows(runs).count(and(inChain(chain), hasCode(runs.reason, stopped("")))) > 0;
  addSkippedRun(scope, run, stopped(why));
  if (isTold) return;

  const cure =
    rule.trigger === "task.created" ? "add “source is not rule” to a condition" : "narrow a condition";

  nudge(
    scope,
    { kind: "text", text: `⚠️ I stopped a chain of rules: ${why}. To avoid this, ${cure} in /rules.` },
    { topicId: rule.topicId },
  );
}
