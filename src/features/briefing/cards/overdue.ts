import { type ButtonRow, inRows } from "../../../base/text/message.ts";
import { bold, dotted, lines, type Rich, rich, struck } from "../../../base/text/rich.ts";
import { oneLine } from "../../../base/text/words.ts";
import { type Run, runs, type Task } from "../../../db/tables.ts";
import { agendaPage, agendaTick } from "../../../engine/cards/actions.ts";
import { PAGE_SIZE } from "../../../engine/cards/paging.ts";
import { findOccurrence, type Occurrence, rangAt } from "../../../engine/runs/occurrence.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatInstant } from "../../../language/format.ts";
import { PRIORITY_MARKS } from "../../reminders/cards/reminders.ts";
import { missedWords } from "../../reminders/cards/rings.ts";
import { taskInContext } from "../../tasks/cards/task-lines.ts";
import { type Agenda, isImportant } from "../agenda.ts";
import type { AgendaView } from "./agenda.ts";

/** The head of an agenda: one page of what is overdue, with high priority first. */
export function overduePart(
  scope: Scope,
  { overdue, overdueTasks }: Agenda,
  view: AgendaView,
): { text: Rich; buttons: ButtonRow[] } | null {
  const { days, from, numbered = [] } = view;
  const all: { task: Task; origin?: Run }[] = [...overdue, ...overdueTasks.map((task) => ({ task }))];
  all.sort((one, other) => Number(isImportant(other.task)) - Number(isImportant(one.task)));

  // After a press, the reminders keep their numbers, and those that are done keep their lines.
  const isPressed = numbered.length > 0;
  const kept = numbered.flatMap((id) =>
    scope.rows(runs).get(id) ? findOccurrence(scope, id, { orDeleted: true }) : [],
  );
  const gone = kept.filter(({ origin }) => !overdue.some((open) => open.origin.id === origin.id)).length;

  const offset = isPressed || view.overdueFrom < all.length ? view.overdueFrom : 0;
  const end = offset + PAGE_SIZE - gone;
  const page = all.slice(offset, end);
  const reminders = isPressed ? kept : page.flatMap(({ task, origin }) => (origin ? { task, origin } : []));
  if (page.length + reminders.length === 0) return null;

  const later = all.slice(end);
  const important = later.filter(({ task }) => isImportant(task)).length;

  return {
    text: lines(
      bold("Overdue"),
      ...reminders.map((occurrence, index) => rich(`${index + 1}. `, reminderLine(scope, occurrence))),
      ...page.map(({ task, origin }) => !origin && rich("📌 ", taskInContext(scope, task))),
      later.length > 0 &&
        (important > 0
          ? `…and ${later.length} more, ${important} of high priority`
          : `…and ${later.length} more`),
    ),
    buttons: [
      ...inRows(
        reminders.map(({ origin }, index) =>
          agendaTick.button(
            `${origin.answer === "done" ? "✔️" : "✓"} ${index + 1}`,
            origin.id,
            days,
            offset,
            from,
          ),
        ),
        4,
      ),
      [
        offset > 0 && agendaPage.button("‹ Previous overdue", days, Math.max(0, offset - PAGE_SIZE), from),
        later.length > 0 && agendaPage.button("More overdue ›", days, end, from),
      ],
    ],
  };
}

function reminderLine(scope: Scope, { task, origin }: Occurrence): Rich {
  const title = oneLine(task.title, 80);

  if (task.deletedAt !== null) return dotted(struck(title), "deleted");
  if (origin.answer === "done" || task.status === "done") return dotted(struck(title), "✔️ done");

  const time = formatInstant(rangAt(origin), timeContext(scope));
  return dotted(
    `${PRIORITY_MARKS[task.priority]}${title}`,
    origin.answer === "snoozed" ? `💤 until ${time}` : time,
    missedWords(scope, { task, origin }),
  );
}
