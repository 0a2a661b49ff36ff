import type { Schedule, Task } from "../../db/tables.ts";
import { memberZone } from "../../engine/access/members.ts";
import { findItem } from "../../engine/changes/items.ts";
import type { Purpose } from "../../engine/questions/question.ts";
import { readingContext, type Scope } from "../../engine/scope.ts";
import { deadlineContext, followUpContext } from "../../features/tasks/deadlines.ts";
import {
  onThatDay,
  readBareNumber,
  readNewTime,
  readPause,
  readSnooze,
  saysNoTime,
} from "../../language/index.ts";
import type { TimeReading } from "../../language/time/reading.ts";
import type { TimeContext } from "../../time/context.ts";

export function contextFor(
  scope: Scope,
  purpose: Purpose,
  item?: { timezone?: string | null | undefined },
): TimeContext {
  if (purpose.for === "followUp") return followUpContext(scope);

  const pinned = item ?? (purpose.for === "reminder" ? purpose.input : undefined);

  return (purpose.for === "task" ? deadlineContext : readingContext)(scope, pinned);
}

/** Deadlines and follow-ups are counted in days. */
export function inDays(
  purpose: Purpose,
  reading: TimeReading,
  text: string,
  context: TimeContext,
): TimeReading {
  return purpose.for === "task" || purpose.for === "followUp" ? onThatDay(reading, text, context) : reading;
}

/** Reads words that are only a time, against the item that they would change. */
export function readTimeFor(scope: Scope, purpose: Purpose, text: string): TimeReading {
  if (purpose.for === "pause") return readPause(text, readingContext(scope));
  if (purpose.for === "snooze")
    return readSnooze(text, readingContext(scope, { timezone: memberZone(scope, scope.userId) }));

  if ((purpose.for === "task" || purpose.for === "followUp") && saysNoTime(text))
    return { kind: "understood", timing: { kind: "none" } };

  const item = itemOf(scope, purpose);
  const context = contextFor(scope, purpose, item);
  const base = item?.timing.kind === "none" ? undefined : item?.timing;
  const number = item && readBareNumber(text, item, context);

  return inDays(purpose, number ?? readNewTime(text, base, context), text, context);
}

function itemOf(scope: Scope, purpose: Purpose): Task | Schedule | undefined {
  const id = "input" in purpose ? purpose.input.id : undefined;
  if (id === undefined || purpose.for === "rule") return undefined;

  return findItem(scope, purpose.for === "schedule" ? "schedule" : "task", id, { orDeleted: true });
}
