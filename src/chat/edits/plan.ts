import { UserError } from "../../base/errors.ts";
import { phrase, t } from "../../base/text/t.ts";
import type { Step } from "../../db/shapes/step.ts";
import { isTask } from "../../db/tables.ts";
import { readingContext, type Scope } from "../../engine/scope.ts";
import { deadlineContext } from "../../features/tasks/deadlines.ts";
import type { Edit } from "../../language/edit.ts";
import { hoursOf } from "../../language/retime.ts";
import type { Ringing } from "../../language/ringing.ts";
import { hasAny, hasOnly, type Parts } from "../../language/time/parts.ts";
import { type Branch, explore, Unread } from "../../language/time/resolve/branches.ts";
import type { Assigning } from "../../language/whom.ts";
import { HOUR } from "../../time/units.ts";
import { midnightOf, toWall } from "../../time/wall.ts";
import { fitsHour, hasDay, hasHour } from "./days.ts";
import { planFinish } from "./finish.ts";
import { planHours, planStopOfHour, type Stop } from "./hours.ts";
import { choose, confirm, type Editable, runSinceTyping, type Subject } from "./item.ts";
import { planMove } from "./move.ts";
import { planCancel, planEnd, planPause, planResume, planSkip } from "./stop.ts";

/** How a reminder rings is changed in ../ringing.ts, and whom it is for in ../people/. A stock needs no plan. */
type Planned = Exclude<Edit, Assigning | Ringing | { kind: "stock" }>;

const SMALL_HOURS_END = 4 * HOUR;

/** Everything that the edit can mean for the item. It changes nothing. */
export function meaningsOf(scope: Scope, item: Editable, edit: Planned): Branch<Step>[] {
  const context = (isTask(item) ? deadlineContext : readingContext)(scope, item);
  const wall = toWall(context.now, context.zone);
  const today = midnightOf(wall);
  const inSmallHours = wall - today < SMALL_HOURS_END;

  try {
    return explore((ask) => planAsTyped(edit, { scope, item, context, today, inSmallHours, ask }));
  } catch (error) {
    if (error instanceof Unread) throw new UserError(error.message);
    if (error instanceof RangeError) throw new UserError(phrase("That is too far away."));
    throw error;
  }
}

/** If a repeat came round while the message waited, "the next" is no longer the one that was meant. */
function planAsTyped(edit: Planned, subject: Subject): Step {
  const step = plan(edit, subject);
  const isOfNext = ["skip", "moveOne", "finish", "finishEarly"].includes(step.do);

  return isOfNext && runSinceTyping(subject.scope, subject.item)
    ? confirm(subject, t("Your message reached me late, and it has come round since. Is this still right?"), [
        step,
      ])
    : step;
}

const isStop = (edit: Edit): edit is Stop => ["skip", "pause", "cancel", "end"].includes(edit.kind);

function plan(edit: Planned, subject: Subject): Step {
  const ofHour = isStop(edit) && edit.on && planStopOfHour(edit, edit.on, subject);
  if (ofHour) return ofHour;

  switch (edit.kind) {
    case "move":
      if (edit.hours && edit.to) return planHours(edit.hours, edit.to, subject);
      return (edit.to && planLimit(edit.to, subject)) ?? planMove(edit, subject);
    case "shift":
      return planMove(edit, subject);
    case "finish":
      return planFinish(edit, subject);
    case "skip":
      return planSkip(edit.days, edit.count, subject);
    case "pause":
      return planPause(edit.days, subject);
    case "resume":
      return planResume(edit.days, subject);
    case "end":
      return planEndOrHour(edit, subject);
    case "cancel":
      return planCancel(edit.days, subject);
    case "rename":
      return { do: "rename", title: edit.title };
    case "priority":
      return { do: "priority", priority: edit.priority };
    case "delete":
      return { do: "delete" };
  }
}

/** "Stop the meds at 8pm" may be about that time of day. */
function planEndOrHour({ after, count }: Extract<Edit, { kind: "end" }>, subject: Subject): Step {
  const hours =
    after && !hasDay(after) && hasHour(after) ? hoursOf(subject.item.timing, subject.context) : [];
  const ending = (): Step => planEnd(after, count, subject);
  if (!after || hours.length < 2 || !hours.some((hour) => fitsHour(hour, after))) return ending();

  const dropping = (): Step => planStopOfHour({ kind: "end" }, after, subject) ?? ending();
  return choose(subject, t("Only that time of day, or all of it?"), [dropping, ending])();
}

/** "Until Friday" and "except tomorrow" are no new time, but a limit on the one that it has. */
function planLimit(to: Parts, subject: Subject): Step | undefined {
  if (to.evenHolidays && hasOnly(to, "evenHolidays")) return planResume({ on: [{ daysOff: {} }] }, subject);
  if (to.except && hasOnly(to, "except")) return planSkip({ on: to.except }, undefined, subject);
  if (hasAny(to, "until", "count") && hasOnly(to, "until", "count"))
    return planEnd(to.until, to.count, subject);

  return undefined;
}
