import { html } from "hono/html";
import type { Rule, Schedule } from "../../../src/db/tables.ts";
import { type Part, rich } from "../../../src/text/rich.ts";
import type { Html } from "../layout.ts";

/** What the last press did. It is shown in the card of its item, if that is on the page. */
export interface Notice {
  itemId: number | null;
  body: Html;
}

export interface View {
  /** The item that has the page to itself. */
  id?: number | undefined;
  notice?: Notice | undefined;
}

export function looseNotice({ notice }: View, shown: { id: number }[]): Html | false {
  return notice !== undefined && !shown.some(({ id }) => id === notice.itemId) && notice.body;
}

/** The chat's wording of something, a line at a time. A line wraps between its dotted pieces. */
export function textLines(part: Part): Html[] {
  return rich(part)
    .text.split("\n")
    .filter(Boolean)
    .map((line) => html`<p>${line.split(/(?<= ·) /).map((piece) => html`<span>${piece}</span> `)}</p>`);
}

/** A form that comes back to where it was sent from. */
export function actionForm(view: View, path: string, id: number, button: Html): Html {
  const back = view.id === undefined ? `?from=list#item-${id}` : "";

  return html`<form method="post" action="${path}${back}">${button}</form>`;
}

export function itemCard(view: View, base: string, item: Schedule | Rule, body: Html): Html {
  const { id, name, enabled } = item;
  const toggle = html`<button class="switch" role="switch" aria-checked="${String(enabled)}" aria-label="Enable ${name}"
    name="enabled" value="${String(!enabled)}">${enabled ? "On" : "Off"}</button>`;

  return html`<article class="card item ${enabled ? "" : "off"}" id="item-${id}">
    ${view.notice?.itemId === id && view.notice.body}
    <header>
      ${view.id === undefined ? html`<h2><a href="${base}/${id}">${name}</a></h2>` : html`<h1>${name}</h1>`}
      ${actionForm(view, `${base}/${id}/enable`, id, toggle)}
    </header>
    ${body}
  </article>`;
}
