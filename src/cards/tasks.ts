import type { Change } from "../changes/items.ts";
import type { Task } from "../db/tables.ts";
import { isMonitorOn } from "../rules/monitors.ts";
import { type Button, type ButtonRow, inRows, type Message, message } from "../text/message.ts";
import { dotted, lines, type Part, quote, type Rich, rich, struck } from "../text/rich.ts";
import { capitalised, clip, oneLine } from "../text/words.ts";
import { describeTiming } from "../time/describe.ts";
import { formatDay, formatInstant } from "../time/format.ts";
import { repeats, upcoming } from "../time/occurrences.ts";
import { formatDue, isOverdue } from "../work/deadlines.ts";
import { risksOf } from "../work/risk.ts";
import { noticeSteps } from "../work/steps.ts";
import { type Scope, timeContext, zoneOf } from "../workspaces/scope.ts";
import { dropReminder } from "./actions.ts";
import { goneMark, OUTCOME_MARKS, undoButton } from "./outcome.ts";
import { PRIORITY_MARKS } from "./reminders.ts";
import * as actions from "./task-actions.ts";
import { formatWork, RISK_BADGE, taskName, waitingWords } from "./task-lines.ts";
import { pauseLine } from "./timing.ts";

// Up to here each step has a button with its words. Beyond, they are numbered.
const MOST_SPELT_OUT = 6;

function dueLine(scope: Scope, task: Task): Part {
  const { dueAt, timing, estimateMinutes } = task;
  const context = timeContext(scope, task);
  const isAtRisk = estimateMinutes !== null && risksOf(scope).has(task.id);
  const later =
    dueAt === null ? [] : upcoming(timing, zoneOf(scope, task), dueAt, 2).map((at) => formatDue(scope, at));

  return lines(
    dotted(
      dueAt === null
        ? "No deadline"
        : `${isOverdue(scope, task) ? "Overdue since" : "Due"} ${formatDue(scope, dueAt)}`,
      estimateMinutes !== null && `~${formatWork(estimateMinutes)}`,
      isAtRisk && RISK_BADGE,
    ),
    repeats(timing) &&
      dotted(
        `🔁 ${describeTiming(timing, context).replace(/,? at (23:59(:59)?|11:59(:59)? pm)/, "")}`,
        later.length > 0 && `then ${later.join(" · ")}`,
      ),
  );
}

function noticesLine(scope: Scope, task: Task): Part {
  if (task.policy?.kind === "none") return "🔕 No reminders";
  if (task.dueAt === null || isOverdue(scope, task)) return null;
  if (!isMonitorOn(scope, "deadlines")) return "🔕 Deadline reminders are off in /rules";

  const ahead = noticeSteps(scope, task).filter(({ at }) => at > scope.now);
  const times = ahead.map(({ at, chosen }) => (chosen ? formatInstant : formatDay)(at, timeContext(scope)));

  return ahead.length > 0 ? `🔔 ${[...new Set(times)].join(" · ")}` : "🔔 None left before the deadline";
}

function details(scope: Scope, task: Task, mark: string): Rich {
  const { checklist, followUpAt, tags } = task;
  const waiting = waitingWords(scope, task, true);
  const followUp =
    followUpAt !== null &&
    followUpAt > scope.now &&
    `follow up ${formatInstant(followUpAt, timeContext(scope))}`;

  return lines(
    rich(mark, taskName(task, 1000), tags.map((tag) => ` #${tag}`).join("")),
    dueLine(scope, task),
    (waiting || followUp) && `⏳ ${capitalised([waiting, followUp].filter(Boolean).join(" · "))}`,
    noticesLine(scope, task),
    task.dueAt !== null &&
      task.priority !== "high" &&
      task.createdAt <= (scope.workspace.pausedAt ?? 0) &&
      pauseLine(scope),
    task.details && quote(clip(task.details, 600)),
    ...(checklist.length > MOST_SPELT_OUT
      ? checklist.map(({ text, done }, index) => `${done ? "☑" : "☐"} ${index + 1}. ${oneLine(text, 36)}`)
      : checklist.map(({ text, done }) => `${done ? "☑" : "☐"} ${oneLine(text, 200)}`)),
  );
}

function tickButtons({ id, checklist }: Task): ButtonRow[] {
  const isLong = checklist.length > MOST_SPELT_OUT;
  const buttons = checklist.map(({ text, done }, index) =>
    actions.tickTask.button(
      `${done ? "☑" : "☐"} ${isLong ? index + 1 : oneLine(text, 20)}`,
      id,
      index,
      !done,
    ),
  );

  return inRows(buttons, isLong ? 5 : 2);
}

const about = (task: Task, card: Message): Message => ({ ...card, about: { kind: "task", id: task.id } });

export function taskReceipt(scope: Scope, change: Change<"task">): Message {
  const task = change.item;
  if (task.deletedAt !== null)
    return message(rich(goneMark(change), struck(task.title)), [undoButton(change)]);
  if (task.status === "done") return message(rich("✔️ Done: ", struck(task.title)), [undoButton(change)]);

  const isNextRound = change.outcome === "changed" && task.completedAt === scope.now;
  const mark = isNextRound ? "✔️ Done. Next: " : OUTCOME_MARKS[change.outcome];

  return about(
    task,
    message(details(scope, task, mark), ...tickButtons(task), [
      actions.finishTask.button("✓ Done", task.id, task.dueAt ?? 0),
      actions.openTask.button("Edit", task.id, "edit"),
      undoButton(change),
    ]),
  );
}

export function taskCard(scope: Scope, task: Task): Message {
  const { id } = task;
  const all = actions.tasksPage.button("‹ All", "active", 0, 0);

  if (task.status === "done") {
    const when = task.completedAt !== null && formatInstant(task.completedAt, timeContext(scope));

    return message(dotted(rich("✔️ Done: ", struck(task.title)), when), [
      actions.reopenTask.button("Reopen", id),
      all,
    ]);
  }

  return about(
    task,
    message(details(scope, task, "📌 "), ...tickButtons(task), [
      actions.finishTask.button("✓ Done", id, task.dueAt ?? 0),
      actions.openTask.button("Edit", id, "edit"),
      all,
    ]),
  );
}

/** The task's form: each field is a button. */
export function taskForm(scope: Scope, task: Task): Message {
  const { id, priority, status } = task;
  const edit = (text: string, field: actions.TaskField): Button => actions.editTask.button(text, id, field);

  return about(
    task,
    message(
      details(scope, task, "📌 "),
      [
        edit("Title", "title"),
        actions.retimeTask.button("Deadline", id, "due"),
        edit("Estimate", "estimate"),
      ],
      [
        edit("Client", "client"),
        edit("Checklist", "steps"),
        actions.openTask.button("Reminders", id, "policy"),
      ],
      [
        status === "waiting"
          ? actions.reopenTask.button("Stop waiting", id)
          : edit("Waiting for…", "waiting"),
        actions.retimeTask.button("Follow up", id, "followUp"),
      ],
      (["high", "normal", "low"] as const)
        .filter((other) => other !== priority)
        .map((other) => actions.rankTask.button(`${PRIORITY_MARKS[other]}Make ${other}`, id, other)),
      [
        edit("Details", "details"),
        edit("Tags", "tags"),
        dropReminder.button("Delete", id),
        actions.openTask.button("‹ Back", id, "card"),
      ],
    ),
  );
}

export function policyCard(scope: Scope, task: Task): Message {
  const { id, policy } = task;
  const label = (text: string): string => (text.toLowerCase() === policy?.kind ? `✓ ${text}` : text);

  return message(
    lines(
      taskName(task),
      noticesLine(scope, task),
      "",
      "Automatic: 7 days, 3 days and 1 day before, the morning of, and when overdue. Low priority skips the first two.",
      "Custom: at the times that you name, and when overdue.",
      "None: never.",
    ),
    [
      actions.choosePolicy.button(label("Automatic"), id, "automatic"),
      actions.editTask.button(label("Custom"), id, "policy"),
      actions.choosePolicy.button(label("None"), id, "none"),
    ],
    [actions.openTask.button("‹ Back", id, "edit")],
  );
}
