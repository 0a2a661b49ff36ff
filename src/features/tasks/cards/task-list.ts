import { inRows, type Message, message } from "../../../base/text/message.ts";
import { dotted, lines, rich, struck } from "../../../base/text/rich.ts";
import { oneLine, plural } from "../../../base/text/words.ts";
import { type Task, tasks as taskRows } from "../../../db/tables.ts";
import { listButtons, pageWindow } from "../../../engine/cards/paging.ts";
import type { Scope } from "../../../engine/scope.ts";
import { repeats } from "../../../time/occurrences.ts";
import { listTasks, tasksWhere } from "../operations.ts";
import { tasksByDeadline } from "../picking.ts";
import { risksOf } from "../risk.ts";
import { finishTask, newTask, openTask, tasksPage } from "./task-actions.ts";
import { dueWords, RISK_BADGE, taskName, waitingWords } from "./task-lines.ts";

export type TaskView = "active" | "waiting" | "done";

const NOUNS: Record<TaskView, string> = { active: "task", waiting: "waiting task", done: "finished task" };

/** `search` holds the words and the stored question that keeps them for the page buttons. */
export function taskList(
  scope: Scope,
  view: TaskView,
  page: number,
  search?: { id: number; query: string },
): Message {
  const byDeadline = search && tasksByDeadline(scope, search.query);
  const filter = (of: TaskView): Parameters<typeof tasksWhere>[0] => ({
    status: of === "active" ? undefined : of,
    matching: byDeadline ? undefined : search?.query,
    among: byDeadline?.ids,
  });
  const count = (of: TaskView): number => scope.rows(taskRows).count(tasksWhere(filter(of)));

  const window = pageWindow(page, count(view));
  const { tasks, total } = listTasks(scope, { ...filter(view), ...window });
  const risks = risksOf(scope);
  const about = byDeadline ? ` ${byDeadline.label}` : search ? ` with “${oneLine(search.query, 40)}”` : "";

  const entries = tasks.map((task, index) => {
    const { checklist } = task;
    const number = `${window.offset + index + 1}. `;
    if (view === "done") return rich(number, struck(oneLine(task.title, 80)));

    return dotted(
      rich(number, taskName(task)),
      task.dueAt !== null && `${dueWords(scope, task)}${repeats(task.timing) ? " 🔁" : ""}`,
      checklist.length > 0 && `☑ ${checklist.filter(({ done }) => done).length}/${checklist.length}`,
      waitingWords(scope, task),
      risks.has(task.id) && RISK_BADGE,
    );
  });

  const views = (
    [
      ["active", "Open"],
      ["waiting", "Waiting"],
      ["done", "Done"],
    ] as const
  )
    .filter(([other]) => other !== view && count(other) > 0)
    .map(([other, label]) => tasksPage.button(label, other, search?.id ?? 0, 0));

  return message(
    total === 0
      ? `No ${NOUNS[view]}s${about}. Try “/task Export the reel due Friday @GB ~2h”.`
      : lines(`📌 ${plural(total, NOUNS[view])}${about}`, ...entries),
    ...listButtons(
      { ids: tasks.map(({ id }) => id), offset: window.offset, total },
      (text, id) => openTask.button(text, id, "card"),
      (text, to) => tasksPage.button(text, view, search?.id ?? 0, to),
    ),
    [newTask.button("New task"), ...views],
  );
}

const MOST_OFFERED = 8;

export function whichIsDone(scope: Scope, fitting: Task[]): Message {
  const shown = fitting.slice(0, MOST_OFFERED);

  return message(
    lines(
      "❓ Which one is done?",
      ...shown.map((task, index) => dotted(rich(`${index + 1}. `, taskName(task)), dueWords(scope, task))),
      fitting.length > shown.length && "If it is none of these, say more of its title.",
    ),
    ...inRows(
      shown.map(({ id, dueAt }, index) => finishTask.button(`✓ ${index + 1}`, id, dueAt ?? 0)),
      4,
    ),
  );
}
