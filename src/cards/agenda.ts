import { nameOf } from "../runs/recent.ts";
import { type AgendaEntry, getAgenda } from "../tasks/agenda.ts";
import { inRows, type Message, message } from "../text/message.ts";
import { bold, dotted, lines, paragraphs, type Rich, rich } from "../text/rich.ts";
import { capitalised, oneLine } from "../text/words.ts";
import { formatDay, formatInstant, formatTime } from "../time/format.ts";
import { isWholeDay } from "../work/deadlines.ts";
import { type Scope, timeContext, zoneOf } from "../workspaces/scope.ts";
import { agendaDone } from "./actions.ts";
import { PRIORITY_MARKS } from "./reminders.ts";
import { pendingWords, taskInContext, taskName, waitingWords } from "./task-lines.ts";
import { pauseLine } from "./timing.ts";

const MOST_OVERDUE = 8;
const MOST_PER_DAY = 40;

export function agendaCard(scope: Scope, days: number): Message {
  const { overdue, overdueTasks, entries } = getAgenda(scope, { days });
  const context = timeContext(scope);
  const shown = overdue.slice(0, MOST_OVERDUE);

  const overdueSection = lines(
    bold("Overdue"),
    ...shown.map(({ task, origin }, index) =>
      dotted(
        `${index + 1}. ${PRIORITY_MARKS[task.priority]}${oneLine(task.title, 80)}`,
        formatInstant(origin.scheduledAt, context),
      ),
    ),
    overdue.length > shown.length && `…and ${overdue.length - shown.length} more in /reminders`,
    ...overdueTasks.slice(0, MOST_OVERDUE).map((task) => rich("📌 ", taskInContext(scope, task))),
    overdueTasks.length > MOST_OVERDUE && `…and ${overdueTasks.length - MOST_OVERDUE} more in /tasks`,
  );

  const byDay = new Map<string, AgendaEntry[]>();
  for (const entry of entries) {
    const day = formatDay(entry.at, context);
    byDay.set(day, [...(byDay.get(day) ?? []), entry]);
  }

  const daySections = [...byDay].map(([day, ofDay]) =>
    lines(
      bold(capitalised(day)),
      ...ofDay.slice(0, MOST_PER_DAY).map((entry) => entryLine(scope, entry)),
      ofDay.length > MOST_PER_DAY && `…and ${ofDay.length - MOST_PER_DAY} more`,
    ),
  );

  return message(
    paragraphs(
      pauseLine(scope),
      overdue.length + overdueTasks.length > 0 && overdueSection,
      ...daySections,
      entries.length === 0 &&
        `Nothing ${days === 1 ? "more today" : "in the next 7 days"}. Try “remind me at 6pm to call Dana”.`,
    ),
    ...inRows(
      shown.map(({ origin }, index) => agendaDone.button(`✓ ${index + 1}`, origin.id, days)),
      4,
    ),
  );
}

export function entryLine(scope: Scope, { item, at, snoozed, more }: AgendaEntry): Rich {
  if ("policy" in item && item.policy !== null) {
    const time = !isWholeDay(at, zoneOf(scope)) && `${formatTime(at, timeContext(scope))} `;
    const note = waitingWords(scope, item) ?? pendingWords(item);

    return rich(time, "📌 ", taskName(item), note && `, ${note}`);
  }

  const mark = "priority" in item ? PRIORITY_MARKS[item.priority] : "🗓 ";

  return dotted(
    `${formatTime(at, timeContext(scope))} ${snoozed ? "💤 " : ""}${mark}${oneLine(nameOf(item), 80)}`,
    more > 0 && `and ${more < 99 ? more : "many"} more times`,
  );
}
