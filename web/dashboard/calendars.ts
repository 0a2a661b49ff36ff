import { Hono } from "hono";
import { html } from "hono/html";
import { asRefusal, UserError } from "../../src/base/errors.ts";
import { LIMITS } from "../../src/base/limits.ts";
import { t, word } from "../../src/base/text/t.ts";
import { capitalised } from "../../src/base/text/words.ts";
import { whatChanged } from "../../src/chat/overview/activity-words.ts";
import type { Calendar } from "../../src/db/tables.ts";
import { calendars, changes } from "../../src/db/tables.ts";
import { undoChange } from "../../src/engine/changes/undo.ts";
import { parseInput } from "../../src/engine/operation.ts";
import type { Scope } from "../../src/engine/scope.ts";
import {
  calendarHealth,
  RING_CHOICES,
  ringChoiceWords,
  whereToFindAddress,
} from "../../src/features/calendars/cards/calendars.ts";
import { calendarName } from "../../src/features/calendars/events.ts";
import {
  changeCalendar,
  followCalendar,
  listCalendars,
  unfollowCalendar,
} from "../../src/features/calendars/operations.ts";
import type { Html, Page } from "./layout.ts";
import { emptyState } from "./layout.ts";
import { FRESH_FOR } from "./pages/notices.ts";
import { pressField } from "./presses.ts";
import type { WithSession } from "./session.ts";
import type { Typed } from "./typed.ts";
import { typedIn } from "./typed.ts";
import type { Visits } from "./visits.ts";
import { ID, idOf } from "./visits.ts";

interface View {
  /** What the last press changed. */
  changeId?: number;
  /** Why it was refused. What was typed is not shown again, as it may be an address. */
  problem?: string;
}

const form = (action: string, body: Html, style = ""): Html =>
  html`<form class="${style}" method="post" action="/calendars${action}">${pressField()}${body}</form>`;

function notice(scope: Scope, { changeId = 0, problem }: View): Html | false {
  if (problem) return html`<div class="notice bad" role="alert"><p dir="auto">${problem}</p></div>`;

  const change = scope.rows(changes).get(changeId);
  const calendar = change?.kind === "calendar" && scope.rows(calendars).get(change.itemId);
  if (!calendar || scope.now - (change.undoneAt ?? change.createdAt) >= FRESH_FOR) return false;

  const isUndone = change.undoneAt !== null;
  const words = isUndone ? t("Undone. It is as it was.") : capitalised(whatChanged(scope, change));
  const undo = form(
    `/${calendar.id}/undo`,
    html`<button name="change" value="${change.id}">${t("Undo")}</button>`,
  );

  return html`<div class="notice good" role="status"><p><bdi>${calendarName(calendar)}</bdi> · <bdi>${words}</bdi></p>${!isUndone && undo}</div>`;
}

function card(scope: Scope, calendar: Calendar): Html {
  const { id, tellsChanges } = calendar;
  const rings = calendar.isSilent ? "off" : (calendar.minutesBefore ?? "own");
  const options = [...new Set([...RING_CHOICES, rings] as const)].map(
    (each) => html`<option value="${each}" ${each === rings && "selected"}>${ringChoiceWords(each)}</option>`,
  );

  const fields = html`<div class="field"><label for="name-${id}">${t("Name")}</label>
      <input id="name-${id}" name="name" dir="auto" required maxlength="${LIMITS.nameLength}" value="${calendarName(calendar)}"></div>
    <div class="field"><label for="rings-${id}">${t("Rings")}</label><select id="rings-${id}" name="rings">${options}</select></div>
    <div class="field"><label><input type="checkbox" name="tellsChanges" value="true" ${tellsChanges && "checked"}> ${t("Mention changes")}</label></div>
    <div class="actions"><button class="primary">${t("Save")}</button>
      <button class="danger" formaction="/calendars/${id}/delete" formnovalidate>${t("Unfollow")}</button></div>`;

  return html`<article class="card item" id="item-${id}">
    <header><h2 dir="auto">${calendarName(calendar)}</h2></header>
    <p class="facts" dir="auto">${calendar.site} · ${calendarHealth(scope, calendar)}</p>
    ${form(`/${id}`, fields)}
  </article>`;
}

function calendarsPage(scope: Scope, view: View): Page {
  const title = t("Calendars");
  const all = listCalendars(scope, {});
  const advice = whereToFindAddress()
    .text.split("\n")
    .slice(1)
    .map((line) => html`<p>${line}</p>`);
  const follow = html`<div class="field"><label for="url">${t("A calendar's private address")}</label>
    <input id="url" name="url" autocomplete="off" required maxlength="${LIMITS.addressLength}"></div><button class="primary">${t("Follow")}</button>`;

  return {
    title,
    tab: "/",
    body: html`<div class="heading"><h1>${title}</h1></div>
      ${notice(scope, view)}
      ${all.length > 0 ? html`<div class="cards">${all.map((calendar) => card(scope, calendar))}</div>` : emptyState(t("You follow no calendar yet."), html`${advice}`)}
      ${form("", follow, "in-line")}`,
  };
}

export const calendarsLink = (): Html => html`<p><a href="/calendars">${t("Calendars")}</a></p>`;

const PRESSES: Record<string, (scope: Scope, id: number, typed: Typed) => { changeId: number | null }> = {
  "": (scope, _id, { url = "" }) => followCalendar(scope, { url }),
  [`/${ID}`]: (scope, id, { name, rings = "", tellsChanges }) =>
    changeCalendar(
      scope,
      parseInput(changeCalendar.input, {
        id,
        name,
        rings: /^\d+$/.test(rings) ? Number(rings) : rings,
        tellsChanges: tellsChanges === "true",
      }),
    ),
  [`/${ID}/delete`]: (scope, id) => unfollowCalendar(scope, { id }),
  [`/${ID}/undo`]: (scope, _id, { change }) => ({
    ...undoChange(scope, { id: Number(change) }),
    changeId: Number(change),
  }),
};

export function calendarRoutes({ show, press }: Visits): Hono<WithSession> {
  const app = new Hono<WithSession>();

  app.get("/calendars", (visit) =>
    show(visit, (scope) =>
      calendarsPage(scope, { changeId: Math.trunc(Number(visit.req.query("change"))) || 0 }),
    ),
  );

  for (const [path, act] of Object.entries(PRESSES)) {
    app.post(`/calendars${path}`, async (visit) => {
      const typed = await typedIn(visit);
      const address = await press(
        visit,
        typed,
        (scope) => `/calendars?change=${act(scope, idOf(visit) ?? 0, typed).changeId ?? 0}`,
      ).catch(asRefusal);
      if (!(address instanceof UserError)) return visit.redirect(address ?? "/calendars", 303);

      return show(
        visit,
        (scope) => calendarsPage(scope, { problem: word(address.wording) }),
        address.kind === "missing" ? 404 : 409,
      );
    });
  }

  return app;
}
