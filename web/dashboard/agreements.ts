import { Hono } from "hono";
import { html } from "hono/html";
import { t } from "../../src/base/text/t.ts";
import type { Agreement } from "../../src/db/tables.ts";
import type { Scope } from "../../src/engine/scope.ts";
import { agreementName, askedOfOthers, statusWords } from "../../src/features/agreements/cards/agreements.ts";
import { answerRequest, listAgreements } from "../../src/features/agreements/consent.ts";
import { emptyState, type Html, type Page } from "./layout.ts";
import { pressField } from "./presses.ts";
import type { WithSession } from "./session.ts";
import { typedIn } from "./typed.ts";
import { ID, idOf, type Visits } from "./visits.ts";

function card(agreement: Agreement): Html {
  const { id, status } = agreement;

  return html`<article class="card item" id="item-${id}">
    <header><h2 dir="auto">${agreementName(agreement)}</h2></header>
    <p>${statusWords(status)}</p>
    <form class="actions" method="post" action="/agreements/${id}">${pressField()}
      ${status !== "agreed" && html`<button name="agrees" value="true">${t("Agree")}</button>`}
      ${status !== "declined" && html`<button class="danger" name="agrees" value="false">${t("Decline")}</button>`}
    </form>
  </article>`;
}

function agreementsPage(scope: Scope): Page {
  const title = t("Agreements");
  const own = listAgreements(scope, {});
  const asked = askedOfOthers(scope).map((line) => html`<p dir="auto">${line}</p>`);
  const advice = t("When someone asks to send you reminders or alerts, you can answer here or in the chat.");

  return {
    title,
    tab: "/",
    body: html`<h1>${title}</h1>
      ${own.length > 0 ? own.map(card) : emptyState(t("Nobody has asked you"), html`<p>${advice}</p>`)}
      ${asked.length > 0 && html`<section class="card"><h2>${t("What you have asked of others")}</h2>${asked}</section>`}`,
  };
}

/** Most people have none, so the page gets no tab. */
export function agreementsLink(scope: Scope): Html | false {
  const hasAny = listAgreements(scope, {}).length + askedOfOthers(scope).length > 0;

  return hasAny && html`<p><a href="/agreements">${t("Agreements")}</a></p>`;
}

export function agreementRoutes({ show, press }: Visits): Hono<WithSession> {
  return new Hono<WithSession>()
    .get("/agreements", (visit) => show(visit, agreementsPage))
    .post(`/agreements/${ID}`, async (visit) => {
      const typed = await typedIn(visit);

      await press(visit, typed, (scope) => {
        answerRequest(scope, { id: idOf(visit) ?? 0, agrees: typed.agrees === "true" });
        return "/agreements";
      });
      return visit.redirect("/agreements", 303);
    });
}
