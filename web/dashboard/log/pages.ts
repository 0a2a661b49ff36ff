import { html } from "hono/html";
import { t } from "../../../src/base/text/t.ts";
import { capitalised, oneLine } from "../../../src/base/text/words.ts";
import type { Task } from "../../../src/db/tables.ts";
import { slotWords } from "../../../src/engine/cards/breaks.ts";
import { findItem } from "../../../src/engine/changes/items.ts";
import { longMap } from "../../../src/engine/patience.ts";
import { type Scope, timeContext } from "../../../src/engine/scope.ts";
import { canBePutRight, entryWords } from "../../../src/features/log/cards/log.ts";
import { stockLine } from "../../../src/features/log/cards/stock.ts";
import { glance, streakLine, totalsWords } from "../../../src/features/log/cards/summary.ts";
import { type Day, daysOf, entriesOf, loggedItems } from "../../../src/features/log/entries.ts";
import { formatDay, formatTime, monthName } from "../../../src/language/format.ts";
import { instantOf, localDate } from "../../../src/time/local.ts";
import { isWholeDay } from "../../../src/time/whole-day.ts";
import { emptyState, type Html, type Page } from "../layout.ts";
import { textLines } from "../pages/item.ts";
import { pressField } from "../presses.ts";
import type { Typed } from "../typed.ts";
import { calendar, sign } from "./calendar.ts";

const PER_PAGE = 30;
const MOST_TIMES = 48;

export function logsPage(scope: Scope, page: number): Page {
  const items = loggedItems(scope);
  const end = (page + 1) * PER_PAGE;
  const cards = longMap(
    scope,
    items.slice(end - PER_PAGE, end),
    (
      task,
    ) => html`<a class="card choice" href="/log/${task.id}"><strong dir="auto">${oneLine(task.title, 160)}</strong>
      ${textLines(glance(scope, task))}${textLines(stockLine(scope, task))}</a>`,
  );
  const advice = html`<p>${t("Add one such as “every day at 8am take the tablet”, and each time of it shows here.")}</p>`;

  return {
    title: t("Log"),
    tab: "/log",
    body: html`<div class="heading"><h1>${t("Log")}</h1>
      ${end < items.length && html`<a class="button" href="/log?page=${page + 1}">${t("Next ›")}</a>`}</div>
      ${items.length > 0 ? html`<div class="cards">${cards}</div>` : emptyState(t("Nothing repeats yet"), advice)}`,
  };
}

function monthAfter(month: string, count: number): string {
  return localDate(Date.UTC(Number(month.slice(0, 4)), Number(month.slice(5)) - 1 + count), "UTC").slice(
    0,
    7,
  );
}

/** The address names a day, or only a month. What is neither means the newest on record. */
export const dayIn = ({ day = "" }: Typed): string =>
  /^2\d{3}-(0[1-9]|1[0-2])(-\d\d)?$/.test(day) ? day : "";

export function logPage(
  scope: Scope,
  id: number,
  asked: string,
  notice: Html | false,
  typed: Typed = {},
): Page {
  const task = findItem(scope, "task", id);
  const context = timeContext(scope, task);
  const entries = entriesOf(scope, task);
  const month = (asked || localDate(Math.min(entries[0]?.at ?? Infinity, scope.now), context.zone)).slice(
    0,
    7,
  );
  const [from = 0, to = 0] = [month, monthAfter(month, 1)].map((each) =>
    instantOf(`${each}-01T00:00`, context.zone),
  );
  const inMonth = entries.filter(({ at }) => at >= from && at < to);
  const days = daysOf(scope, task, inMonth, 31);
  const day = days.find(({ start }) => localDate(start, context.zone) === asked) ?? days[0];

  const turn = (count: number, label: string, text: string): Html =>
    html`<a class="button" href="?day=${monthAfter(month, count)}" aria-label="${label}">${text}</a>`;
  const title = oneLine(task.title, 160);

  return {
    title,
    tab: "/log",
    body: html`<div class="narrow"><a class="back" href="/log">${t("Log")}</a>${notice}<div class="log">
      <div class="heading"><h1 dir="auto">${title}</h1><p>${streakLine(scope, task, entries)}</p></div>
      <section class="card">
        <div class="months">
          ${entries.some(({ at }) => at < from) && turn(-1, t("The month before"), "‹")}
          <h2 id="month">${t("{month} {year}", { month: monthName(Number(month.slice(5))), year: month.slice(0, 4) })}
            <small>${totalsWords(inMonth) || t("Nothing is on record.")}</small></h2>
          ${to <= Math.max(scope.now, entries[0]?.at ?? 0) && turn(1, t("The month after"), "›")}
        </div>
        ${calendar(month, days, context)}
      </section>
      ${day && times(scope, task, day)}${task.status !== "done" && stockForm(scope, task, typed)}
    </div></div>`,
  };
}

function times(scope: Scope, task: Task, { start, entries }: Day): Html {
  const context = timeContext(scope, task);
  const rows = entries.slice(-MOST_TIMES).map((entry) => {
    const time = slotWords(scope, task, entry.at);
    const button = html`<button name="run" value="${entry.runId}" aria-label="${t("Mark done: {time}", { time })}">${t("Mark done")}</button>`;

    return html`<li>${sign(entry.outcome)}<div>${isWholeDay(entry.at, context.zone) ? t("All day") : formatTime(entry.at, context)}<small dir="auto">${entryWords(scope, task, entry)}</small></div>
      ${canBePutRight(entry) && button}</li>`;
  });

  return html`<form class="card" id="day" method="post" action="/log/${task.id}/done?day=${localDate(start, context.zone)}">
    <h2>${capitalised(formatDay(start, context))}</h2>${pressField()}
    ${entries.length > MOST_TIMES && html`<small>${t("The last {count} of {total}", { count: MOST_TIMES, total: entries.length })}</small>`}
    <ol class="times">${rows}</ol></form>`;
}

function stockForm(scope: Scope, task: Task, typed: Typed): Html {
  const field = (name: string, label: string): Html =>
    html`<div class="field"><label for="${name}">${label}</label>
      <input id="${name}" name="${name}" inputmode="decimal" autocomplete="off" value="${typed[name]}"></div>`;

  return html`<form class="card" method="post" action="/log/${task.id}/stock"><h2>${t("Stock")}</h2>${pressField()}
    <p dir="auto">${stockLine(scope, task) ?? t("Each Done takes a dose off, and I warn you a week before they run out.")}</p>
    <div class="counts">${field("left", t("Left now"))}${field("added", t("Refill"))}${field("perDose", t("Per dose"))}</div>
    <div class="actions"><button class="primary">${t("Save")}</button>
      ${task.stock && html`<button class="danger" name="stops" value="true">${t("Stop counting")}</button>`}</div></form>`;
}
