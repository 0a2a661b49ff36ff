import { clip } from "../../base/text/words.ts";
import type { Nudge } from "../../db/shapes/nudge.ts";
import { subjectOf } from "../../db/shapes/trigger.ts";
import { findItem } from "../../engine/changes/items.ts";
import { fillTemplate } from "../../engine/events/templates.ts";
import { isLate } from "../../engine/runs/explain.ts";
import { timeContext } from "../../engine/scope.ts";
import { formatInstant } from "../../language/format.ts";
import { nameOfSubject } from "./describe.ts";
import { addressee, plainEmail } from "./email.ts";
import type { Firing } from "./firing.ts";

const LONGEST = 1500;

export function notice(firing: Firing, template: string | undefined): Nudge {
  const { scope, rule, run, subjectId, facts } = firing;

  if (template) {
    const late = isLate(run, run.cause === "timer" ? scope.now : run.createdAt)
      ? ` (late, was due ${formatInstant(run.scheduledAt, timeContext(scope))})`
      : "";

    return saying(firing, clip(fillTemplate(template, facts) || rule.name, LONGEST) + late);
  }

  switch (rule.trigger) {
    // As the monitors word it, so that the two are said once.
    case "task.due_approaching":
    case "task.overdue":
      return { kind: "due", taskId: subjectId, dueAt: findItem(scope, "task", subjectId).dueAt ?? 0 };
    case "task.waiting": {
      const to = addressee(facts);

      return saying(firing, `Follow up${to ? ` with ${to}` : ""} about ${facts.task_title}`);
    }
    default:
      return saying(firing, `⚡ ${nameOfSubject(facts)}, from the rule “${rule.name}”`);
  }
}

export function emailNotice(firing: Firing, template: string | undefined): Nudge {
  const { facts, drafted } = firing;
  const email = (template ? fillTemplate(template, facts) : drafted) || plainEmail(facts);
  const to = addressee(facts);

  return saying(firing, `✉️ A follow-up${to ? ` to ${to}` : ""}. Tap it to copy:`, clip(email, LONGEST));
}

/** It is dropped when its task is finished, unless that is what it tells. */
function saying({ rule, subjectId }: Firing, text: string, toCopy?: string): Nudge {
  const isOpenTask = subjectOf(rule.trigger) === "task" && rule.trigger !== "task.completed";

  return {
    kind: "text",
    key: `${rule.id} ${subjectId}`,
    text,
    toCopy,
    ...(isOpenTask && { taskId: subjectId, whileWaiting: rule.trigger === "task.waiting" }),
  };
}
