import { t } from "../../base/text/t.ts";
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
    const text = clip(fillTemplate(template, facts) || rule.name, LONGEST);
    const time = formatInstant(run.scheduledAt, timeContext(scope));
    const comesLate = isLate(run, run.cause === "timer" ? scope.now : run.createdAt);

    return saying(firing, comesLate ? t("{text} (late, was due {time})", { text, time }) : text);
  }

  switch (rule.trigger) {
    // The same nudge as a monitor's, so that the two are merged into one.
    case "task.due_approaching":
    case "task.overdue":
      return { kind: "due", taskId: subjectId, dueAt: findItem(scope, "task", subjectId).dueAt ?? 0 };
    case "task.waiting":
      return saying(firing, followUpWords(addressee(facts), String(facts.task_title)));
    default: {
      const subject = nameOfSubject(facts) ?? "";
      return saying(firing, t("⚡ {subject}, from the rule “{name}”", { subject, name: rule.name }));
    }
  }
}

export function followUpWords(who: string | null | undefined, title: string): string {
  return who
    ? t("Follow up with {who} about {title}", { who, title })
    : t("Follow up about {title}", { title });
}

export function emailNotice(firing: Firing, template: string | undefined): Nudge {
  const { facts, drafted } = firing;
  const email = (template ? fillTemplate(template, facts) : drafted) || plainEmail(facts);
  const to = addressee(facts);
  const text = to ? t("✉️ A follow-up to {to}. Tap it to copy:", { to }) : t("✉️ A follow-up. Tap it to copy:");

  return saying(firing, text, clip(email, LONGEST));
}

/** A notice about an open task names the task, so that it is dropped if the task is finished first. */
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
