import { and, eq, or } from "drizzle-orm";
import { isSamePhrase, type Phrase, phrase, type Wording } from "../../base/text/t.ts";
import { hasCode } from "../../db/shapes/wording.ts";
import { type OutboxRow, outbox } from "../../db/tables.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../time/units.ts";
import { type Scope, updateWorkspace } from "../scope.ts";
import { setTimer, timerDue } from "../timers/timers.ts";
import type { SendResult } from "./messenger.ts";

// A row's reason, which /why shows, also records that it is being tried again.
const refused = (reason: Wording): Phrase => phrase("Telegram refused it ({reason})", { reason });
const keptTrying = (reason: Wording): Phrase => phrase("{reason}, so I kept trying", { reason });
const AWAITS_RETRY = and(eq(outbox.status, "owed"), hasCode(outbox.reason, keptTrying("")));

// These answer someone who has just asked, and who can ask again.
const TRIED_ONCE: OutboxRow["kind"][] = ["reply", "invitation", "secret"];

type Unreachable = Extract<SendResult, { status: "unreachable" }>;

export const wasRefused = ({ reason }: OutboxRow): boolean => isSamePhrase(reason, refused(""));

/** The longer a message has been owed, the longer the wait. */
function nextTry(scope: Scope, row: OutboxRow, least: number, most: number): number {
  return scope.now + Math.min(Math.max(scope.now - row.createdAt, least), most);
}

/** A refusal with no known meaning may pass, so the message is tried again for a day, while later ones go ahead. */
export function settleRefused(scope: Scope, row: OutboxRow, reason: Wording): void {
  const isTriedOnce = TRIED_ONCE.includes(row.kind) || (row.payload && row.payload.type !== "message");
  const isSpent = wasRefused(row) && scope.now - row.createdAt > DAY;

  if (isTriedOnce || isSpent) {
    scope.rows(outbox).set(row.id, { status: "failed", reason });
    return;
  }

  const notBefore = nextTry(scope, row, 15 * SECOND, HOUR);
  scope.rows(outbox).set(row.id, { status: "owed", reason: refused(reason), notBefore, heldFor: null });
  setTimer(scope, "held", row.id, notBefore);
}

/** Holds all that a chat is owed, until it can be written to. `row` is the one that was turned back. */
export function holdChat(scope: Scope, row: OutboxRow, { reason, mayPass }: Unreachable): void {
  const isTurnedBack = or(eq(outbox.id, row.id), AWAITS_RETRY);
  scope.rows(outbox).updateAll(isTurnedBack, { reason: mayPass ? keptTrying(reason) : reason });

  if (mayPass) setTimer(scope, "held", row.id, nextTry(scope, row, MINUTE, 15 * MINUTE));
  if (scope.workspace.state === "active") updateWorkspace(scope, { state: "unreachable" });
}

/** Telegram reports an unblocking, but not that a group's members may write again, so sending is retried. */
export function retryHeldChat(scope: Scope): void {
  if (scope.workspace.state !== "unreachable") return;

  const rows = scope.rows(outbox).all(AWAITS_RETRY);
  const isDue = rows.length > 0 && rows.every(({ id }) => timerDue(scope, "held", id) === null);
  if (isDue) updateWorkspace(scope, { state: "active" });
}
