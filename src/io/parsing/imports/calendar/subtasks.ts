import type ICAL from "ical.js";
import { LIMITS } from "../../../../base/limits.ts";
import { t } from "../../../../base/text/t.ts";
import { checklistItemSchema } from "../../../../db/shapes/task.ts";
import { textOf, valuesOf } from "../../calendar/components.ts";
import { type Plan, paragraphs, withSteps } from "../plan.ts";

/** A to-do with a parent becomes one of its steps or, where a step would lose some of it, a task that names it. */
export function withSubtasks(plans: Plan[], todos: Iterable<ICAL.Component>): Plan[] {
  const parents = parentsOf(todos);
  const hasChildren = new Set(parents.values());
  const byId = new Map(plans.map((plan) => [plan.id, plan]));
  const steps = new Map<Plan, Plan[]>();

  const kept = plans.flatMap((plan): Plan[] => {
    const parent = byId.get(parents.get(plan.id) ?? "");
    if (parent?.kind !== "task") return [plan];

    const siblings = steps.get(parent) ?? [];
    const isStep =
      !parent.ending && !hasChildren.has(plan.id) && isBare(plan) && siblings.length < LIMITS.checklistItems;
    if (!isStep)
      return [
        { ...plan, details: paragraphs(plan.details, t("Part of: {parent}", { parent: parent.title })) },
      ];

    steps.set(parent, [...siblings, plan]);
    return [];
  });

  return kept.map((plan) => withSteps(plan, steps.get(byId.get(plan.id) ?? plan) ?? []));
}

/** By the child's UID. Either of the two may name the other (RFC 5545, 3.2.15). */
function parentsOf(todos: Iterable<ICAL.Component>): Map<string, string> {
  const parents = new Map<string, string>();

  for (const todo of todos) {
    for (const relation of todo.getAllProperties("related-to")) {
      const [own, other] = [textOf(todo, "uid"), valuesOf(relation).join().trim()];
      const type = (relation.getFirstParameter("reltype") ?? "PARENT").toUpperCase();

      if (type === "PARENT") parents.set(own, other);
      if (type === "CHILD") parents.set(other, own);
    }
  }

  return parents;
}

function isBare({ title, timing, details, tags, priority, ending }: Plan): boolean {
  return (
    timing.kind === "none" &&
    details === "" &&
    tags.length === 0 &&
    priority === "normal" &&
    (ending === null || ending === "completed") &&
    checklistItemSchema.safeParse({ text: title }).success
  );
}
