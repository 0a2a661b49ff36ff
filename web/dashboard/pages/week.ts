import { html } from "hono/html";
import { z } from "zod";
import { t } from "../../../src/base/text/t.ts";
import { capitalised, oneLine } from "../../../src/base/text/words.ts";
import type { Run, Task } from "../../../src/db/tables.ts";
import { rangAt } from "../../../src/engine/runs/occurrence.ts";
import { type Scope, timeContext, zoneOf } from "../../../src/engine/scope.ts";
import { kindOf, nameOf } from "../../../src/engine/timers/timed.ts";
import {
  type Agenda,
  type AgendaEntry,
  getAgenda,
  importantPart,
  isImportant,
} from "../../../src/features/briefing/agenda.ts";
import { moreTimes, progressWords } from "../../../src/features/briefing/cards/agenda.ts";
import { missedWords } from "../../../src/features/reminders/cards/rings.ts";
import { dueWords, taskName } from "../../../src/features/tasks/cards/task-lines.ts";
import { formatDay, formatInstant, formatTime, formatWallDate } from "../../../src/language/format.ts";
import { startOfDay } from "../../../src/time/local.ts";
import { toWall } from "../../../src/time/wall.ts";
import { isWholeDay } from "../../../src/time/whole-day.ts";
import { emptyState, type Html, type Page } from "../layout.ts";
import { type Day, type Kind, mark, weekChart } from "./week-chart.ts";

const DAYS = 7;
const PAGE_SIZE = 100;

/** The page of each list, by the id of its section. */
type Query = Record<string, string>;

const pageSchema = z.coerce.number().int().min(0).catch(0);

export function weekPage(scope: Scope, query: Query): Page {
  const agenda = getAgenda(scope, { days: DAYS });
  const zone = zoneOf(scope);
  const date = (at: number): string => formatWallDate(toWall(at, zone), timeContext(scope));

  const days = Array.from({ length: DAYS }, (_, index): Day => {
    const start = startOfDay(scope.now, zone, index);
    const end = startOfDay(scope.now, zone, index + 1);

    return {
      start,
      entries: agenda.entries.filter(({ at }) => at < end && (index === 0 || at >= start)),
    };
  });

  const sections = days.map(({ start, entries }, index) => {
    const name = capitalised(formatDay(start, timeContext(scope)));

    return html`<section class="day" id="day-${index}">
      <h2>${name} ${index < 2 && html`<small>${date(start)}</small>`}</h2>
      ${entries.length === 0 ? html`<p class="free">${t(index === 0 ? "Nothing more today" : "Nothing planned")}</p>` : list(`day-${index}`, entries, query, (entry) => entryRow(scope, entry))}
    </section>`;
  });

  const empty = emptyState(
    t("Nothing in the next 7 days"),
    html`<p>${t("Tell the bot “remind me at 6pm to call Dana”, or set up a digest here.")}</p>
    <a class="button primary" href="/schedules/new">${t("New schedule")}</a>`,
  );
  const overdue = overdueSection(scope, agenda, query);

  return {
    title: t("The week"),
    tab: "/",
    body: html`<div class="heading">
      <h1>${t("The week")}</h1><p>${date(scope.now)} – ${date(startOfDay(scope.now, zone, DAYS - 1))}</p>
    </div>
    ${
      agenda.entries.length === 0
        ? [overdue, empty]
        : html`<div class="week">${weekChart(scope, days)}<div>${overdue}${sections}</div></div>`
    }`,
  };
}

/** One page of a list, with links to the pages around. The first page has what is of high priority. */
function list<Entry extends { item: object }>(
  id: string,
  all: Entry[],
  query: Query,
  draw: (entry: Entry) => Html,
): Html {
  const last = Math.ceil(all.length / PAGE_SIZE) - 1;
  const page = Math.min(pageSchema.parse(query[id]), last);
  const link = (to: number, text: string): Html =>
    html`<li class="rest"><a href="/?${id}=${to}#${id}">${text}</a></li>`;

  return html`<ol class="card timeline">
    ${page > 0 && link(page - 1, t("‹ Previous"))}
    ${importantPart(all, PAGE_SIZE, page * PAGE_SIZE).map(draw)}
    ${page < last && link(page + 1, t("…and {count} more", { count: all.length - (page + 1) * PAGE_SIZE }))}
  </ol>`;
}

function row(
  kind: Kind,
  time: string,
  name: string | Html,
  ...notes: (string | false | null | undefined)[]
): Html {
  const spans = notes
    .filter(Boolean)
    .map((note, index) => html`${index > 0 && " · "}<span dir="auto">${note}</span>`);

  return html`<li>
    <span class="time">${time}</span>${mark(kind)}
    <div><strong dir="auto">${name}</strong><small>${spans}</small></div>
  </li>`;
}

function entryRow(scope: Scope, entry: AgendaEntry): Html {
  const { item, at, delayedBy } = entry;
  const time = formatTime(at, timeContext(scope));
  const name = oneLine(nameOf(item), 160);
  const more = moreTimes(entry);

  if (!("title" in item)) {
    const kind = kindOf(item);
    const link = html`<a href="/${kind}s/${item.id}">${name}</a>`;

    return row("schedule", time, link, t(kind === "rule" ? "Rule" : "Schedule"), more);
  }

  if (item.kind === "task") {
    const shown = isWholeDay(at, zoneOf(scope)) ? t("All day") : time;
    const progress = progressWords(scope, item, at);

    return row("deadline", shown, taskName(item, 160).text, t("Deadline"), progress, more);
  }

  const delay = delayedBy && { snooze: t("snoozed"), pause: t("held by the pause") }[delayedBy];
  return row("reminder", time, name, t("Reminder"), delay, isImportant(item) && t("important"), more);
}

function overdueSection(scope: Scope, { overdue, overdueTasks }: Agenda, query: Query): Html | false {
  const all: { item: Task; origin?: Run }[] = [
    ...overdueTasks.map((item) => ({ item })),
    ...overdue.map(({ task, origin }) => ({ item: task, origin })),
  ];

  const draw = ({ item, origin }: (typeof all)[number]): Html =>
    origin
      ? row(
          "reminder",
          t("Open"),
          oneLine(item.title, 160),
          t("Reminder"),
          t("rang {time}", { time: formatInstant(rangAt(origin), timeContext(scope)) }),
          isImportant(item) && t("important"),
          missedWords(scope, { task: item, origin }),
        )
      : row("deadline", t("Open"), taskName(item, 160).text, t("Deadline"), dueWords(scope, item));

  return (
    all.length > 0 &&
    html`<section class="day overdue" id="overdue"><h2>${t("Overdue")}</h2>${list("overdue", all, query, draw)}</section>`
  );
}
