import { and, desc, eq, gt, isNull, sql } from "drizzle-orm";
import { italic, lines } from "../../base/text/rich.ts";
import { changes, outbox } from "../../db/tables.ts";
import { MINUTE } from "../../time/units.ts";
import type { AnyChange } from "../changes/change.ts";
import { receipt } from "../changes/hooks.ts";
import { changesOf } from "../changes/items.ts";
import { replaceProgress } from "../outbox/post.ts";
import type { Scope } from "../scope.ts";
import { undo } from "./actions.ts";

const ON_SCREEN_FOR = 10 * MINUTE;

/** What a receipt just showed has changed, so it is drawn again, with its own Undo. False if it is not on screen. */
export function redrawReceipt(
  scope: Scope,
  change: Pick<AnyChange, "kind" | "item">,
  remark?: string,
): boolean {
  const isRecent = and(isNull(changes.ruleId), gt(changes.createdAt, scope.now - ON_SCREEN_FOR));
  const own = scope
    .rows(changes)
    .first(and(changesOf(change.kind, change.item.id), isRecent), desc(changes.id));
  if (!own || own.undoneAt !== null) return false;

  const { data } = undo.button("", own.id);
  const hasItsUndo = and(
    eq(outbox.kind, "reply"),
    gt(outbox.id, sql`(select max(id) - 1000 from outbox)`),
    sql`instr(${outbox.payload}, ${JSON.stringify(data)})`,
  );
  const row = scope.rows(outbox).first(hasItsUndo, desc(outbox.id));
  const shown = row?.payload && "message" in row.payload ? row.payload.message : undefined;
  if (!row || !shown || isWrittenOver(scope, row.id, row.messageId)) return false;

  const card = receipt({ ...scope, now: own.createdAt }, {
    ...change,
    outcome: own.after ? "changed" : "created",
    changeId: own.id,
  } as AnyChange);
  const offers = (shown.buttons ?? []).filter(([first]) => first?.data.startsWith("pick|"));

  replaceProgress(scope, row.id, {
    ...card,
    ...lines(card, remark && italic(remark)),
    buttons: [...offers, ...(card.buttons ?? [])],
  });
  return true;
}

/** The user may have pressed on to another card in that message. */
function isWrittenOver(scope: Scope, rowId: number, messageId: number | null): boolean {
  const isLaterEdit = and(gt(outbox.id, rowId), sql`${outbox.payload} ->> '$.messageId' = ${messageId}`);

  return scope.rows(outbox).count(isLaterEdit) > 0;
}
