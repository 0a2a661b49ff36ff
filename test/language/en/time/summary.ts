import type { RequestReading, TimeReading, When } from "../../../../src/language/time/reading.ts";
import { DEFAULT_DAY_PARTS, type TimeContext } from "../../../../src/time/context.ts";
import { instantOf, localDateTime } from "../../../../src/time/local.ts";
import { upcoming } from "../../../../src/time/occurrences.ts";

const ZONE = "Europe/Lisbon";

/** A Tuesday afternoon, unless another local time is given. */
export function contextAt(local = "2030-06-04T14:20", rest: Partial<TimeContext> = {}): TimeContext {
  return { now: instantOf(local, ZONE), zone: ZONE, dayParts: DEFAULT_DAY_PARTS, ...rest };
}

/** Up to three rings on the user's clock, without the current year: "06-05 09:00, 06-06 09:00". */
export function rings({ timing, zone }: When, context: TimeContext): string {
  return upcoming(timing, zone ?? context.zone, context.now, 3)
    .map((at) => localDateTime(at, context.zone).replace("2030-", "").replace("T", " ").replace(/:00$/, ""))
    .join(", ");
}

/** The rings, or "ask" with the first ring of each choice, or the kind of any other reading. */
export function summary(reading: RequestReading | TimeReading, context: TimeContext): string {
  if (reading.kind === "understood") return rings(reading, context);
  if (reading.kind !== "question") return reading.kind;

  const firsts = reading.choices.map((choice) => rings(choice, context).split(", ")[0]);
  return `ask ${firsts.join(" | ")}`.trim();
}
