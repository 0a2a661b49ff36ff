import { html } from "hono/html";
import { z } from "zod";
import { eachInSteps, type Steps } from "../../../src/base/steps.ts";
import { t } from "../../../src/base/text/t.ts";
import { capitalised } from "../../../src/base/text/words.ts";
import { longRead } from "../../../src/engine/patience.ts";
import { type Scope, timeContext, zoneOf } from "../../../src/engine/scope.ts";
import { findingAgenda, importantPart } from "../../../src/features/briefing/agenda.ts";
import { placeInAgenda } from "../../../src/features/calendars/cards/events.ts";
import { eventsIn } from "../../../src/features/calendars/events.ts";
import { formatDay, formatWallDate } from "../../../src/language/format.ts";
import { startOfDay } from "../../../src/time/local.ts";
import { toWall } from "../../../src/time/wall.ts";
import { agreementsLink } from "../agreements.ts";
import { ASSETS } from "../assets/index.ts";
import { calendarsLink } from "../calendars.ts";
import { emptyState, type Html, type Page } from "../layout.ts";
import type { Typed } from "../typed.ts";
import { type Day, weekChart } from "./chart.ts";
import { allTick, selectionBar } from "./controls.ts";
import { quickAdd } from "./quick-add.ts";
import { drawRow, entryRow, eventRow, overdueRow, type Row } from "./rows.ts";
import { PAGE_SIZE } from "./slots.ts";

const DAYS = 7;
const MOST_EVENTS_A_DAY = 100;
const LISTS = ["overdue", ...Array.from({ length: DAYS }, (_, index) => `day-${index}`)];

/** It holds the page of each list, by the id of its section. */
type Query = Record<string, string>;

const pageSchema = z.coerce.number().int().min(0).catch(0);

/** The list that a press was made in and its page, as a query. */
export function placeIn(query: Query): string {
  const id = LISTS.find((each) => each in query);

  return id ? `${id}=${pageSchema.parse(query[id])}` : "";
}

/** `banner` stands above the list that the query names, and `typed` goes back into the quick-add line. */
export function weekPage(scope: Scope, query: Query, banner: Html | false, typed?: Typed): Page {
  return longRead(scope, "week", drawWeek(scope, query, banner, typed));
}

function* drawWeek(scope: Scope, query: Query, banner: Html | false, typed?: Typed): Steps<Page> {
  const { entries, overdue, overdueTasks } = yield* findingAgenda(scope, DAYS);
  const zone = zoneOf(scope);
  const date = (at: number): string => formatWallDate(toWall(at, zone), timeContext(scope));
  const bannerList = entries.length > 0 ? LISTS.find((id) => id in query) : undefined;

  const dayAt = (index: number): Day => {
    const start = startOfDay(scope.now, zone, index);
    const end = startOfDay(scope.now, zone, index + 1);

    return {
      start,
      entries: entries.filter(({ at }) => at < end && (index === 0 || at >= start)),
      events: eventsIn(scope, { from: Math.max(start, scope.now), to: end }, MOST_EVENTS_A_DAY),
    };
  };
  const days = yield* eachInSteps(Array(DAYS).keys(), dayAt, 1);
  const isEmpty = entries.length === 0 && days.every(({ events }) => events.length === 0);

  const sections: Html[] = [];
  for (const [index, { start, entries: own, events }] of days.entries()) {
    const id = `day-${index}`;
    const name = capitalised(formatDay(start, timeContext(scope)));
    const entries = [
      ...events.map((event) => ({ item: event, event, at: placeInAgenda(scope, event, start) })),
      ...own,
    ].sort((one, other) => one.at - other.at);
    const { tick, rows } = yield* list(id, name, entries, query, (entry) =>
      "event" in entry ? eventRow(scope, entry.event, entry.at) : entryRow(scope, entry),
    );

    sections.push(html`${bannerList === id && banner}<section class="day" id="${id}">
      <header><h2>${name} ${index < 2 && html`<small>${date(start)}</small>`}</h2>${tick}</header>
      ${entries.length === 0 ? html`<p class="free">${t(index === 0 ? "Nothing more today" : "Nothing planned")}</p>` : rows}
    </section>`);
  }

  const open = [
    ...overdueTasks.map((item) => ({ item })),
    ...overdue.map(({ task, origin }) => ({ item: task, origin })),
  ];
  const late = yield* list("overdue", t("Overdue"), open, query, (entry) => overdueRow(scope, entry));
  const overdueSection = html`${bannerList === "overdue" && banner}${
    open.length > 0 &&
    html`<section class="day overdue" id="overdue"><header><h2>${t("Overdue")}</h2>${late.tick}</header>${late.rows}</section>`
  }`;

  const empty = emptyState(
    t("Nothing in the next 7 days"),
    html`<p>${t("Type “remind me at 6pm to call Dana” above, or set up a digest.")}</p>
    <a class="button" href="/schedules/new">${t("New schedule")}</a>`,
  );

  return {
    title: t("The week"),
    tab: "/",
    body: html`<div class="heading">
      <h1>${t("The week")}</h1><p>${date(scope.now)} – ${date(startOfDay(scope.now, zone, DAYS - 1))}</p>
    </div>
    ${quickAdd(scope, typed)}${!bannerList && banner}
    ${
      isEmpty
        ? [overdueSection, empty]
        : html`<div class="week">${yield* weekChart(scope, days)}<div>${overdueSection}${sections}</div></div>`
    }
    ${calendarsLink()}${agreementsLink(scope)}${selectionBar()}<script src="${ASSETS.week.path}"></script>`,
  };
}

/** One page of a list, with links to the pages around. The first page has what is of high priority. */
function* list<Entry extends { item: object }>(
  id: string,
  name: string,
  all: Entry[],
  query: Query,
  rowOf: (entry: Entry) => Row,
): Steps<{ tick: Html | false; rows: Html }> {
  const last = Math.max(0, Math.ceil(all.length / PAGE_SIZE) - 1);
  const page = Math.min(pageSchema.parse(query[id]), last);
  const rows = yield* eachInSteps(importantPart(all, PAGE_SIZE, page * PAGE_SIZE), rowOf);
  const drawn = yield* eachInSteps(rows, (row) => drawRow(row, `${id}=${page}`));
  const link = (to: number, text: string): Html =>
    html`<li class="rest"><a href="/?${id}=${to}#${id}">${text}</a></li>`;

  return {
    tick: allTick(
      id,
      name,
      rows.flatMap(({ slot }) => slot ?? []),
    ),
    rows: html`<ol class="card timeline">
      ${page > 0 && link(page - 1, t("‹ Previous"))}
      ${drawn}
      ${page < last && link(page + 1, t("…and {count} more", { count: all.length - (page + 1) * PAGE_SIZE }))}
    </ol>`,
  };
}
