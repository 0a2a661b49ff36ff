import { createHash } from "node:crypto";
import { and, eq, lt, type SQL } from "drizzle-orm";
import type { Core } from "../core.ts";
import { type StoredUpdate, updates } from "../db/tables.ts";
import { withoutKeys } from "../secrets.ts";
import { DAY } from "../time/units.ts";

export interface Incoming {
  chatId: number;
  payload: string;
  saidAt: number;
}

// Telegram offers an update again for at most a day.
const REMEMBERED_FOR = 3 * DAY;

/** Stores updates before they are confirmed. One that was stored before is ignored. */
export function storeUpdates(core: Core, incoming: Incoming[]): void {
  core.transaction(() => {
    for (const update of incoming) {
      // The whole update is the key, because its id starts anew after an idle week.
      const key = createHash("sha256").update(update.payload).digest("base64url");

      core.db
        .insert(updates)
        .values({ ...update, payload: withoutKeys(update.payload), key, status: "waiting" })
        .onConflictDoNothing()
        .run();
      core.afterCommit(() => core.signals.emit("updates", update.chatId));
    }
  });
}

export function nextUpdate(core: Core, chatId: number): StoredUpdate | undefined {
  return core.db
    .select()
    .from(updates)
    .where(and(eq(updates.status, "waiting"), eq(updates.chatId, chatId)))
    .orderBy(updates.id)
    .get();
}

export function chatsWithUpdates(core: Core): number[] {
  return core.db
    .selectDistinct({ chatId: updates.chatId })
    .from(updates)
    .where(eq(updates.status, "waiting"))
    .all()
    .map(({ chatId }) => chatId);
}

export function finishUpdate(core: Core, id: number): void {
  core.db
    .update(updates)
    .set({ status: "handled", payload: null })
    .where(and(eq(updates.id, id), eq(updates.status, "waiting")))
    .run();
}

export function holdUpdate(core: Core, id: number): void {
  core.db.update(updates).set({ status: "held" }).where(eq(updates.id, id)).run();
}

export function hasHeldUpdates(core: Core, chatId: number): boolean {
  return core.db.select({ id: updates.id }).from(updates).where(heldIn(chatId)).get() !== undefined;
}

function heldIn(chatId: number): SQL | undefined {
  return and(eq(updates.status, "held"), eq(updates.chatId, chatId));
}

/** Returns whether there were any. */
export function dropHeldUpdates(core: Core, chatId: number): boolean {
  return (
    core.db.update(updates).set({ status: "handled", payload: null }).where(heldIn(chatId)).run().changes > 0
  );
}

export function releaseHeldUpdates(core: Core, chatId: number): void {
  core.db.update(updates).set({ status: "waiting" }).where(heldIn(chatId)).run();
  core.afterCommit(() => core.signals.emit("updates", chatId));
}

export function pruneUpdates(core: Core): void {
  core.db
    .delete(updates)
    .where(and(eq(updates.status, "handled"), lt(updates.saidAt, core.clock.now() - REMEMBERED_FOR)))
    .run();
}
