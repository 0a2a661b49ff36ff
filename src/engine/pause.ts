import { type Phrase, phrase } from "../base/text/t.ts";
import { quietHoursEnd } from "./outbox/post.ts";
import type { Scope } from "./scope.ts";
import type { Timed } from "./timers/timed.ts";

export function isPaused(scope: Scope, at: number = scope.now): boolean {
  const { pausedAt, pausedUntil } = scope.workspace;

  return pausedAt !== null && pausedUntil !== null && pausedAt <= at && at < pausedUntil;
}

export function isPausePlanned({ workspace: { pausedAt }, now }: Scope): boolean {
  return (pausedAt ?? 0) > now;
}

/** A pause never silences what the user kept, high priority, or a reminder that was asked for during it. */
export function ringsThroughPause(scope: Scope, item: Timed): boolean {
  if (item.keptInPause) return true;
  // Between two people, the pause that counts is that of the one for whom it rings.
  if ("sentTo" in item && (item.sentTo || item.sentBy))
    return item.sentTo !== null || item.priority === "high";

  return "priority" in item && (item.priority === "high" || item.createdAt > (scope.workspace.pausedAt ?? 0));
}

/** Why output that an event sets off at that instant stays silent. */
export function silenceReason(scope: Scope, at: number): Phrase | null {
  if (scope.workspace.state === "closed") return phrase("this chat had no access");

  return isPaused(scope, at) ? phrase("this chat was paused") : null;
}

/** What a pause held does not ring in the night just because the pause ends then. */
export function afterPause(scope: Scope, until: number): number {
  return until > scope.now ? (quietHoursEnd(scope, until) ?? until) : scope.now;
}
