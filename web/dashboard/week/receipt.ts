import { html } from "hono/html";
import { t } from "../../../src/base/text/t.ts";
import { bulkReceipt, perItem, undoneReceipt } from "../../../src/chat/bulk/receipt.ts";
import { questions } from "../../../src/db/tables.ts";
import { answerIn } from "../../../src/engine/changes/answers.ts";
import type { AnyChange, StoredChange } from "../../../src/engine/changes/change.ts";
import { receipt } from "../../../src/engine/changes/hooks.ts";
import { findItem } from "../../../src/engine/changes/items.ts";
import { changesOfBulk } from "../../../src/engine/changes/long-bulk.ts";
import type { Bulk } from "../../../src/engine/changes/together.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { midSentence } from "../../../src/language/index.ts";
import type { Html } from "../layout.ts";
import { textLines } from "../pages/item.ts";
import { FRESH_FOR } from "../pages/notices.ts";
import { pressField } from "../presses.ts";

export const receiptAddress = (bulkId: number, query = ""): string =>
  `/?bulk=${bulkId}${query && `&${query}`}#receipt`;

/** It takes the focus when the address names it, so that a screen reader reads it out. */
export function banner(tone: string, text: string, actions?: Html | false): Html {
  return html`<div class="notice receipt ${tone}" id="receipt" tabindex="-1" role="${tone === "bad" ? "alert" : "status"}">
    <div class="facts even">${textLines(text)}</div>${actions}
  </div>`;
}

/** `place` is the list that the page comes back to, and `otherId` the question that holds an hour's other reading. */
export function receiptBanner(
  scope: Scope,
  bulk: Bulk,
  place: string,
  otherId = 0,
  undoPath = "/week/undo",
): Html | false {
  const { bulkId, refused } = bulk;
  const made = changesOfBulk(scope, bulkId);
  if (made.length === 0) return refused.length > 0 && banner("warn", bulkReceipt(scope, bulk).text);

  const restored = made.filter(({ undoneAt }) => undoneAt !== null);
  const left = made.filter(({ undoneAt }) => undoneAt === null);
  const [latest] = [...restored, ...left];
  if (scope.now - (latest?.undoneAt ?? latest?.createdAt ?? 0) >= FRESH_FOR) return false;
  if (restored.length > 0)
    return banner(left.length > 0 ? "warn" : "good", undoneReceipt(scope, { restored, left }).text);

  const text = (refused.length === 0 && ownReceipt(scope, made)) || bulkReceipt(scope, bulk).text;

  return banner(
    refused.length > 0 ? "warn" : "good",
    text,
    html`<form class="actions" method="post" action="${undoPath}?${place}">
      ${pressField()}<input type="hidden" name="bulk" value="${bulkId}"><button>${t("Undo")}</button>${otherReading(scope, otherId)}
    </form>`,
  );
}

/** One item has room for its own card, with its next times. */
function ownReceipt(scope: Scope, made: StoredChange[]): string | false {
  const [only, another] = perItem(made);
  // A ring that was answered or let go leaves no trace on the card.
  if (!only || another || answerIn(only) || Object.keys(only.before).join() === "lastRunId") return false;

  const item = findItem(scope, only.kind, only.itemId, { orDeleted: true });
  const change = { kind: only.kind, item, outcome: only.after ? "changed" : "created", changeId: only.id };

  return receipt({ ...scope, now: only.createdAt }, change as AnyChange).text;
}

function otherReading(scope: Scope, id: number): Html | false {
  const body = scope.rows(questions).get(id)?.body;
  const [other] = body?.kind === "time" ? body.choices : [];

  return (
    typeof other === "object" &&
    html`<button formaction="/week/other" name="other" value="${id}">${t("I meant {when}", { when: midSentence(other.label) })}</button>`
  );
}
