import { type ButtonRow, inRows } from "../../../base/text/message.ts";
import { dotted, lines, type Part, quote, type Rich, rich } from "../../../base/text/rich.ts";
import { capitalised, clip, oneLine } from "../../../base/text/words.ts";
import { markOf } from "../../../db/shapes/task.ts";
import type { Task } from "../../../db/tables.ts";
import { pauseLine, ruleLine } from "../../../engine/cards/timing.ts";
import { isMonitorOn } from "../../../engine/events/monitors.ts";
import { type Scope, timeContext, zoneOf } from "../../../engine/scope.ts";
import { formatDay, formatInstant, formatTime } from "../../../language/format.ts";
import { describeTiming } from "../../../language/index.ts";
import { repeats, upcoming } from "../../../time/occurrences.ts";
import { formatDue, isOverdue, withoutEndOfDay } from "../deadlines.ts";
import { formatWork, risksOf } from "../risk.ts";
import { noticeSteps } from "../steps.ts";
import * as actions from "./task-actions.ts";
import { RISK_BADGE, taskName, waitingWords } from "./task-lines.ts";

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
        `🔁 ${withoutEndOfDay(context.zone === zoneOf(scope) ? describeTiming(timing, context) : ruleLine(scope, task), [timing], context)}`,
        later.length > 0 && `then ${later.join(" · ")}`,
      ),
  );
}

export function noticesLine(scope: Scope, task: Task): Part {
  if (task.policy?.kind === "none") return "🔕 No reminders";
  if (task.dueAt === null || isOverdue(scope, task)) return null;
  if (!isMonitorOn(scope, "deadlines")) return "🔕 Deadline reminders are off in /rules";

  const ahead = noticeSteps(scope, task).filter(({ at }) => at > scope.now);
  const context = timeContext(scope);
  // A day with only its morning notice needs no time.
  const times = ahead.map(({ at }) => {
    const day = formatDay(at, context);
    const ofDay = ahead.filter((step) => formatDay(step.at, context) === day);
    const hours = new Set(ofDay.map((step) => formatTime(step.at, context)));

    return ofDay.some(({ chosen }) => chosen) ? `${day} ${[...hours].join(", ")}` : day;
  });

  return ahead.length > 0 ? `🔔 ${[...new Set(times)].join(" · ")}` : "🔔 None left before the deadline";
}

export function details(scope: Scope, task: Task, mark: string): Rich {
  const { checklist, followUpAt, tags } = task;
  const waiting = waitingWords(scope, task, true);
  const followUp =
    followUpAt !== null &&
    followUpAt > scope.now &&
    `follow up ${formatInstant(followUpAt, timeContext(scope))}`;

  // A card must stay one message, since its buttons redraw it.
  const isLong = checklist.length > MOST_SPELT_OUT;
  const tagged = clip(tags.map((tag) => ` #${tag}`).join(""), 200);

  return lines(
    rich(mark, taskName(task, isLong ? 400 : 1000), tagged),
    dueLine(scope, task),
    (waiting || followUp) && `⏳ ${capitalised([waiting, followUp].filter(Boolean).join(" · "))}`,
    noticesLine(scope, task),
    task.dueAt !== null &&
      task.priority !== "high" &&
      task.createdAt <= (scope.workspace.pausedAt ?? 0) &&
      pauseLine(scope),
    task.details && quote(clip(task.details, isLong ? 400 : 600)),
    ...(isLong
      ? checklist.map(({ text, done }, index) => `${done ? "☑" : "☐"} ${index + 1}. ${oneLine(text, 36)}`)
      : checklist.map(({ text, done }) => `${done ? "☑" : "☐"} ${oneLine(text, 200)}`)),
  );
}

export function tickButtons({ id, checklist }: Task): ButtonRow[] {
  const isLong = checklist.length > MOST_SPELT_OUT;
  const buttons = checklist.map(({ text, done }, index) =>
    actions.tickTask.button(
      `${done ? "☑" : "☐"} ${isLong ? index + 1 : oneLine(text, 20)}`,
      id,
      index,
      markOf({ text, done }),
      !done,
    ),
  );

  return inRows(buttons, isLong ? 5 : 2);
}
