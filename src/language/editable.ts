import type { TimeContext } from "../time/context.ts";
import type { Timing } from "../time/timing.ts";
import { describeTiming, readTime } from "./index.ts";

/** A timing as a form offers it for editing: in words if any of them may be changed, or else as its rule. */
export function editableTiming(timing: Timing, context: TimeContext): string {
  const words = describeTiming(timing, context);
  if (readTime(words, context).kind === "understood") return words;

  if (timing.kind === "cron") return timing.cron;
  return timing.kind === "rrule" ? timing.rrule.replaceAll("\n", " ") : words;
}
