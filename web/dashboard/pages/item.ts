import { html } from "hono/html";
import { type Part, rich } from "../../../src/base/text/rich.ts";
import { t } from "../../../src/base/text/t.ts";
import type { Rule, Schedule } from "../../../src/db/tables.ts";
import { type Scope, zoneOf } from "../../../src/engine/scope.ts";
import { kindOf, nameOf } from "../../../src/engine/timers/timed.ts";
import { timerDue } from "../../../src/engine/timers/timers.ts";
import { nextOccurrence } from "../../../src/time/occurrences.ts";
import { type Html, withOwnDirections } from "../layout.ts";
import { pressField } from "../presses.ts";
import { runStrip } from "./runs.ts";

/** What the last press did. It is shown in the card of its item, if that is on the page. */
export interface Notice {
  itemId: number | null;
  body: Html;
  /** The Refresh header, while the outcome is still to come. */
  refresh?: string | undefined;
}

export interface View {
  /** The item that has the page to itself. */
  id?: number | undefined;
  notice?: Notice | undefined;
}

/** The notice, if its item is not among those on the page. */
export function looseNotice({ notice }: View, shown: { id: number }[]): Html | false {
  return notice !== undefined && !shown.some(({ id }) => id === notice.itemId) && notice.body;
}

/** The chat's wording of something, a line at a time. A line wraps between its dotted pieces. */
export function textLines(part: Part): Html[] {
  const piece = (text: string): Html => html`<span>${withOwnDirections(text)}</span> `;

  return rich(part)
    .text.split("\n")
    .filter(Boolean)
    .map((line) => html`<p>${line.split(/(?<= ·) /).map(piece)}</p>`);
}

/** A form that comes back to where it was sent from. */
export function actionForm(view: View, path: string, id: number, button: Html): Html {
  const back = view.id === undefined ? `?from=list#item-${id}` : "";

  return html`<form method="post" action="${path}${back}">${pressField()}${button}</form>`;
}

/** Its last time has passed, so switching it on would do nothing. */
function isFinished(scope: Scope, item: Schedule | Rule): boolean {
  return (
    item.timing.kind !== "none" &&
    timerDue(scope, kindOf(item), item.id) === null &&
    nextOccurrence(item.timing, zoneOf(scope, item), scope.now) === null
  );
}

export function itemCard(scope: Scope, view: View, item: Schedule | Rule, facts: Html, buttons: Html): Html {
  const { id, enabled } = item;
  const name = nameOf(item);
  const path = `/${kindOf(item)}s/${id}`;
  const isAlone = view.id !== undefined;
  const strip = runStrip(scope, item, isAlone);
  const actions = html`<div class="actions">${buttons}</div>`;
  const finished = isFinished(scope, item);
  const toggle = html`<button class="switch" role="switch" aria-checked="${String(enabled)}" aria-label="${t("Enable {name}", { name })}"
    name="enabled" value="${String(!enabled)}">${enabled ? t("On") : t("Off")}</button>`;

  return html`<article class="card item ${enabled && !finished ? "" : "off"}" id="item-${id}">
    ${view.notice?.itemId === id && view.notice.body}
    <header>
      ${isAlone ? html`<h1 dir="auto">${name}</h1>` : html`<h2 dir="auto"><a href="${path}">${name}</a></h2>`}
      ${finished ? html`<span class="finished">${t("Finished")}</span>` : actionForm(view, `${path}/enable`, id, toggle)}
    </header>
    ${facts}${isAlone ? [actions, strip] : [strip, actions]}
  </article>`;
}
