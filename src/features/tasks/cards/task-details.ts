import { type ButtonRow, inRows } from "../../../base/text/message.ts";
import { dotted, lines, type Part, quote, type Rich, rich } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { capitalised, clip, oneLine } from "../../../base/text/words.ts";
import { markOf } from "../../../db/shapes/task.ts";
import type { Task } from "../../../db/tables.ts";
import { breakLines } from "../../../engine/cards/breaks.ts";
import { holidayLine } from "../../../engine/cards/holidays.ts";
import { pauseLine, ruleLine } from "../../../engine/cards/timing.ts";
import { isMonitorOn } from "../../../engine/events/monitors.ts";
import { type Scope, timeContext, zoneOf } from "../../../engine/scope.ts";
import { keptAfter } from "../../../engine/timers/slots.ts";
import { formatDay, formatInstant, formatTime } from "../../../language/format.ts";
import { describeTiming } from "../../../language/index.ts";
import { repeats } from "../../../time/occurrences.ts";
import { stockLine } from "../../log/cards/stock.ts";
import { assignmentLines } from "../../people/cards.ts";
import * as actions from "../actions.ts";
import { formatDue, isOverdue, withoutEndOfDay } from "../deadlines.ts";
import { formatWork, risksOf } from "../risk.ts";
import { noticeSteps } from "../steps.ts";
import { missedRoundWords, riskBadge, taskName, waitingWords } from "./task-lines.ts";

// With more steps than this, their buttons show numbers in place of their text.
const MOST_SPELT_OUT = 6;

function dueLines(scope: Scope, task: Task): Part {
  const { dueAt, estimateMinutes } = task;
  const estimate = estimateMinutes !== null && `~${formatWork(estimateMinutes)}`;
  if (dueAt === null) return dotted(t("No deadline"), estimate);

  const due = formatDue(scope, dueAt);
  return lines(
    dotted(
      isOverdue(scope, task) ? t("Overdue since {due}", { due }) : t("Due {due}", { due }),
      estimate,
      estimate && risksOf(scope).has(task.id) && riskBadge(),
      missedRoundWords(scope, task),
    ),
    repeats(task.timing) && repeatLine(scope, task, dueAt),
    holidayLine(scope, task),
    breakLines(scope, task),
  );
}

function repeatLine(scope: Scope, task: Task, dueAt: number): Rich {
  const { timing } = task;
  const context = timeContext(scope, task);
  const rule = context.zone === zoneOf(scope) ? describeTiming(timing, context) : ruleLine(scope, task);
  const later = keptAfter(scope, task, dueAt, 2)
    .map((at) => formatDue(scope, at))
    .join(" · ");

  return dotted(
    `🔁 ${withoutEndOfDay(rule, [timing], context)}`,
    later !== "" && t("then {later}", { later }),
  );
}

export function noticesLine(scope: Scope, task: Task): Part {
  if (task.policy?.kind === "none") return t("🔕 No reminders");
  if (task.dueAt === null || isOverdue(scope, task)) return null;
  if (!isMonitorOn(scope, "deadlines")) return t("🔕 Deadline reminders are off in /rules");

  const ahead = noticeSteps(scope, task).filter(({ at }) => at > scope.now);
  const context = timeContext(scope);
  // A day with only its morning notice needs no time.
  const times = ahead.map(({ at }) => {
    const day = formatDay(at, context);
    const ofDay = ahead.filter((step) => formatDay(step.at, context) === day);
    const hours = new Set(ofDay.map((step) => formatTime(step.at, context)));

    return ofDay.some(({ chosen }) => chosen) ? `${day} ${[...hours].join(", ")}` : day;
  });

  return ahead.length > 0 ? `🔔 ${[...new Set(times)].join(" · ")}` : t("🔔 None left before the deadline");
}

export function details(scope: Scope, task: Task, heading = (name: Rich): Rich => rich("📌 ", name)): Rich {
  const { checklist, followUpAt, tags } = task;
  const waiting = waitingWords(scope, task, true);
  const followUp =
    followUpAt !== null &&
    followUpAt > scope.now &&
    t("follow up {time}", { time: formatInstant(followUpAt, timeContext(scope)) });

  // A card must stay one message, since its buttons redraw it.
  const isLong = checklist.length > MOST_SPELT_OUT;
  const tagged = clip(tags.map((tag) => ` #${tag}`).join(""), 200);

  return lines(
    heading(rich(taskName(task, isLong ? 400 : 1000), tagged)),
    dueLines(scope, task),
    stockLine(scope, task),
    assignmentLines(scope, task),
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

/** With `toDrop`, each removes its step. */
export function tickButtons({ id, checklist }: Task, toDrop = false): ButtonRow[] {
  const isLong = checklist.length > MOST_SPELT_OUT;
  const buttons = checklist.map((step, index) => {
    const label = isLong ? index + 1 : oneLine(step.text, 20);

    return toDrop
      ? actions.dropStep.button(`✕ ${label}`, id, index, markOf(step))
      : actions.tickTask.button(`${step.done ? "☑" : "☐"} ${label}`, id, index, markOf(step), !step.done);
  });

  return inRows(buttons, isLong ? 5 : 2);
}
