import { type ButtonRow, inRows } from "../../../base/text/message.ts";
import { bold, dotted, lines, type Rich, rich, struck } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { type Run, runs, type Task } from "../../../db/tables.ts";
import { PAGE_SIZE } from "../../../engine/cards/paging.ts";
import { findOccurrence, type Occurrence, rangAt } from "../../../engine/runs/occurrence.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatInstant } from "../../../language/format.ts";
import { marked } from "../../reminders/cards/reminders.ts";
import { missedWords } from "../../reminders/cards/rings.ts";
import { whose } from "../../reminders/makers.ts";
import { taskInContext } from "../../tasks/cards/task-lines.ts";
import { agendaPage, agendaTick } from "../actions.ts";
import { type Agenda, isImportant } from "../agenda.ts";

/** Which part of an agenda a message shows. The overdue list and the days are paged separately. */
export interface AgendaView {
  days: number;
  overdueFrom: number;
  from: number;
  /** The runs that the message has numbered already. */
  numbered?: number[];
}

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

  const listed = reminders.map(({ task }) => task);
  const later = all.slice(end);
  const important = later.filter(({ task }) => isImportant(task)).length;
  const ticks = reminders.map(({ origin: { id, answer } }, index) =>
    agendaTick.button(`${answer === "done" ? "✔️" : "✓"} ${index + 1}`, id, days, offset, from),
  );

  return {
    text: lines(
      bold(t("Overdue")),
      ...reminders.map((each, index) =>
        rich(`${index + 1}. `, dotted(reminderLine(scope, each), whose(scope, each.task, listed))),
      ),
      ...page.map(({ task, origin }) => !origin && rich("📌 ", taskInContext(scope, task))),
      later.length > 0 &&
        (important > 0
          ? t("…and {count} more, {important} of high priority", { count: later.length, important })
          : t("…and {count} more", { count: later.length })),
    ),
    buttons: [
      ...inRows(ticks, 4),
      [
        offset > 0 && agendaPage.button(t("‹ Previous overdue"), days, Math.max(0, offset - PAGE_SIZE), from),
        later.length > 0 && agendaPage.button(t("More overdue ›"), days, end, from),
      ],
    ],
  };
}

function reminderLine(scope: Scope, { task, origin }: Occurrence): Rich {
  const title = oneLine(task.title, 80);

  if (task.deletedAt !== null) return dotted(struck(title), t("deleted"));
  if (origin.answer === "done" || task.status === "done") return dotted(struck(title), t("✔️ done"));

  const time = formatInstant(rangAt(origin), timeContext(scope));
  return dotted(
    marked(task, title),
    origin.answer === "snoozed" ? t("💤 until {time}", { time }) : time,
    missedWords(scope, { task, origin }),
  );
}
