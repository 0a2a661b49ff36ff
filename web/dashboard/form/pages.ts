import { html } from "hono/html";
import { phrase, t, translate, word } from "../../../src/base/text/t.ts";
import { settingsOf, whyUnavailable } from "../../../src/engine/plugins/settings.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { zoneLabel } from "../../../src/time/zones.ts";
import type { Html, Page } from "../layout.ts";
import { pressField } from "../presses.ts";
import type { Typed } from "../typed.ts";
import { drawField, type Field, settingField } from "./fields.ts";
import { type Problems, type Subject, settingsFields } from "./values.ts";

const TIMES = [
  phrase("every day at 8am"),
  phrase("every weekday at 8am"),
  phrase("every Monday at 9am"),
  phrase("every 6 hours"),
  phrase("every hour"),
];

export function typePage(scope: Scope): Page {
  const types = scope.core.jobTypes.map(
    ({ type, title, description }) =>
      html`<a class="card choice" href="/schedules/new?type=${encodeURIComponent(type)}">
        <strong>${translate(title)}</strong>
        <small>${translate(description)} ${whyUnavailable(scope, type) && t("It is switched off in /plugins.")}</small>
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

export function formPage(scope: Scope, subject: Subject, typed: Typed, problems: Problems): Page {
  const { jobType, stored, wasDeleted } = subject;
  const { timezone } = scope.workspace;
  const defaults = settingsOf(scope, jobType.type).config;
  const settings = (advanced: boolean): Field[] =>
    settingsFields(scope, jobType)
      .filter((field) => Boolean(field.advanced && !field.required) === advanced)
      .map((field) => settingField(field, defaults[field.key] ?? field.default));

  const zone: Field = {
    name: "zone",
    title: t("Time zone"),
    placeholder: timezone ? t("Follow the chat ({zone})", { zone: zoneLabel(timezone) }) : undefined,
    hint: t("Type a city to tie it to that place."),
    required: !timezone,
  };
  const main: Field[] = [
    { name: "name", title: t("Name"), placeholder: translate(jobType.title) },
    {
      name: "when",
      title: t("When"),
      hint: t("Such as “every weekday at 8am”, or a cron line: 30 7 * * 1-5."),
      suggestions: TIMES.map(word),
      required: true,
    },
    zone,
    ...settings(false),
  ];
  const more = settings(true);

  const atFault = [...main, ...more].filter(({ name }) => name in problems);
  const draw = (field: Field): Html => drawField(field, typed, problems, field === atFault[0]);
  const isMoreOpen = more.some(({ name }) => name in problems || typed[name]);
  const complaint =
    (wasDeleted && t("That schedule was deleted meanwhile. Save makes a new one from what is here.")) ||
    problems.form?.text ||
    (atFault.length > 0 &&
      t("Look at {fields}.", { fields: atFault.map(({ title }) => `“${title}”`).join(", ") }));

  const title = stored ? t("Edit {name}", { name: stored.name }) : translate(jobType.title);
  const back = stored ? `/schedules/${stored.id}` : "/schedules/new";
  const action = `${back}${stored ? "/edit" : ""}?type=${encodeURIComponent(jobType.type)}`;

  return {
    title: complaint ? t("Not saved: {title}", { title }) : title,
    tab: "/schedules",
    body: html`<div class="narrow">
      <a class="back" href="${back}">${t("Back")}</a>
      <form class="card form" method="post" action="${action}">
        <div>
          <h1>${stored ? t.parts("Edit {name}", { name: html`<bdi dir="auto">${stored.name}</bdi>` }) : title}</h1>
          <small>${translate(jobType.description)}</small>${pressField()}
        </div>
        ${complaint && html`<p class="notice warn" role="alert">${t("Not saved yet.")} ${complaint}</p>`}
        ${main.map(draw)}
        ${more.length > 0 && html`<details ${isMoreOpen && "open"}><summary>${t("More settings")}</summary>${more.map(draw)}</details>`}
        <div class="actions">
          <button class="primary">${t("Save")}</button><a class="button" href="${stored ? back : "/schedules"}">${t("Cancel")}</a>
        </div>
      </form>
    </div>`,
  };
}
