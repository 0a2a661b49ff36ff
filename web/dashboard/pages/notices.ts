import { html } from "hono/html";
import { findItem } from "../../../src/changes/items.ts";
import { changes } from "../../../src/db/tables.ts";
import { explainRun } from "../../../src/runs/explain.ts";
import { getRun, UNFINISHED } from "../../../src/runs/runs.ts";
import { capitalised } from "../../../src/text/words.ts";
import type { Scope } from "../../../src/workspaces/scope.ts";
import type { Html } from "../layout.ts";
import { actionForm, type Notice, type View } from "./item.ts";

export type Kind = "schedule" | "rule";

function notice(itemId: number, tone: string, text: string, action?: Html | false): Notice {
  return { itemId, body: html`<div class="notice ${tone}" role="status"><p>${text}</p>${action}</div>` };
}

export function refusal(itemId: number, text: string): Notice {
  return { itemId, body: html`<div class="notice bad" role="alert"><p>${text}</p></div>` };
}

/** The address holds only ids, so no link can put words on the page. */
export function noticeFor(
  scope: Scope,
  kind: Kind,
  view: View,
  query: Record<string, string>,
): Notice | undefined {
  if (query.change) return receipt(scope, kind, view, Number(query.change) || 0);
  if (query.run) return runNotice(scope, kind, Number(query.run) || 0);

  return query.same ? notice(Number(query.same), "good", "Already set, so nothing changed.") : undefined;
}

function receipt(scope: Scope, kind: Kind, view: View, changeId: number): Notice | undefined {
  const change = scope.rows(changes).get(changeId);
  if (change?.kind !== kind) return undefined;

  const { id, name, deletedAt } = findItem(scope, kind, change.itemId, { orDeleted: true });
  if (change.undoneAt !== null)
    return notice(id, "good", deletedAt === null ? "Undone. It is as it was." : `Removed “${name}”.`);

  const undo = html`<button name="change" value="${changeId}">Undo</button>`;
  return notice(
    id,
    "good",
    changeWords(name, change.after),
    actionForm(view, `/${kind}s/${id}/undo`, id, undo),
  );
}

function changeWords(name: string, after: Record<string, unknown> | null): string {
  if (after === null) return "Created.";
  if (after.deletedAt) return `Deleted “${name}”.`;

  return Object.keys(after).join() === "enabled" ? `Switched ${after.enabled ? "on" : "off"}.` : "Saved.";
}

function runNotice(scope: Scope, kind: Kind, runId: number): Notice {
  const run = getRun(scope, { id: runId });
  const again = html`<a class="button" href="/${kind}s/${run.subjectId}?run=${runId}">Refresh</a>`;

  return UNFINISHED.includes(run.status)
    ? notice(run.subjectId, "busy", "Running it now. Watch the chat.", again)
    : notice(run.subjectId, "busy", `${capitalised(explainRun(scope, run).text).replace(/\.$/, "")}.`);
}
