import type { Context } from "hono";
import { html } from "hono/html";
import { t } from "../../../src/base/text/t.ts";
import type { Html } from "../layout.ts";
import { typedIn } from "../typed.ts";
import { isTypedByHand } from "./values.ts";

/** A schedule form that could not be taken, handed back so that it can be read and sent again. */
export async function unsavedForm(context: Context): Promise<Html | false> {
  const { pathname, search } = new URL(context.req.url);
  if (context.req.method !== "POST" || !/^\/schedules\/(new|\d+\/edit)$/.test(pathname)) return false;

  const fields = Object.entries(await typedIn(context));
  const shown = fields.filter(([name, text]) => text !== "" && isTypedByHand(name));

  return html`<p>${t("What you typed is not saved yet, and is kept on this page.")}</p>
  <form method="post" action="${pathname}${search}">
    <ol class="typed">${shown.map(([, text]) => html`<li dir="auto">${text}</li>`)}</ol>
    ${fields.map(([name, text]) => html`<input type="hidden" name="${name}" value="${text}">`)}
    <button class="primary">${t("Save again")}</button>
  </form>`;
}
