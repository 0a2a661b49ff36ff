import { html } from "hono/html";
import { settingsOf, whyUnavailable } from "../../../src/engine/plugins/settings.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { zoneLabel } from "../../../src/time/zones.ts";
import type { Html, Page } from "../layout.ts";
import { pressField } from "../presses.ts";
import type { Typed } from "../typed.ts";
import { drawField, type Field, settingField } from "./fields.ts";
import { type Problems, type Subject, settingsFields } from "./values.ts";

const TIMES = [
  "every day at 8am",
  "every weekday at 8am",
  "every Monday at 9am",
  "every 6 hours",
  "every hour",
];

export function typePage(scope: Scope): Page {
  const types = scope.core.jobTypes.map(
    ({ type, title, description }) =>
      html`<a class="card choice" href="/schedules/new?type=${encodeURIComponent(type)}">
        <strong>${title}</strong>
        <small>${description} ${whyUnavailable(scope, type) && "It is switched off in /plugins."}</small>
      </a>`,
  );

  return {
    title: "New schedule",
    tab: "/schedules",
    body: html`<a class="back" href="/schedules">All schedules</a>
    <div class="heading"><h1>What should it do?</h1></div>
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
    title: "Time zone",
    placeholder: timezone ? `Follow the chat (${zoneLabel(timezone)})` : undefined,
    hint: "Type a city to tie it to that place.",
    required: !timezone,
  };
  const main: Field[] = [
    { name: "name", title: "Name", placeholder: jobType.title },
    {
      name: "when",
      title: "When",
      hint: "Such as “every weekday at 8am”, or a cron line: 30 7 * * 1-5.",
      suggestions: TIMES,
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
    (wasDeleted && "That schedule was deleted meanwhile. Save makes a new one from what is here.") ||
    problems.form?.text ||
    (atFault.length > 0 && `Look at ${atFault.map(({ title }) => `“${title}”`).join(", ")}.`);

  const title = stored ? `Edit ${stored.name}` : jobType.title;
  const back = stored ? `/schedules/${stored.id}` : "/schedules/new";
  const action = `${back}${stored ? "/edit" : ""}?type=${encodeURIComponent(jobType.type)}`;

  return {
    title: complaint ? `Not saved: ${title}` : title,
    tab: "/schedules",
    body: html`<div class="narrow">
      <a class="back" href="${back}">Back</a>
      <form class="card form" method="post" action="${action}">
        <div>
          <h1>${stored ? html`Edit <bdi dir="auto">${stored.name}</bdi>` : title}</h1>
          <small>${jobType.description}</small>${pressField()}
        </div>
        ${complaint && html`<p class="notice warn" role="alert">Not saved yet. ${complaint}</p>`}
        ${main.map(draw)}
        ${more.length > 0 && html`<details ${isMoreOpen && "open"}><summary>More settings</summary>${more.map(draw)}</details>`}
        <div class="actions">
          <button class="primary">Save</button><a class="button" href="${stored ? back : "/schedules"}">Cancel</a>
        </div>
      </form>
    </div>`,
  };
}
