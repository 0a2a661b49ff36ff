// A month of a repeat as a table. Each outcome has a sign and words of its own, so colour only repeats them.
import { html } from "hono/html";
import { t } from "../../../src/base/text/t.ts";
import { totalsWords } from "../../../src/features/log/cards/summary.ts";
import { type Day, type Entry, OUTCOMES, type Outcome, totalsOf } from "../../../src/features/log/entries.ts";
import { weekdayName, weekdayShort } from "../../../src/language/format.ts";
import type { TimeContext } from "../../../src/time/context.ts";
import { localDate } from "../../../src/time/local.ts";
import { DAY } from "../../../src/time/units.ts";
import type { Html } from "../layout.ts";

const SIGNS: Record<Outcome, string> = { done: "✓", skipped: "–", missed: "✕", open: "○" };
const TONES: Record<Outcome, string> = { done: "good", skipped: "idle", missed: "bad", open: "busy" };
const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7];
const MOST_SIGNS = 4;

export const sign = (outcome: Outcome): Html =>
  html`<b class="${TONES[outcome]}" aria-hidden="true">${SIGNS[outcome]}</b>`;

function toneOf(entries: Entry[]): string {
  const { done, missed, open } = totalsOf(entries);
  if (missed > 0) return done > 0 ? "warn" : TONES.missed;

  return TONES[open > 0 ? "open" : done > 0 ? "done" : "skipped"];
}

function cell(date: string, entries: Entry[], isToday: boolean): Html {
  const [number, today] = [Number(date.slice(-2)), isToday && html`aria-current="date"`];
  if (entries.length === 0) return html`<td ${today}>${number}</td>`;

  const signs =
    entries.length > MOST_SIGNS
      ? `${totalsOf(entries).done}/${entries.length}`
      : entries.map(({ outcome }) => SIGNS[outcome]).join("");

  return html`<td class="${toneOf(entries)}" ${today}><a href="?day=${date}#day">${number}
    <b aria-hidden="true">${signs}</b><span class="unseen">${totalsWords(entries)}</span></a></td>`;
}

/** `month` is such as 2027-03. */
export function calendar(month: string, days: Day[], { now, zone }: TimeContext): Html {
  const byDate = new Map(days.map(({ start, entries }) => [localDate(start, zone), entries]));
  const first = Date.parse(`${month}-01`);
  const monday = first - ((new Date(first).getUTCDay() + 6) % 7) * DAY;

  const weeks = [0, 1, 2, 3, 4, 5]
    .map((week) => WEEKDAYS.map((day) => localDate(monday + (week * 7 + day - 1) * DAY, "UTC")))
    .filter((dates) => dates.some((date) => date.startsWith(month)));
  const cellOf = (date: string): Html =>
    date.startsWith(month)
      ? cell(date, byDate.get(date) ?? [], date === localDate(now, zone))
      : html`<td></td>`;
  const meaning = (outcome: Outcome): string =>
    t("{outcome, select, done {done} skipped {skipped} missed {missed (not confirmed)} other {open}}", {
      outcome,
    });

  return html`<table class="calendar" aria-labelledby="month">
    <thead><tr>${WEEKDAYS.map((day) => html`<th scope="col" abbr="${weekdayName(day)}">${weekdayShort(day)}</th>`)}</tr></thead>
    <tbody>${weeks.map((dates) => html`<tr>${dates.map(cellOf)}</tr>`)}</tbody>
  </table>
  <p class="key" aria-hidden="true">${OUTCOMES.map((outcome) => html`<span>${sign(outcome)} ${meaning(outcome)}</span>`)}</p>`;
}
