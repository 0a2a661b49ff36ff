import { and, eq, ne } from "drizzle-orm";
import { outbox } from "../../db/tables.ts";
import { isPaused, moveHeld } from "../pause.ts";
import type { Scope } from "../scope.ts";
import { setTimer } from "../timers/timers.ts";
import { reconsiderNudges } from "./nudges.ts";
import { quietHoursEnd } from "./post.ts";

const HELD_FOR_QUIET = and(
  eq(outbox.status, "owed"),
  eq(outbox.heldFor, "quiet hours"),
  ne(outbox.kind, "nudge"),
);

/** A new zone or new quiet hours move the night, so what waits for the morning gets its time anew. */
export function reconsiderHolds(scope: Scope): void {
  const notBefore = quietHoursEnd(scope) ?? scope.now;

  for (const { id } of scope.rows(outbox).all(HELD_FOR_QUIET)) {
    scope.rows(outbox).set(id, { notBefore });
    setTimer(scope, "held", id, notBefore);
  }

  if (isPaused(scope)) moveHeld(scope);
  reconsiderNudges(scope);
}
