import { html } from "hono/html";
import { language, phrase, t, word } from "../../src/base/text/t.ts";
import { pauseLine } from "../../src/engine/cards/timing.ts";
import { type Scope, zoneOf } from "../../src/engine/scope.ts";
import { zoneLabel } from "../../src/time/zones.ts";
import { ASSETS } from "./assets/index.ts";

export type Html = ReturnType<typeof html>;

const TABS = {
  "/": phrase("Week"),
  "/lists": phrase("Lists"),
  "/log": phrase("Log"),
  "/schedules": phrase("Schedules"),
  "/rules": phrase("Rules"),
};

export interface Page {
  title: string;
  tab: keyof typeof TABS;
  body: Html;
}

export function documentOf(title: string, body: Html): Html {
  return html`<!doctype html>
<html lang="${language().tag}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="robots" content="noindex">
<title>${title} · Tickler</title>
<link rel="icon" href="${ASSETS.icon.path}">
<link rel="stylesheet" href="${ASSETS.styles.path}">
</head>
<body>${body}</body>
</html>`;
}

export function framed(scope: Scope, groupTitle: string | null, { title, tab, body }: Page): Html {
  const paused = pauseLine(scope);
  const tabs = Object.entries(TABS).map(
    ([path, label]) =>
      html`<a href="${path}" aria-current="${path === tab ? "page" : "false"}">${word(label)}</a>`,
  );

  return documentOf(
    title,
    html`<a class="skip" href="#main">${t("Skip to the content")}</a>
    <header class="top"><div>
      <span class="brand"><img src="${ASSETS.icon.path}" alt="" width="26" height="26">Tickler</span>
      ${groupTitle && html`<span class="whose" dir="auto">${groupTitle}</span>`}
      <nav aria-label="${t("Pages")}">${tabs}</nav>
      <form method="post" action="/sign-out"><button class="quiet">${t("Sign out")}</button></form>
    </div></header>
    <main id="main">${paused && html`<p class="notice warn">${paused}</p>`}${body}</main>
    <footer>${t("Time zone: {zone}", { zone: zoneLabel(zoneOf(scope)) })}</footer>`,
  );
}

/** Splits a sentence at quotes, colons and arrows, so that users' right-to-left text cannot reorder the rest. */
export function withOwnDirections(sentence: string): Html {
  const parts = sentence.split(/([“”]|(?:: | → |; )(?![^“]*”))/);

  return html`${parts.map((part, index) => (index % 2 === 1 ? part : html`<bdi dir="auto">${part}</bdi>`))}`;
}

export function emptyState(heading: string, advice: Html): Html {
  return html`<section class="card empty"><h2>${heading}</h2>${advice}</section>`;
}
