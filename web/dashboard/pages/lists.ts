import { html } from "hono/html";
import { LIMITS } from "../../../src/base/limits.ts";
import { t } from "../../../src/base/text/t.ts";
import { capitalised } from "../../../src/base/text/words.ts";
import { changes, type List, lists } from "../../../src/db/tables.ts";
import { findItem } from "../../../src/engine/changes/items.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { listChangeWords, namesOf, standing } from "../../../src/features/lists/describe.ts";
import { eachList } from "../../../src/features/lists/find.ts";
import { emptyState, type Html, type Page } from "../layout.ts";
import { pressField } from "../presses.ts";
import type { Typed } from "../typed.ts";
import { FRESH_FOR } from "./notices.ts";

export interface ListView {
  /** What the last press changed. */
  changeId?: number | undefined;
  /** Why it was refused, with what had been typed. */
  problem?: string | undefined;
  typed?: Typed | undefined;
}

const form = (action: string, body: Html, style = ""): Html =>
  html`<form class="${style}" method="post" action="${action}">${pressField()}${body}</form>`;

function notice(scope: Scope, { changeId = 0, problem }: ListView): Html | false {
  if (problem) return html`<div class="notice bad" role="alert"><p dir="auto">${problem}</p></div>`;

  const change = scope.rows(changes).get(changeId);
  const list = change?.kind === "list" && scope.rows(lists).get(change.itemId);
  if (!list || scope.now - (change.undoneAt ?? change.createdAt) >= FRESH_FOR) return false;

  const isUndone = change.undoneAt !== null;
  const words = isUndone ? t("Undone. It is as it was.") : capitalised(listChangeWords(change));
  const undo = form(
    `/lists/${list.id}/undo`,
    html`<button name="change" value="${change.id}">${t("Undo")}</button>`,
  );

  return html`<div class="notice good" role="status"><p><bdi>${list.name}</bdi> · <bdi>${words}</bdi></p>${!isUndone && undo}</div>`;
}

const nameField = (label: string, value: string): Html =>
  html`<div class="field"><label for="name">${label}</label>
    <input id="name" name="name" dir="auto" required maxlength="${LIMITS.nameLength}" value="${value}"></div>`;

export function listsPage(scope: Scope, view: ListView): Page {
  const card = (list: List): Html[] => [
    html`<article class="card item">
      <header><h2 dir="auto"><a href="/lists/${list.id}">${list.name}</a></h2><span class="finished">${standing(list)}</span></header>
      <p class="facts" dir="auto">${namesOf(list.entries.filter(({ done }) => !done))}</p>
    </article>`,
  ];
  const cards = eachList(scope, card);
  const empty = emptyState(
    t("No lists yet"),
    html`<p>${t("Start one below, or say “add oats and rice to the shopping list” in the chat.")}</p>`,
  );
  const start = html`${nameField(t("New list"), view.typed?.name ?? "")}<button class="primary">${t("Create")}</button>`;

  return {
    title: t("Lists"),
    tab: "/lists",
    body: html`<div class="heading"><h1>${t("Lists")}</h1></div>
      ${notice(scope, view)}
      ${cards.length === 0 ? empty : html`<div class="cards">${cards}</div>`}
      ${form("/lists", start, "in-line")}`,
  };
}

export function listPage(scope: Scope, id: number, view: ListView): Page {
  const list = findItem(scope, "list", id);
  const path = `/lists/${id}`;

  // Each button leads back to its own line, so that a long list keeps its place.
  const rows = list.entries.map(({ id: entryId, text, done }) => {
    const action = `${path}#entry-${entryId}`;

    return html`<li id="entry-${entryId}">
      <button class="list-item" role="checkbox" aria-checked="${String(done)}" formaction="${action}" name="${done ? "untick" : "tick"}" value="${entryId}"><bdi>${text}</bdi></button>
      <button class="quiet" aria-label="${t("Remove {text}", { text })}" name="remove" value="${entryId}">✕</button>
    </li>`;
  });
  const add = html`<div class="field"><label for="add">${t("Add items")}</label>
    <input id="add" name="add" placeholder="${t("oats, rice")}" dir="auto" required value="${view.typed?.add ?? ""}"></div><button class="primary">${t("Add")}</button>`;
  const clear = html`<div class="actions"><button name="clear" value="true">${t("Clear ticked")}</button>
    <button name="all" value="untick">${t("Untick all")}</button></div>`;
  const rename = html`${nameField(t("Name"), view.typed?.name ?? list.name)}<button>${t("Rename")}</button>`;

  return {
    title: list.name,
    tab: "/lists",
    body: html`<div class="narrow">
      <div class="above">
        <a class="back" href="/lists">${t("All lists")}</a>
        ${form(`${path}/delete`, html`<button class="danger">${t("Delete")}</button>`)}
      </div>
      ${notice(scope, view)}
      <article class="card item">
        <header><h1 dir="auto">${list.name}</h1><span class="finished">${standing(list)}</span></header>
        ${form(path, add, "in-line")}
        ${form(path, html`<ol class="entries">${rows}</ol>${list.entries.some(({ done }) => done) && clear}`)}
      </article>
      ${form(path, rename, "in-line")}
    </div>`,
  };
}
