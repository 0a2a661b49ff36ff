import { createHash } from "node:crypto";
import { and, eq, isNull, lt, or, type SQL } from "drizzle-orm";
import { withoutKeys } from "../../base/secrets.ts";
import { statement } from "../../db/layout.ts";
import { sharedRows } from "../../db/rows.ts";
import { type StoredUpdate, updates } from "../../db/tables.ts";
import { DAY } from "../../time/units.ts";
import type { Core } from "../core.ts";

export interface Incoming {
  chatId: number;
  payload: string;
  saidAt: number;
}

// Telegram offers an update again for at most a day.
const REMEMBERED_FOR = 3 * DAY;
const MESSAGES_REMEMBERED_FOR = 30 * DAY;

/** Stores updates before they are confirmed. One that was stored before is ignored. */
export function storeUpdates(core: Core, incoming: Incoming[]): void {
  core.transaction(() => {
    for (const update of incoming) {
      // The whole update is the key, because its id starts anew after an idle week.
      const key = createHash("sha256").update(update.payload).digest("base64url");

      statement(
        core.db,
        "insert or ignore into updates (key, chat_id, payload, said_at, status) values (?, ?, ?, ?, 'waiting')",
      ).run(key, update.chatId, withoutKeys(update.payload), update.saidAt);
      core.afterCommit(() => core.signals.emit("updates", update.chatId));
    }
  });
}

export function noteCatchingUp({ hearing, clock }: Core, isCatchingUp: boolean): void {
  hearing.deafSince = isCatchingUp ? (hearing.deafSince ?? clock.now()) : null;
}

export function nextUpdate(core: Core, chatId: number): StoredUpdate | undefined {
  return sharedRows(core.db, updates).first(
    and(eq(updates.status, "waiting"), eq(updates.chatId, chatId)),
    updates.id,
  );
}

export function chatsWithUpdates(core: Core): number[] {
  return core.db
    .selectDistinct({ chatId: updates.chatId })
    .from(updates)
    .where(eq(updates.status, "waiting"))
    .all()
    .map(({ chatId }) => chatId);
}

export function finishUpdate(
  core: Core,
  id: number,
  read?: Pick<StoredUpdate, "messageId" | "digest">,
): void {
  sharedRows(core.db, updates).updateAll(and(eq(updates.id, id), eq(updates.status, "waiting")), {
    status: "handled",
    payload: null,
    ...read,
  });
}

export function holdUpdate(core: Core, id: number): void {
  sharedRows(core.db, updates).set(id, { status: "held" });
}

export function hasHeldUpdates(core: Core, chatId: number): boolean {
  return sharedRows(core.db, updates).count(heldIn(chatId)) > 0;
}

function heldIn(chatId: number): SQL | undefined {
  return and(eq(updates.status, "held"), eq(updates.chatId, chatId));
}

/** Returns whether there were any. */
export function dropHeldUpdates(core: Core, chatId: number): boolean {
  return sharedRows(core.db, updates).updateAll(heldIn(chatId), { status: "handled", payload: null }) > 0;
}

export function releaseHeldUpdates(core: Core, chatId: number): void {
  sharedRows(core.db, updates).updateAll(heldIn(chatId), { status: "waiting" });
  core.afterCommit(() => core.signals.emit("updates", chatId));
}

export function pruneUpdates(core: Core): void {
  const olderThan = (age: number): SQL => lt(updates.saidAt, core.clock.now() - age);
  const isSpent = or(
    and(isNull(updates.messageId), olderThan(REMEMBERED_FOR)),
    olderThan(MESSAGES_REMEMBERED_FOR),
  );

  sharedRows(core.db, updates).delete(and(eq(updates.status, "handled"), isSpent));
}
