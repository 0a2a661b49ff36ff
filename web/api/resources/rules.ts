import { z } from "zod";
import { eachInSteps } from "../../../src/base/steps.ts";
import { inEnglish } from "../../../src/base/text/t.ts";
import { conditionSchema } from "../../../src/db/shapes/condition.ts";
import { actionSchema } from "../../../src/db/shapes/rule-action.ts";
import { triggerSchema } from "../../../src/db/shapes/trigger.ts";
import { rules } from "../../../src/db/tables.ts";
import { withoutSecrets } from "../../../src/engine/events/webhooks.ts";
import { longRead } from "../../../src/engine/patience.ts";
import { deleteRule, listRules, runRule, saveRule } from "../../../src/features/rules/operations.ts";
import { testRule } from "../../../src/features/rules/rehearsal.ts";
import { defineEndpoint } from "../endpoint.ts";
import { instant, iso, sliceOf, withId } from "../fields.ts";
import { resourceEndpoints } from "../resource.ts";
import { nextOf, nextView, timeInput, timeView, timeViewOf, withTime } from "../times.ts";
import { runView, runViewOf } from "./runs.ts";

export const ruleEndpoints = [
  ...resourceEndpoints({
    kind: "rule",
    creates: "Creates a rule. The trigger cron takes one of when, cron, rrule and preset.",
    isTool: false,
    fields: saveRule.input
      .pick({ name: true, trigger: true, condition: true, action: true, enabled: true })
      .extend(timeInput.shape),
    view: z
      .object({
        id: z.number().int(),
        name: z.string(),
        trigger: triggerSchema,
        condition: conditionSchema,
        action: actionSchema,
        enabled: z.boolean(),
        ...timeView.partial().shape,
        next: nextView,
        monitor: z
          .enum(rules.monitor.enumValues)
          .nullable()
          .describe("Set on the built-in rules, which take only enabled"),
        createdAt: instant,
      })
      .meta({ id: "Rule" }),

    viewOf: (scope, rule) => ({
      ...rule,
      action: withoutSecrets(rule.action),
      ...(rule.trigger === "cron" ? timeViewOf(scope, rule) : { timezone: undefined }),
      next: nextOf(scope, rule),
      createdAt: iso(rule.createdAt),
    }),

    list: (scope, page) => sliceOf(listRules(scope, {}), page),

    save: (scope, input, stored) =>
      withTime(scope, input, { stored }, (time) => saveRule(scope, { ...input, ...time, id: stored?.id })),
    remove: deleteRule,
  }),

  defineEndpoint("post /rules/{id}/run", {
    name: "run_rule_now",
    summary: "Applies the rule to what matches now. `run` is the first of `runs`.",
    statuses: [202],
    input: withId,
    output: z.object({ run: runView.optional(), runs: z.array(runView) }),
    handle(scope, input) {
      const runs = longRead(
        scope,
        "runs",
        eachInSteps(runRule(scope, input), (run) => runViewOf(scope, run)),
      );

      return { reply: { run: runs[0], runs } };
    },
  }),

  defineEndpoint("get /rules/{id}/test", {
    name: "test_rule",
    summary: "What the rule would have done over the last 30 days. It changes nothing.",
    input: withId,
    output: z.object({ firings: z.array(z.object({ at: instant, what: z.string() })) }),
    handle(scope, input) {
      const { firings } = inEnglish(() => testRule(scope, input));

      return { reply: { firings: firings.map(({ at, what }) => ({ at: iso(at), what })) } };
    },
  }),
];
