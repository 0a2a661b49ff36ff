import type { Nudge } from "../attention/nudge.ts";
import { nudge } from "../attention/post.ts";
import { briefingMessage } from "../cards/briefing.ts";
import { redrawReceipt } from "../cards/redraw.ts";
import { type AnyChange, findItem } from "../changes/items.ts";
import { type Rule, type Run, rules, runs } from "../db/tables.ts";
import { LIMITS } from "../limits.ts";
import { formatAmount } from "../money/amounts.ts";
import { saveTransaction } from "../money/operations.ts";
import { detectSubscription } from "../money/subscriptions.ts";
import { editNote } from "../notes/operations.ts";
import { post } from "../outbox/post.ts";
import { isLate } from "../runs/explain.ts";
import { addRun, isAskedFor, skipRun, unfinishedRun } from "../runs/runs.ts";
import { message } from "../text/message.ts";
import { clip, folded } from "../text/words.ts";
import { formatInstant } from "../time/format.ts";
import { atTimeOfDay } from "../time/local.ts";
import { saveTask } from "../work/operations.ts";
import { markBriefed } from "../work/outlook.ts";
import { WHOLE_DAY } from "../work/shapes.ts";
import { type Scope, timeContext, zoneOf } from "../workspaces/scope.ts";
import type { RuleAction } from "./actions.ts";
import { describeEffect, nameOfSubject } from "./describe.ts";
import { plainEmail } from "./email.ts";
import { whyMoot } from "./firing.ts";
import { fillTemplate } from "./templates.ts";
import { type Facts, subjectOf } from "./triggers.ts";

interface Firing {
  scope: Scope;
  rule: Rule;
  run: Run;
  subjectId: number;
  facts: Facts;
  /** The model's wording of an e-mail. */
  drafted: string | undefined;
  say(thought: Nudge): void;
}

/** The effect, its notices and the run's result commit together, so a rule acts once. */
export function performRule(outer: Scope, run: Run, drafted?: string): void {
  const rule = outer.rows(rules).get(run.subjectId);
  const moot = whyMoot(outer, rule, run);
  if (moot || !rule || !run.firedOn) {
    skipRun(outer, run, moot ?? "");
    return;
  }

  const chain = { rootId: run.chain?.rootId ?? run.id, ruleIds: [...(run.chain?.ruleIds ?? []), rule.id] };
  const scope = { ...outer, chain, topicId: rule.topicId };
  const chosen = run.cause !== "event";
  const say = (thought: Nudge): void =>
    nudge(scope, { ...thought, chosen }, { topicId: rule.topicId, runId: run.id });

  const needless = act({ scope, rule, run, ...run.firedOn, drafted, say }, rule.action);
  if (needless && isAskedFor(run))
    say({ kind: "text", text: `“${rule.name}” had nothing to do: ${needless}.` });

  scope.rows(rules).update(rule.id, { failuresInARow: 0 });
  scope.rows(runs).update(run.id, {
    status: needless ? "skipped" : "success",
    reason: needless || describeEffect(scope, rule, run.firedOn.facts),
    firedOn: null,
    endedAt: scope.now,
  });
}

/** Returns why there was nothing to do, if so. */
function act(firing: Firing, action: RuleAction): string | null {
  const { scope, rule, run, subjectId: id, facts, say } = firing;

  switch (action.type) {
    case "notify":
      say(notice(firing, action.template));
      return null;

    case "draft_email": {
      const toCopy = action.template
        ? fillTemplate(action.template, facts)
        : (firing.drafted ?? plainEmail(facts));
      const to = facts.waiting_for ?? facts.client;

      say({
        ...aboutTask(firing),
        text: `✉️ A follow-up${to ? ` to ${to}` : ""}. Tap it to copy:`,
        toCopy: clip(toCopy, 1500),
      });
      return null;
    }

    case "add_checklist": {
      const { checklist } = findItem(scope, "task", id);
      const added = action.items
        .map((item) => ({ text: clip(fillTemplate(item, facts), 200), done: false }))
        .filter(({ text }) => text && !checklist.some((step) => folded(step.text) === folded(text)));

      return shown(firing, saveTask(scope, { id, checklist: [...checklist, ...added] }));
    }

    case "set_priority":
      return shown(firing, saveTask(scope, { id, priority: action.priority }));

    case "add_tags": {
      const subject = subjectOf(rule.trigger) ?? "task";
      const tags = [...findItem(scope, subject, id).tags, ...action.tags].slice(0, LIMITS.tagsPerNote);

      return shown(
        firing,
        { task: saveTask, note: editNote, transaction: saveTransaction }[subject](scope, { id, tags }),
      );
    }

    case "create_task": {
      const { template, dueInDays, priority } = action;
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
      if (outcome !== "created") return "that task is already open";

      say({ kind: "text", taskId: item.id, text: `⚡ Added by the rule “${rule.name}”` });
      return null;
    }

    case "run_schedule": {
      const { id: subjectId } = findItem(scope, "schedule", action.scheduleId);
      if (unfinishedRun(scope, subjectId)) return "the schedule was already running";

      addRun(scope, {
        subject: "schedule",
        subjectId,
        cause: isAskedFor(run) ? "manual" : "event",
        scheduledAt: scope.now,
        chain: scope.chain,
      });
      return null;
    }

    case "briefing": {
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

    case "detect_subscription": {
      const found = detectSubscription(scope, findItem(scope, "transaction", id));
      if (!found) return "the subscription is already known";

      say({
        kind: "text",
        text: `🔁 ${found.merchant} is now in /subscriptions, at ${formatAmount(found)} a ${found.period}.`,
      });
      return null;
    }
  }
}

/** A finished task's notice must outlast its being done. */
function aboutTask({ rule, subjectId }: Firing): {
  kind: "text";
  taskId?: number;
  whileWaiting?: boolean;
  key: string;
} {
  const key = `${rule.id} ${subjectId}`;
  const isOpenTask = subjectOf(rule.trigger) === "task" && rule.trigger !== "task.completed";

  return isOpenTask
    ? { kind: "text", key, taskId: subjectId, whileWaiting: rule.trigger === "task.waiting" }
    : { kind: "text", key };
}

function notice(firing: Firing, template: string | undefined): Nudge {
  const { scope, rule, run, subjectId, facts } = firing;

  if (template) {
    const late =
      run.cause === "timer" && isLate(run, scope.now)
        ? ` (late, was due ${formatInstant(run.scheduledAt, timeContext(scope))})`
        : "";

    return { ...aboutTask(firing), text: clip(fillTemplate(template, facts) || rule.name, 1500) + late };
  }

  switch (rule.trigger) {
    // As the monitors word it, so that the two are said once.
    case "task.due_approaching":
    case "task.overdue":
      return { kind: "due", taskId: subjectId, dueAt: findItem(scope, "task", subjectId).dueAt ?? 0 };
    case "task.waiting":
      return { ...aboutTask(firing), text: `Follow up with ${facts.waiting_for} about ${facts.task_title}` };
    default:
      return { ...aboutTask(firing), text: `⚡ ${rule.name}: ${nameOfSubject(facts)}` };
  }
}

/** A change shows on the receipt that the user has just been given, and in /activity. It sends no message. */
function shown({ scope, rule, run, facts, say }: Firing, change: AnyChange): string | null {
  if (change.outcome === "unchanged") return "it is so already";

  if (isAskedFor(run)) say({ kind: "text", text: `⚡ Done: ${describeEffect(scope, rule, facts)}` });
  else redrawReceipt(scope, change, `⚡ Changed by the rule “${rule.name}”`);

  return null;
}
