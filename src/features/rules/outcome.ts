import { and, eq } from "drizzle-orm";
import { t } from "../../base/text/t.ts";
import { type Run, rules, runs } from "../../db/tables.ts";
import { type Explanation, explainRun } from "../../engine/runs/explain.ts";
import { runsOf, UNFINISHED } from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";

const EDITS = ["add_checklist", "set_priority", "add_tags"];

/** One press of Run now, or one morning, gives a rule a run for each task that it matches. */
export function runsTogether(scope: Scope, run: Run): Run[] {
  if (run.subject !== "rule") return [run];

  const { subjectId, cause, scheduledAt } = run;
  return scope
    .rows(runs)
    .all(and(runsOf("rule", subjectId), eq(runs.cause, cause), eq(runs.scheduledAt, scheduledAt)));
}

export function isUnfinished({ status }: Run): boolean {
  return UNFINISHED.includes(status);
}

/** What became of a run and of all that began with it: "5 changed, 1 skipped". */
export function explainTogether(scope: Scope, run: Run): Explanation {
  const together = runsTogether(scope, run);
  if (together.length < 2) return explainRun(scope, run);

  const count = (status: Run["status"]): number => together.filter((each) => each.status === status).length;
  const [done, skipped, failed] = [count("success"), count("skipped"), count("failed")];
  const pending = together.filter(isUnfinished).length;
  const edits = EDITS.includes(scope.rows(rules).get(run.subjectId)?.action.type ?? "");

  const parts = [
    done > 0 && (edits ? t("{count} changed", { count: done }) : t("{count} done", { count: done })),
    skipped > 0 && t("{count} skipped", { count: skipped }),
    failed > 0 && t("{count} failed", { count: failed }),
    pending > 0 && t("{count} still to do", { count: pending }),
  ];

  return {
    mark: failed > 0 ? "❌" : pending > 0 ? "⏳" : done > 0 ? "✅" : "⏭",
    text: parts.filter(Boolean).join(", "),
  };
}
