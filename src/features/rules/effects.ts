import { LIMITS } from "../../base/limits.ts";
import { message } from "../../base/text/message.ts";
import { phrase, t } from "../../base/text/t.ts";
import { clip } from "../../base/text/words.ts";
import type { RuleAction } from "../../db/shapes/rule-action.ts";
import { findItem } from "../../engine/changes/items.ts";
import { fillTemplate } from "../../engine/events/templates.ts";
import { post } from "../../engine/outbox/post.ts";
import { addRun, isAskedFor, unfinishedRun } from "../../engine/runs/runs.ts";
import { zoneOf } from "../../engine/scope.ts";
import { atTimeOfDay } from "../../time/local.ts";
import { WHOLE_DAY } from "../../time/whole-day.ts";
import { briefingMessage } from "../briefing/cards/briefing.ts";
import { markBriefed } from "../briefing/outlook.ts";
import { formatAmount } from "../money/amounts.ts";
import { detectSubscription } from "../money/subscriptions.ts";
import { stopRetrying } from "../schedules/run-now.ts";
import { saveTask } from "../tasks/operations.ts";
import type { Firing, Needless } from "./firing.ts";

export function createTask(
  { scope, rule, facts, say }: Firing,
  { template, dueInDays, priority }: Extract<RuleAction, { type: "create_task" }>,
): Needless {
  const { item, outcome } = saveTask(scope, {
    title: clip(fillTemplate(template, facts), LIMITS.titleLength) || rule.name,
    priority,
    client: typeof facts.client === "string" ? facts.client : undefined,
    details: typeof facts.url === "string" ? facts.url : undefined,
    timing:
      dueInDays === undefined
        ? undefined
        : { kind: "once", at: atTimeOfDay(scope.now, zoneOf(scope), WHOLE_DAY, dueInDays) },
  });
  if (outcome === "unchanged") return phrase("that task is already open");

  if (outcome === "created")
    say({ kind: "text", taskId: item.id, text: t("⚡ Added by the rule “{name}”", { name: rule.name }) });
  return null;
}

export function runSchedule({ scope, run }: Firing, scheduleId: number): Needless {
  const { id } = findItem(scope, "schedule", scheduleId);
  const previous = unfinishedRun(scope, id);

  if (previous?.status === "retrying" && isAskedFor(run)) stopRetrying(scope, previous);
  else if (previous) return phrase("the schedule was already running");

  addRun(scope, {
    subject: "schedule",
    subjectId: id,
    cause: isAskedFor(run) ? "manual" : "event",
    scheduledAt: scope.now,
    chain: scope.chain,
  });
  return null;
}

export function sendBriefing({ scope, rule, run }: Firing): Needless {
  const briefing = briefingMessage(scope);
  if (!briefing) return phrase("there is nothing on today");

  post(scope, "output", message(briefing), {
    topicId: rule.topicId,
    runId: run.id,
    obeysQuietHours: run.cause === "event",
  });
  markBriefed(scope);
  return null;
}

export function makeSubscription({ scope, subjectId, say }: Firing): Needless {
  const found = detectSubscription(scope, findItem(scope, "transaction", subjectId));
  if (!found) return phrase("the subscription is already known");

  const text = t(
    "🔁 {merchant} is now in /subscriptions, at {price} {period, select, week {a week} month {a month} quarter {a quarter} other {a year}}.",
    { merchant: found.merchant, price: formatAmount(found), period: found.period },
  );
  say({ kind: "text", text });
  return null;
}
