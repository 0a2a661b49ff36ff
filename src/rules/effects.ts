import { briefingMessage } from "../cards/briefing.ts";
import { findItem } from "../changes/items.ts";
import { LIMITS } from "../limits.ts";
import { formatAmount } from "../money/amounts.ts";
import { detectSubscription } from "../money/subscriptions.ts";
import { post } from "../outbox/post.ts";
import { addRun, isAskedFor, unfinishedRun } from "../runs/runs.ts";
import { stopRetrying } from "../schedules/run-now.ts";
import { message } from "../text/message.ts";
import { clip } from "../text/words.ts";
import { atTimeOfDay } from "../time/local.ts";
import { saveTask } from "../work/operations.ts";
import { markBriefed } from "../work/outlook.ts";
import { WHOLE_DAY } from "../work/shapes.ts";
import { zoneOf } from "../workspaces/scope.ts";
import type { RuleAction } from "./actions.ts";
import type { Firing, Needless } from "./perform.ts";
import { fillTemplate } from "./templates.ts";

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
  if (outcome === "unchanged") return "that task is already open";

  if (outcome === "created")
    say({ kind: "text", taskId: item.id, text: `⚡ Added by the rule “${rule.name}”` });
  return null;
}

export function runSchedule({ scope, run }: Firing, scheduleId: number): Needless {
  const { id } = findItem(scope, "schedule", scheduleId);
  const previous = unfinishedRun(scope, id);

  if (previous?.status === "retrying" && isAskedFor(run)) stopRetrying(scope, previous);
  else if (previous) return "the schedule was already running";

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
  if (!briefing) return "there is nothing on today";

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
  if (!found) return "the subscription is already known";

  say({
    kind: "text",
    text: `🔁 ${found.merchant} is now in /subscriptions, at ${formatAmount(found)} a ${found.period}.`,
  });
  return null;
}
