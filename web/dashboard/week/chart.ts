import { html } from "hono/html";
import { eachInSteps, type Steps } from "../../../src/base/steps.ts";
import { t } from "../../../src/base/text/t.ts";
import type { EventRow } from "../../../src/db/tables.ts";
import { type Scope, timeContext, zoneOf } from "../../../src/engine/scope.ts";
import type { AgendaEntry } from "../../../src/features/briefing/agenda.ts";
import { formatDay, formatWallTime } from "../../../src/language/format.ts";
import { weekdayShort } from "../../../src/language/index.ts";
import { startOfDay } from "../../../src/time/local.ts";
import { DAY, HOUR } from "../../../src/time/units.ts";
import { sinceMidnight, toWall } from "../../../src/time/wall.ts";
import type { Html } from "../layout.ts";
import { PAGE_SIZE } from "./slots.ts";

export interface Day {
  start: number;
  entries: AgendaEntry[];
  events: EventRow[];
}

/** Each kind has a shape as well as a colour. */
const SHAPES = {
  reminder: "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",
  deadline: "M0-7 7 0 0 7-7 0z",
  schedule: "M-5-5h10v10h-10z",
  event: "M-7-3h14v6h-14z",
};
const RULED_HOURS = [6, 12, 18];

export type Kind = keyof typeof SHAPES;

function kindOfEntry({ item }: AgendaEntry): Kind {
  if (!("title" in item)) return "schedule";

  return item.kind === "reminder" ? "reminder" : "deadline";
}

export function mark(kind: Kind): Html {
  return html`<svg class="mark ${kind}" viewBox="-8 -8 16 16" aria-hidden="true"><path d="${SHAPES[kind]}"/></svg>`;
}

// Midnight is a little way in, so that its mark stays on the track.
const across = (sinceStart: number): string => `${(3 + (94 * sinceStart) / DAY).toFixed(1)}%`;

/** Seven tracks of 24 hours. It is SVG because the Content-Security-Policy forbids style attributes. */
export function* weekChart(scope: Scope, days: Day[]): Steps<Html> {
  const context = timeContext(scope);
  const hours = RULED_HOURS.map(
    (hour) => html`<text x="${across(hour * HOUR)}" y="12">${formatWallTime(hour * HOUR, context)}</text>`,
  );

  const tracks: Html[] = [];
  for (const day of days) tracks.push(yield* track(scope, day));

  const rows = days.map((day, index) => {
    const date = new Date(toWall(day.start, context.zone));
    const label = t("{day}: {count, plural, one {# item} other {{count} items}}", {
      day: formatDay(day.start, context),
      count: day.entries.length + day.events.length,
    });

    return html`<a href="#day-${index}" aria-label="${label}">
      <span>${weekdayShort(date.getUTCDay())} <b>${date.getUTCDate()}</b></span>${tracks[index]}
    </a>`;
  });

  return html`<nav class="card chart" aria-label="${t("Days")}">
    <div class="hours" aria-hidden="true"><svg>${hours}</svg></div>
    ${rows}
    <p class="legend">
      <span>${mark("reminder")}${t("Reminder")}</span><span>${mark("deadline")}${t("Deadline")}</span><span>${mark("schedule")}${t("Schedule or rule")}</span>${days.some(({ events }) => events.length > 0) && html`<span>${mark("event")}${t("Event")}</span>`}
    </p>
  </nav>`;
}

function* track(scope: Scope, { start, entries, events }: Day): Steps<Html> {
  const place = (at: number): string => across(sinceMidnight(toWall(Math.max(at, start), zoneOf(scope))));
  const rule = (x: string, name: string): Html => html`<line class="${name}" x1="${x}" x2="${x}" y2="100%"/>`;

  // Working out further times is slow, and more dots than these would not show.
  const dots = new Map<string, Html>();
  for (const entry of entries.slice(0, PAGE_SIZE)) {
    const kind = kindOfEntry(entry);

    for (const x of entry.later.map(place))
      if (!dots.has(kind + x)) dots.set(kind + x, html`<circle class="${kind}" cx="${x}" cy="50%" r="1.5"/>`);
    yield;
  }

  // Kinds that fall on the same minute would hide each other, so each has its own height.
  const kindsAt = new Map<number, Set<Kind>>();
  for (const entry of entries)
    kindsAt.set(entry.at, (kindsAt.get(entry.at) ?? new Set<Kind>()).add(kindOfEntry(entry)));

  const marks = yield* eachInSteps(kindsAt, ([at, kinds]) =>
    [...kinds].map((kind) => {
      const y =
        kinds.size > 1 ? { reminder: "28%", deadline: "50%", event: "50%", schedule: "72%" }[kind] : "50%";

      return html`<svg class="${kind}" x="${place(at)}" y="${y}"><path d="${SHAPES[kind]}"/></svg>`;
    }),
  );

  const last = startOfDay(start, zoneOf(scope), 1) - 1;
  const bars = events
    .filter(({ isWholeDay }) => !isWholeDay)
    .map(
      ({ startsAt, endsAt }) =>
        html`<line class="event" x1="${place(startsAt)}" x2="${place(Math.min(endsAt, last))}" y1="50%" y2="50%"/>`,
    );

  return html`<svg class="track" aria-hidden="true">
    ${RULED_HOURS.map((hour) => rule(across(hour * HOUR), "hour"))}
    ${scope.now >= start && html`<rect class="past" width="${place(scope.now)}" height="100%" rx="6"/>${rule(place(scope.now), "now")}`}
    ${bars}${[...dots.values()]}${marks}
  </svg>`;
}
