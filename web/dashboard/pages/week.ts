import { html } from "hono/html";
import { dueWords, pendingWords, taskName, waitingWords } from "../../../src/cards/task-lines.ts";
import { nameOf } from "../../../src/runs/recent.ts";
import { type Agenda, type AgendaEntry, getAgenda } from "../../../src/tasks/agenda.ts";
import { dotted, type Part } from "../../../src/text/rich.ts";
import { capitalised, oneLine } from "../../../src/text/words.ts";
import { formatDay, formatInstant, formatTime, formatWallDate } from "../../../src/time/format.ts";
import { startOfDay } from "../../../src/time/local.ts";
import { toWall } from "../../../src/time/wall.ts";
import { isWholeDay } from "../../../src/work/deadlines.ts";
import { type Scope, timeContext, zoneOf } from "../../../src/workspaces/scope.ts";
import { emptyState, type Html, type Page } from "../layout.ts";
import { type Day, type Kind, kindOfEntry, mark, weekChart } from "./week-chart.ts";

const DAYS = 7;
const MOST_PER_DAY = 100;
const MOST_OVERDUE = 20;

export function weekPage(scope: Scope): Page {
  const agenda = getAgenda(scope, { days: DAYS });
  const zone = zoneOf(scope);
  const date = (at: number): string => formatWallDate(toWall(at, zone), timeContext(scope));

  const days = Array.from({ length: DAYS }, (_, index): Day => {
    const start = startOfDay(scope.now, zone, index);
    const end = startOfDay(scope.now, zone, index + 1);

    return {
      start,
      end,
      entries: agenda.entries.filter(({ at }) => at < end && (index === 0 || at >= start)),
    };
  });

  const sections = days.map(({ start, entries }, index) => {
    const name = capitalised(formatDay(start, timeContext(scope)));
    const rows = entries.slice(0, MOST_PER_DAY).map((entry) => entryRow(scope, entry));

    return html`<section class="day" id="day-${index}">
      <h2>${name} ${index < 2 && html`<small>${date(start)}</small>`}</h2>
      ${rows.length === 0 ? html`<p class="free">Nothing ${index === 0 ? "more today" : "planned"}</p>` : list(rows, entries.length)}
    </section>`;
  });

  const empty = emptyState(
    "Nothing in the next 7 days",
    html`<p>Tell the bot “remind me at 6pm to call Dana”, or set up a digest here.</p>
    <a class="button primary" href="/schedules/new">New schedule</a>`,
  );
  const overdue = overdueSection(scope, agenda);

  return {
    title: "The week",
    tab: "/",
    body: html`<div class="heading">
      <h1>The week</h1><p>${date(scope.now)} – ${date(startOfDay(scope.now, zone, DAYS - 1))}</p>
    </div>
    ${
      agenda.entries.length === 0
        ? [overdue, empty]
        : html`<div class="week">${weekChart(scope, days)}<div>${overdue}${sections}</div></div>`
    }`,
  };
}

function list(rows: Html[], total: number): Html {
  return html`<ol class="card timeline">
    ${rows}${total > rows.length && html`<li class="rest">…and ${total - rows.length} more</li>`}
  </ol>`;
}

function row(kind: Kind, time: string, name: string | Html, ...notes: Part[]): Html {
  return html`<li>
    <span class="time">${time}</span>${mark(kind)}
    <div><strong>${name}</strong><small>${dotted(capitalised(kind), ...notes).text}</small></div>
  </li>`;
}

function entryRow(scope: Scope, entry: AgendaEntry): Html {
  const { item, at, snoozed, more } = entry;
  const time = formatTime(at, timeContext(scope));
  const name = oneLine(nameOf(item), 160);

  if ("policy" in item && item.policy !== null) {
    const note = waitingWords(scope, item) ?? pendingWords(item);

    return row("deadline", isWholeDay(at, zoneOf(scope)) ? "All day" : time, taskName(item, 160).text, note);
  }

  return row(
    kindOfEntry(entry),
    time,
    "jobType" in item ? html`<a href="/schedules/${item.id}">${name}</a>` : name,
    snoozed && "snoozed",
    "priority" in item && item.priority === "high" && "important",
    more > 0 && `and ${more < 99 ? more : "many"} more ${more === 1 ? "time" : "times"}`,
  );
}

function overdueSection(scope: Scope, { overdue, overdueTasks }: Agenda): Html | false {
  const rows = [
    ...overdueTasks
      .slice(0, MOST_OVERDUE)
      .map((task) => row("deadline", "Open", taskName(task, 160).text, dueWords(scope, task))),
    ...overdue.slice(0, MOST_OVERDUE).map(({ task, origin }) => {
      const rang = `rang ${formatInstant(origin.scheduledAt, timeContext(scope))}`;

      return row("reminder", "Open", oneLine(task.title, 160), rang);
    }),
  ];

  return (
    rows.length > 0 &&
    html`<section class="day overdue"><h2>Overdue</h2>${list(rows, overdue.length + overdueTasks.length)}</section>`
  );
}
