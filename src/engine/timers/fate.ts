import { phrase, type Wording } from "../../base/text/t.ts";
import type { Run } from "../../db/tables.ts";
import { startOfDay } from "../../time/local.ts";
import { DAY } from "../../time/units.ts";
import { matches } from "../events/events.ts";
import { cronFacts } from "../events/facts.ts";
import { afterPause, isPaused, ringsThroughPause } from "../pause.ts";
import { whyUnavailable } from "../plugins/settings.ts";
import { type Scope, zoneOf } from "../scope.ts";
import { breakAt, whyBroken } from "./breaks.ts";
import { endOfBreak, nextSlot } from "./slots.ts";
import type { Timed } from "./timed.ts";

export type Fate =
  | { kind: "rings" }
  | { kind: "held"; until: number }
  /** The same reason skips every time before `until`, so a search for the next ring can leap there. */
  | { kind: "skipped"; reason: Wording; until: number };

// A repeat with this long a gap is rare. Monthly ones count, even from February to March across a clock change.
const RARE = 27 * DAY;

export const NO_ACCESS = phrase("this chat had no access");
export const CHAT_PAUSED = phrase("this chat was paused");
export const JUMPED = phrase("your time zone changed");

const skipped = (reason: Wording, until: number): Fate => ({ kind: "skipped", reason, until });

/**
 * What becomes of an item that is due at `at`. The clock acts on the answer, and agendas and receipts
 * show it, so they cannot disagree. It writes nothing.
 */
export function fateOf(scope: Scope, item: Timed, at: number, cause: Run["cause"] = "timer"): Fate {
  if (scope.workspace.state === "closed") return skipped(NO_ACCESS, Infinity);

  const silence = cause === "timer" && breakAt(item, at);
  if (silence) return skipped(whyBroken(silence), endOfBreak(item, at, silence.to));

  if (cause !== "snooze" && !ringsThroughPause(scope, item)) {
    const pauseEnd = scope.workspace.pausedUntil ?? 0;
    const isReminder = "title" in item && cause === "timer";

    if (isPaused(scope, at)) {
      const next = isReminder ? (nextSlot(scope, item, at) ?? Infinity) : at;
      const isRare = next - at >= RARE;

      // A rare reminder's last time in the pause waits for its end, since no ring soon after makes up for it.
      if (!isRare || next < pauseEnd) return skipped(CHAT_PAUSED, isRare ? next : pauseEnd);
    }
    if (isReminder && isPaused(scope, Math.max(at, scope.now))) {
      return { kind: "held", until: afterPause(scope, pauseEnd) };
    }
  }

  if ("trigger" in item && !matches(item, cronFacts(scope, at, item.timezone))) {
    return skipped(phrase("its condition did not hold"), startOfDay(at, zoneOf(scope, item), 1));
  }

  const unavailable = "jobType" in item && whyUnavailable(scope, item.jobType);
  return unavailable ? skipped(unavailable, Infinity) : { kind: "rings" };
}

export function whySkipped(scope: Scope, item: Timed, at: number): Wording | null {
  const fate = fateOf(scope, item, at);

  return fate.kind === "skipped" ? fate.reason : null;
}
