import { html } from "hono/html";
import { t, translate } from "../../../src/base/text/t.ts";
import { whyUnavailable } from "../../../src/engine/plugins/settings.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import type { Page } from "../layout.ts";

export function typePage(scope: Scope): Page {
  const types = scope.core.jobTypes.map(
    ({ type, title, description, needsModel }) =>
      html`<a class="card choice" href="/schedules/new?type=${encodeURIComponent(type)}">
        <strong>${translate(title)}</strong>
        <small>${translate(description)} ${whyUnavailable(scope, type) && t("It is switched off in /plugins.")} ${needsModel && !scope.core.hasModel && t("It needs a model, and none is set up.")}</small>
      </a>`,
  );

  return {
    title: t("New schedule"),
    tab: "/schedules",
    body: html`<a class="back" href="/schedules">${t("All schedules")}</a>
    <div class="heading"><h1>${t("What should it do?")}</h1></div>
    <div class="cards">${types}</div>`,
  };
}
