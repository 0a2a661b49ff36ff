import { ringsAlike } from "../language/sameness.ts";
import type { Timing } from "../time/timing.ts";
import { isScript, type Scope, timeContext } from "./scope.ts";

// When a request to create something asks for an item that the chat already has. A duplicate shows on its
// receipt and is easily deleted, but a wrong match loses an item in silence, so any doubt makes two.

interface Times {
  timing: Timing;
  timezone: string | null;
}

/** Whether both ring at the same instants, for as long as they last. */
export function sameTimes(scope: Scope, one: Times, other: Times): boolean {
  return ringsAlike([one.timing, timeContext(scope, one)], [other.timing, timeContext(scope, other)]);
}

/** Whether they also stay together when the chat moves to another zone. */
export function sameTimesAndZone(scope: Scope, one: Times, other: Times): boolean {
  const isZoneAlike = one.timezone === other.timezone || ["once", "none"].includes(one.timing.kind);

  return isZoneAlike && sameTimes(scope, one, other);
}

/** What schedules and rules must share, beside what they do. A request with no name fits any. */
export function isAskedAgain(
  scope: Scope,
  stored: Times & { name: string; enabled: boolean; topicId: number | null },
  request: Times & { name: string | undefined },
): boolean {
  // The model makes up a new name each time that it is asked for the same thing.
  const isMadeUp = scope.caller === "model" && stored.enabled;
  const fitsName = request.name === undefined || request.name === stored.name || isMadeUp;

  return fitsName && stored.topicId === scope.topicId && sameTimesAndZone(scope, stored, request);
}

/** A person who asks again wants it on. A script that runs again must not undo their switching it off. */
export function enabledWhenAskedAgain(scope: Scope, asked: boolean | undefined): boolean | undefined {
  return isScript(scope) ? asked : (asked ?? true);
}
