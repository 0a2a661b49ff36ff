import { html } from "hono/html";
import { LIMITS } from "../../../src/base/limits.ts";
import type { Rule } from "../../../src/db/tables.ts";
import { timingLines } from "../../../src/engine/cards/timing.ts";
import { findItem } from "../../../src/engine/changes/items.ts";
import { MONITORS } from "../../../src/engine/events/monitors.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { rehearsalLines } from "../../../src/features/rules/cards/rule-runs.ts";
import { ruleParts } from "../../../src/features/rules/cards/rules.ts";
import { listRules, ruleHistory } from "../../../src/features/rules/operations.ts";
import { testRule } from "../../../src/features/rules/rehearsal.ts";
import { emptyState, type Html, type Page } from "../layout.ts";
import { actionForm, itemCard, looseNotice, type Notice, textLines, type View } from "./item.ts";
import { RUNS_IN_STRIP, runStrip } from "./runs.ts";

const SHOWN_IN_TEST = 20;

export function rulesPage(scope: Scope, view: View): Page {
  if (view.id !== undefined) {
    const rule = findItem(scope, "rule", view.id);
    const body = html`<div class="narrow">
      <a class="back" href="/rules">All rules</a>${looseNotice(view, [rule])}${card(scope, view, rule)}
    </div>`;

    return { title: rule.name, tab: "/rules", body };
  }

  const all = listRules(scope, {});
  const own = all.filter(({ monitor }) => !monitor);
  const cards = (rules: Rule[]): Html =>
    html`<div class="cards">${rules.map((rule) => card(scope, view, rule))}</div>`;
  const empty = emptyState(
    "No rules of your own yet",
    html`<p>A rule does something when something happens. Send <kbd>/rule</kbd> to the bot to make one.</p>`,
  );

  return {
    title: "Rules",
    tab: "/rules",
    body: html`<div class="heading"><h1>Rules</h1><p><kbd>/rule</kbd> in the chat adds one</p></div>
    ${looseNotice(view, all)}
    ${own.length === 0 ? empty : cards(own)}
    <h2 class="group">Built in</h2>
    ${cards(all.filter(({ monitor }) => monitor))}`,
  };
}

export function testNotice(scope: Scope, id: number): Notice {
  const lines = textLines(rehearsalLines(scope, testRule(scope, { id }), SHOWN_IN_TEST));

  return {
    itemId: id,
    body: html`<div class="notice busy" role="status"><div>${lines}<small>A test changes nothing.</small></div></div>`,
  };
}

function card(scope: Scope, view: View, rule: Rule): Html {
  const { id, monitor, trigger } = rule;
  const isAlone = view.id !== undefined;
  const runs = ruleHistory(scope, { id, limit: isAlone ? LIMITS.historyRunsPerItem : RUNS_IN_STRIP });
  const words = monitor
    ? MONITORS[monitor].description
    : ruleParts(scope, rule, trigger === "cron" && timingLines(scope, rule));

  const actions = html`<div class="actions">
    <a class="button" href="/rules/${id}/test">Test</a>
    ${actionForm(view, `/rules/${id}/run`, id, html`<button>Run now</button>`)}
  </div>`;
  const strip = runStrip(scope, runs, isAlone);

  return itemCard(
    scope,
    view,
    rule,
    html`<div class="facts even">${textLines(words)}</div>${isAlone ? [actions, strip] : [strip, actions]}`,
  );
}
