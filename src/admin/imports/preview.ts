import { word } from "../../base/text/t.ts";
import { ENDINGS, type Plan } from "../../io/parsing/imports/plan.ts";
import { describeTiming } from "../../language/index.ts";
import type { TimeContext } from "../../time/context.ts";
import { upcoming } from "../../time/occurrences.ts";

export interface PlanPreview extends Pick<Plan, "title" | "priority" | "tags" | "details"> {
  url: null;
  kind: "task" | "reminder";
  when: string | null;
  /** Up to three UTC instants: a reminder's rings, or a task's deadlines. */
  next: string[];
  checklist: string[];
  remarks: string[];
  leftOut: string | null;
}

export function previewPlan(plan: Plan, context: TimeContext): PlanPreview {
  const { title, priority, tags, details, remarks, timing, aside } = plan;
  const zone = plan.timezone ?? context.zone;
  const hasTime = timing.kind !== "none";
  const next = "at" in timing ? [timing.at] : hasTime ? upcoming(timing, zone, context.now, 3) : [];
  const words = hasTime && `${describeTiming(timing, { ...context, zone })} (${zone})`;

  return {
    title,
    url: null,
    kind: plan.kind === "task" ? "task" : "reminder",
    when: [words, aside].filter(Boolean).join(" · ") || null,
    next: next.map((at) => new Date(at).toISOString().replace(".000", "")),
    priority,
    tags,
    checklist: (plan.checklist ?? []).map(({ text }) => text),
    details,
    remarks: remarks.map(word),
    leftOut: plan.ending && word(ENDINGS[plan.ending]),
  };
}

export function planLine({ kind, when, remarks, leftOut }: PlanPreview): string {
  return leftOut ? `left out: ${leftOut}` : [kind, when ?? "no deadline", ...remarks].join(" · ");
}
