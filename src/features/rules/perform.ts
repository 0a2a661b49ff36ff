import { type Phrase, phrase, t } from "../../base/text/t.ts";
import type { Nudge } from "../../db/shapes/nudge.ts";
import type { RuleAction } from "../../db/shapes/rule-action.ts";
import { type Run, rules, runs } from "../../db/tables.ts";
import { chainAfter } from "../../engine/events/chains.ts";
import { nudge } from "../../engine/outbox/nudges.ts";
import { isLate } from "../../engine/runs/explain.ts";
import { isAskedFor, skipRun } from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";
import { describeEffect } from "./describe.ts";
import { editSubject } from "./edits.ts";
import { createTask, makeSubscription, runSchedule, sendBriefing } from "./effects.ts";
import { type Firing, type Needless, ruleToRun } from "./firing.ts";
import { emailNotice, notice } from "./notices.ts";
import { countTogether, explainTogether, isAnyUnfinished } from "./outcome.ts";

/** The effect, its notices and the run's result commit together, so a rule acts once. */
export function performRule(outer: Scope, run: Run, drafted?: string): void {
  const rule = ruleToRun(outer, run);
  if (!rule) return;
  if (!run.firedOn) {
    skipRun(outer, run, "");
    return;
  }

  const scope = { ...outer, chain: chainAfter(outer, run), topicId: rule.topicId };
  const chosen = run.cause !== "event";
  const say = (said: Nudge): void =>
    nudge(scope, { ...said, chosen }, { topicId: rule.topicId, runId: run.id });

  const needless = act({ scope, rule, run, ...run.firedOn, drafted, say }, rule.action);

  scope.rows(rules).set(rule.id, { failuresInARow: 0 });
  scope.rows(runs).set(run.id, {
    status: needless ? "skipped" : "success",
    reason: needless || withLateCause(run, describeEffect(scope, rule, run.firedOn.facts)),
    firedOn: null,
    endedAt: scope.now,
  });
  if (!isAskedFor(run) || isAnyUnfinished(scope, run)) return;

  const together = countTogether(scope, run);
  const { name } = rule;

  if (together.all === 1) {
    if (needless)
      say({ kind: "text", text: t("“{name}” had nothing to do: {why}.", { name, why: needless }) });
  } else if (together.of("success") < together.all) {
    // Each run that acted has said so itself, so the count is needed only when some did not.
    const values = { name, count: together.all, outcome: explainTogether(scope, run).text };
    const text = t("“{name}” ran on {count, plural, other {{count} tasks}}: {outcome}.", values);
    say({ kind: "text", text });
  }
}

function withLateCause(run: Run, effect: Phrase): Phrase {
  const cause = run.reason ?? phrase("the bot was not running");

  return isLate(run, run.createdAt) ? phrase("{effect}, late because {cause}", { effect, cause }) : effect;
}

function act(firing: Firing, action: RuleAction): Needless {
  switch (action.type) {
    case "notify":
      firing.say(notice(firing, action.template));
      return null;
    case "draft_email":
      firing.say(emailNotice(firing, action.template));
      return null;
    case "add_checklist":
    case "set_priority":
    case "add_tags":
      return editSubject(firing, action);
    case "create_task":
      return createTask(firing, action);
    case "run_schedule":
      return runSchedule(firing, action.scheduleId);
    // The processor has posted it by now.
    case "webhook":
      if (isAskedFor(firing.run))
        firing.say({ kind: "text", text: t("✅ “{name}” was posted.", { name: firing.rule.name }) });
      return null;
    case "briefing":
      return sendBriefing(firing);
    case "detect_subscription":
      return makeSubscription(firing);
  }
}
