import { isDeepStrictEqual } from "node:util";
import { and, desc, eq, inArray, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { blame, UserError } from "../../base/errors.ts";
import { checkRoom, LIMITS } from "../../base/limits.ts";
import { eachInSteps, type Steps } from "../../base/steps.ts";
import { phrase } from "../../base/text/t.ts";
import { type Condition, conditionSchema } from "../../db/shapes/condition.ts";
import { idSchema, textSchema } from "../../db/shapes/fields.ts";
import { actionSchema } from "../../db/shapes/rule-action.ts";
import { APPROACH_DAYS, type Trigger, triggerSchema } from "../../db/shapes/trigger.ts";
import { events, type Rule, type RuleDraft, type Run, rules, runs, tasks } from "../../db/tables.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, createItem, findItem } from "../../engine/changes/items.ts";
import { checkAction } from "../../engine/events/actions.ts";
import { readCondition, testsIn } from "../../engine/events/conditions.ts";
import { monitorRule, monitorRun } from "../../engine/events/monitors.ts";
import { withSecretsOf } from "../../engine/events/webhooks.ts";
import { enabledWhenAskedAgain, isAskedAgain } from "../../engine/identity.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { longWrite } from "../../engine/patience.ts";
import { addRun, runsOf, UNFINISHED } from "../../engine/runs/runs.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { checkTiming } from "../../time/rules.ts";
import { timingSchema } from "../../time/timing.ts";
import { zoneSchema } from "../../time/zone-schema.ts";
import { clearForRunNow } from "../schedules/run-now.ts";
import { ACTIVE } from "../tasks/deadlines.ts";
import { findings, report } from "../tasks/watch.ts";
import { hasMadeName, nameFor } from "./describe.ts";
import { presentMatches } from "./rehearsal.ts";

const ruleInput = z.object({
  id: idSchema.optional(),
  name: textSchema("name", LIMITS.nameLength).optional(),
  trigger: triggerSchema.optional(),
  condition: conditionSchema.optional(),
  action: actionSchema.optional(),
  /** For the trigger `cron`. */
  timing: timingSchema.optional(),
  timezone: zoneSchema.nullable().optional(),
  enabled: z.boolean().optional(),
});

/** Creates a rule, or with an id changes only what the input names. */
export const saveRule = defineOperation("rule.save", ruleInput, (scope, { id, ...input }): Change<"rule"> => {
  const stored = id === undefined ? undefined : findItem(scope, "rule", id);
  const { name, enabled, ...substance } = input;
  const { action } = input;
  if (action) substance.action = blame("action", () => withSecretsOf(stored?.action, action));

  const changesSubstance = Object.entries(substance).some(
    ([key, value]) =>
      value !== undefined && !isDeepStrictEqual(value, stored?.[key as keyof typeof substance]),
  );

  if (stored?.monitor && (changesSubstance || (name ?? stored.name) !== stored.name))
    throw new UserError(phrase("A built-in monitor can only be switched on or off."));
  if (stored && !changesSubstance) return changeItem(scope, "rule", stored, { name, enabled });

  const draft = checkedDraft(scope, substance, stored);
  if (stored) {
    // A name that the bot made is made again, to fit the changed rule.
    const described = hasMadeName(stored) ? nameFor(draft) : undefined;

    return changeItem(scope, "rule", stored, { ...draft, name: name ?? described, enabled });
  }

  const all = listRules(scope, {});
  const twin = all.find(
    (other) => !other.monitor && doSame(other, draft) && isAskedAgain(scope, other, { ...draft, name }),
  );
  if (twin) return changeItem(scope, "rule", twin, { enabled: enabledWhenAskedAgain(scope, enabled) });

  checkRoom(all.length, LIMITS.rules, "rules");
  const { topicId, now: createdAt } = scope;
  return createItem(scope, "rule", { ...draft, name: name ?? nameFor(draft), enabled, topicId, createdAt });
});

function doSame(one: RuleDraft, other: RuleDraft): boolean {
  const work = ({ trigger, condition, action }: RuleDraft): unknown => [
    trigger,
    readCondition(trigger, condition),
    action,
  ];

  return isDeepStrictEqual(work(one), work(other));
}

export function checkedDraft(
  scope: Scope,
  input: Omit<z.output<typeof ruleInput>, "id">,
  stored?: Rule,
): RuleDraft {
  const { trigger = stored?.trigger, action = stored?.action, timezone = stored?.timezone ?? null } = input;
  if (!trigger)
    throw new UserError(`A rule needs a trigger: ${triggerSchema.options.join(", ")}.`, { field: "trigger" });
  if (!action) throw new UserError("A rule needs an action.", { field: "action" });

  const condition = blame("condition", () => withDay(trigger, input.condition ?? stored?.condition ?? {}));
  blame("action", () => checkAction(trigger, action));
  if (action.type === "run_schedule")
    blame("action.scheduleId", () => findItem(scope, "schedule", action.scheduleId));

  if (trigger !== "cron") {
    if (input.timing && input.timing.kind !== "none")
      throw new UserError("Only the trigger cron takes a time.", { field: "timing" });
    return { trigger, condition, action, timing: { kind: "none" }, timezone: null };
  }

  const timing = input.timing ?? stored?.timing;
  if (!timing || timing.kind === "none" || timing.kind === "afterDone") {
    throw new UserError(phrase("The trigger cron needs a time, such as 0 8 * * 1-5."), { field: "timing" });
  }
  if (input.timing) checkTiming(timing, zoneOf(scope, { timezone }), scope.saidAt);

  return { trigger, condition, action, timing, timezone };
}

/** A deadline rule that names no day acts on the day before. It would otherwise act on thirty mornings. */
function withDay(trigger: Trigger, condition: Condition): Condition {
  const days = testsIn(readCondition(trigger, condition)).filter(({ field }) => field === "days_before");
  const isTooEarly = days.some(
    ({ operator, values }) =>
      ["eq", "in"].includes(operator) && values.some((day) => Number(day) > APPROACH_DAYS),
  );
  if (isTooEarly)
    throw new UserError(
      phrase("A deadline approaches from {days} days before, and no sooner.", { days: APPROACH_DAYS }),
    );

  return trigger === "task.due_approaching" && days.length === 0
    ? { days_before: 1, ...condition }
    : condition;
}

export const deleteRule = defineOperation("rule.delete", byId, (scope, { id }): Change<"rule"> => {
  const rule = findItem(scope, "rule", id);
  if (rule.monitor) throw new UserError(phrase("A built-in monitor cannot be deleted. Disable it instead."));

  return changeItem(scope, "rule", rule, { deletedAt: scope.now });
});

/** The monitors come first. */
export const listRules = defineOperation("rule.list", z.object({}), (scope): Rule[] => {
  monitorRule(scope, "deadlines");

  return scope
    .rows(rules)
    .all(isNull(rules.deletedAt), { orderBy: [sql`${rules.monitor} is null`, rules.id] });
});

export const ruleHistory = defineOperation(
  "rule.history",
  byId.extend({ limit: z.number().int().min(1).max(200) }),
  (scope, { id, limit }): Run[] =>
    scope.rows(runs).all(runsOf("rule", findItem(scope, "rule", id).id), { orderBy: [desc(runs.id)], limit }),
);

/** Applies the rule to what matches now, or else to its newest matching event. */
export const runRule = defineOperation("rule.run", byId, (scope, { id }): Run[] => {
  const rule = findItem(scope, "rule", id);
  const isLong =
    scope.rows(tasks).count(ACTIVE) + scope.rows(events).count(eq(events.trigger, rule.trigger)) >
    MOST_RUN_AT_ONCE;

  return longWrite(scope, isLong, running(scope, rule));
});

const MOST_RUN_AT_ONCE = 100;

function* running(scope: Scope, rule: Rule): Steps<Run[]> {
  const { id } = rule;
  const byHand = and(runsOf("rule", id), eq(runs.cause, "manual"));

  const unfinished = scope.rows(runs).all(and(byHand, inArray(runs.status, UNFINISHED)));
  clearForRunNow(scope, unfinished, scope.rows(runs).first(byHand, desc(runs.id)));

  const found = rule.monitor ? yield* findings(scope, rule.monitor) : [];
  if (found.length > 0) {
    const run = monitorRun(scope, rule, scope.now, "manual");
    yield* eachInSteps(found, (task) => report(scope, rule, run, [task]), 1);

    return [run];
  }

  const matching = rule.monitor ? [] : yield* presentMatches(scope, rule);
  if (matching.length === 0) throw new UserError(phrase("Nothing matches it now, so it has nothing to do."));

  return yield* eachInSteps(matching, (firedOn) =>
    addRun(scope, { subject: "rule", subjectId: id, cause: "manual", scheduledAt: scope.now, firedOn }),
  );
}
