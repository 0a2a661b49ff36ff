import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import { LIMITS } from "../../../base/limits.ts";
import { message } from "../../../base/text/message.ts";
import { bold, rich } from "../../../base/text/rich.ts";
import { inEnglish, t } from "../../../base/text/t.ts";
import { conditionSchema } from "../../../db/shapes/condition.ts";
import { actionSchema } from "../../../db/shapes/rule-action.ts";
import { triggerSchema } from "../../../db/shapes/trigger.ts";
import type { Rule } from "../../../db/tables.ts";
import { ruleLine } from "../../../engine/cards/timing.ts";
import { findItem } from "../../../engine/changes/items.ts";
import { checkAction } from "../../../engine/events/actions.ts";
import { readCondition } from "../../../engine/events/conditions.ts";
import { parseInput } from "../../../engine/operation.ts";
import { type Scope, zoneOf } from "../../../engine/scope.ts";
import { newestOnly, ruleTestCard } from "../../../features/rules/cards/rule-runs.ts";
import { ruleParts } from "../../../features/rules/cards/rules.ts";
import { deleteRule, listRules, ruleHistory, runRule, saveRule } from "../../../features/rules/operations.ts";
import { explainTogether } from "../../../features/rules/outcome.ts";
import type { TimeReading } from "../../../language/time/reading.ts";
import { localDateTime } from "../../../time/local.ts";
import { settleTime } from "../../questions/time.ts";
import { pinnedZone, readProposal, timedAs, timeFields } from "./proposal.ts";
import { ACTION, CONDITION } from "./rule-shapes.ts";
import { asked, type Caution, confirmed, defineTool, required, type ToolOutcome, toolId } from "./tool.ts";
import { ruleView } from "./views.ts";

// A rule has an `action` of its own, so the verb goes by another name here.
const input = z.object({
  operation: z
    .enum(["upsert", "list", "get", "enable", "disable", "delete", "test", "run"])
    .default("upsert"),
  id: toolId,
  trigger: triggerSchema.optional(),
  condition: conditionSchema.meta({ properties: CONDITION }).optional(),
  action: z
    .record(
      z.string(),
      z.unknown(),
      'action is an object such as {"type":"notify"}. The verb goes in operation.',
    )
    .meta({ properties: ACTION, required: ["type"] })
    .optional(),
  ...timeFields,
  name: z.string().optional(),
});

type Args = z.output<typeof input>;

const DESCRIPTION = `Rules for all future tasks, notes or charges: whenever X, do Y. Only trigger cron takes when. list also has three built-in monitors.
condition also takes source, currency, waiting_for, ne, gte, lte, contains, in, null, {"any":[…]} and {"not":…}. A template may hold {{task_title}}, {{note_title}} or a field.`;

export const ruleTool = defineTool({
  name: "manage_rule",
  describe: () => DESCRIPTION,
  input,
  nameOf: (scope, id) => findItem(scope, "rule", id).name,
  caution,

  run(scope, args): ToolOutcome {
    if (args.operation === "upsert") return upsert(scope, args);
    if (args.operation === "list") {
      const all = listRules(scope, {});

      return { result: all.map(({ id, name, trigger, enabled }) => ({ id, name, trigger, enabled })) };
    }

    const id = required(args.id);
    const rule = findItem(scope, "rule", id);

    switch (args.operation) {
      case "get": {
        const history = ruleHistory(scope, { id, limit: LIMITS.historyRunsPerItem });
        const runs = history
          .filter((run, index) => run.scheduledAt !== history[index - 1]?.scheduledAt)
          .slice(0, 5)
          .map((run) => ({
            at: localDateTime(run.scheduledAt, zoneOf(scope)),
            outcome: inEnglish(() => explainTogether(scope, run).text),
          }));

        // What a run did may quote the page or note that set it off.
        return { result: { ...ruleView(scope, rule), runs }, outsideText: runs.length > 0 };
      }

      case "test":
        return { result: "The user is shown what it would have done.", shown: ruleTestCard(scope, id) };

      case "run": {
        const only = newestOnly(rule, runRule(scope, { id }));

        return {
          result: "Started.",
          card: message(rich(t.rich("▶️ Running {name}", { name: bold(rule.name) }), only && `, ${only}`)),
        };
      }

      default: {
        const change =
          args.operation === "delete"
            ? deleteRule(scope, { id })
            : saveRule(scope, { id, enabled: args.operation === "enable" });

        return confirmed(scope, change, ruleView(scope, change.item));
      }
    }
  },
});

interface Proposed {
  /** The rule as it would be. */
  rule: Pick<Rule, "trigger" | "condition" | "action" | "timezone"> & Partial<Rule>;
  fields: z.input<typeof saveRule.input>;
  reading: TimeReading | null;
}

/** A mistake goes back to the model now, not to the user after they have answered a question. */
function proposed(scope: Scope, args: Args): Proposed {
  const { id, name } = args;
  const stored = id === undefined ? undefined : findItem(scope, "rule", id);
  const given = args.action && parseInput(actionSchema, args.action);

  const trigger = args.trigger ?? stored?.trigger;
  const action = given ?? stored?.action;
  const condition = args.condition ?? stored?.condition ?? {};
  if (!trigger || !action) throw new UserError("A new rule needs a trigger and an action.");

  if (!stored?.monitor) {
    readCondition(trigger, condition);
    checkAction(trigger, action);
  }

  const isTimed = trigger === "cron";
  if (!isTimed && args.when) throw new UserError("Only the trigger cron takes when. Leave it out.");

  const pinned = isTimed ? pinnedZone(scope, args.timezone) : undefined;
  const item = timedAs(pinned, stored?.trigger === "cron" ? stored : undefined);
  const reading = isTimed ? readProposal(scope, args, item) : null;

  const passed = { id, name, trigger: args.trigger, condition: args.condition };
  return {
    rule: { ...stored, trigger, condition, action, timezone: item.timezone },
    fields: { ...passed, action: given, timezone: pinned },
    reading,
  };
}

function upsert(scope: Scope, args: Args): ToolOutcome {
  const { fields, reading } = proposed(scope, args);
  if (reading && reading.kind !== "understood")
    return asked(settleTime(scope, { for: "rule", input: fields }, reading));

  const change = saveRule(scope, {
    ...fields,
    timing: reading?.timing,
    timezone: reading?.zone ?? fields.timezone,
  });
  return confirmed(scope, change, ruleView(scope, change.item));
}

/** A rule goes on acting long after the turn, so every change to one is asked about. */
function caution(scope: Scope, args: Args): Caution | null {
  const { operation, id } = args;
  if (operation === "list" || operation === "get" || operation === "test") return null;
  if (operation !== "upsert") return { verb: operation, what: findItem(scope, "rule", required(id)).name };

  const { rule, reading } = proposed(scope, args);
  const timing = reading?.kind === "understood" ? reading.timing : reading ? undefined : rule.timing;
  const clock = timing
    ? ruleLine(scope, { timing, timezone: rule.timezone })
    : t("at a time that I will ask for");

  return {
    verb: id === undefined ? "add" : "change",
    what: args.name ?? rule.name ?? t("this rule"),
    always:
      args.action?.type === "webhook" ? t("I ask because it will send your data to that site.") : undefined,
    details: !rule.monitor && ruleParts(scope, rule, clock),
  };
}
