import { and, eq, like, or } from "drizzle-orm";
import type { SendResult } from "../../db/shapes/payload.ts";
import { type OutboxRow, outbox } from "../../db/tables.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../time/units.ts";
import { type Scope, updateWorkspace } from "../scope.ts";
import { setTimer, timerDue } from "../timers/timers.ts";

// A row's reason, which /why shows, also records that it is being tried again.
const REFUSED = "Telegram refused it";
const WILL_RETRY = ", so I kept trying";
const AWAITS_RETRY = and(eq(outbox.status, "owed"), like(outbox.reason, `%${WILL_RETRY}`));

// These answer someone who has just asked, and who can ask again.
const TRIED_ONCE: OutboxRow["kind"][] = ["reply", "invitation", "secret"];

type Unreachable = Extract<SendResult, { status: "unreachable" }>;

export const wasRefused = ({ reason }: OutboxRow): boolean => reason?.startsWith(REFUSED) ?? false;

/** The longer a message has been owed, the longer the wait. */
function nextTry(scope: Scope, row: OutboxRow, least: number, most: number): number {
  return scope.now + Math.min(Math.max(scope.now - row.createdAt, least), most);
}

/** A refusal with no known meaning may pass, so the message is tried again for a day, while later ones go ahead. */
export function settleRefused(scope: Scope, row: OutboxRow, reason: string): void {
  const isTriedOnce = TRIED_ONCE.includes(row.kind) || (row.payload && row.payload.type !== "message");
  const isSpent = wasRefused(row) && scope.now - row.createdAt > DAY;

  if (isTriedOnce || isSpent) {
    scope.rows(outbox).set(row.id, { status: "failed", reason });
    return;
  }

  const notBefore = nextTry(scope, row, 15 * SECOND, HOUR);
  scope
    .rows(outbox)
    .set(row.id, { status: "owed", reason: `${REFUSED} (${reason})`, notBefore, heldFor: null });
  setTimer(scope, "held", row.id, notBefore);
}

/** Holds all that a chat is owed, until it can be written to. `row` is the one that was turned back. */
export function holdChat(scope: Scope, row: OutboxRow, { reason, mayPass }: Unreachable): void {
  const isTurnedBack = or(eq(outbox.id, row.id), AWAITS_RETRY);
  scope.rows(outbox).updateAll(isTurnedBack, { reason: mayPass ? reason + WILL_RETRY : reason });

  if (mayPass) setTimer(scope, "held", row.id, nextTry(scope, row, MINUTE, 15 * MINUTE));
  if (scope.workspace.state === "active") updateWorkspace(scope, { state: "unreachable" });
}

/** Telegram reports an unblocking, but not that a group's members may write again, so that is tried. */
export function retryHeldChat(scope: Scope): void {
  if (scope.workspace.state !== "unreachable") return;

  const rows = scope.rows(outbox).all(AWAITS_RETRY);
  const isDue = rows.length > 0 && rows.every(({ id }) => timerDue(scope, "held", id) === null);
  if (isDue) updateWorkspace(scope, { state: "active" });
}
