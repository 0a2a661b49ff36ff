import type ICAL from "ical.js";
import { phrase, t } from "../../../../base/text/t.ts";
import type { TimeContext } from "../../../../time/context.ts";
import { nextOccurrence, occurrencesUpTo } from "../../../../time/occurrences.ts";
import { checkTiming } from "../../../../time/rules.ts";
import type { Timing } from "../../../../time/timing.ts";
import { parseTimeOfDay, wallToIso } from "../../../../time/wall.ts";
import { WHOLE_DAY } from "../../../../time/whole-day.ts";
import { alarmsOf } from "../../calendar/alarms.ts";
import { textOf } from "../../calendar/components.ts";
import { instantOf, lengthOf, type Moment, momentsOf, wallIn } from "../../calendar/moments.ts";
import type { ZoneFinder } from "../../calendar/zones.ts";
import { withAlarms } from "../notices.ts";
import { type Plan, paragraphs } from "../plan.ts";
import type { Entry } from "./entries.ts";
import { type Series, shifted, timingOf } from "./series.ts";
import { plainPlan } from "./shared-fields.ts";

/** The task, and a reminder for each alarm that can be no notice of its deadline. */
export function todoPlans(entry: Entry, zones: ZoneFinder, context: TimeContext): Plan[] {
  const { component, anchor, start, series } = entry;
  const { zone, now } = context;
  const plan = plainPlan(entry);

  if (plan.ending) return [plan];
  if (isCompleted(component, series !== null)) return [{ ...plan, ending: "completed" }];

  if (!anchor || !start) {
    const hasRule = component.hasProperty("x-rrule");
    const remarks = hasRule
      ? [phrase("it repeats, but has no date to count from, so it has no deadline")]
      : [];

    return withAlarms({ ...plan, remarks }, alarmsOf(component, null, zones, zone), null, now);
  }

  const due = dueOf(component, anchor, zones) ?? (series && anchor);
  const span = { start: instantOf(anchor, zone), end: instantOf(due ?? anchor, zone) };
  const alarms = alarmsOf(component, span, zones, zone);

  if (!due) {
    const day = wallToIso(wallIn(start, zone)).slice(0, start.dateOnly ? 10 : 16);
    const details = paragraphs(plan.details, t("Starts {time}", { time: day.replace("T", " ") }));

    return withAlarms({ ...plan, details }, alarms, null, now);
  }

  const deadline = due.dateOnly ? { ...due, wall: due.wall + parseTimeOfDay(WHOLE_DAY) } : due;
  const alarmed = (task: Plan): Plan[] => withAlarms(task, alarms, instantOf(deadline, zone), now);

  const ownZone = anchor.zone ?? zone;
  const length = wallIn(deadline, ownZone) - anchor.wall;
  const own = start === anchor ? deadline : { ...anchor, wall: wallIn(start, ownZone) + length };
  if (!series) return alarmed({ ...plan, timing: { kind: "once", at: instantOf(own, zone) } });

  const deadlines = shifted(series, length);
  const timing = repeatOf(deadlines ?? series, context);
  if (!timing) return [{ ...plan, ending: "past" }];

  return alarmed({
    ...plan,
    timing,
    timezone: timing.kind === "rrule" && ownZone !== zone ? ownZone : null,
    remarks: deadlines ? [] : [phrase("I can't repeat its deadline, so it is due each time it starts")],
  });
}

/** An app that moves a repeat on when it is ticked may leave COMPLETED behind. */
function isCompleted(component: ICAL.Component, repeats: boolean): boolean {
  const status = textOf(component, "status").toUpperCase();
  if (status !== "") return status === "COMPLETED";

  return !repeats && (component.hasProperty("completed") || textOf(component, "percent-complete") === "100");
}

function dueOf(component: ICAL.Component, start: Moment, zones: ZoneFinder): Moment | null {
  const duration = textOf(component, "duration");

  return (
    momentsOf(component, "due", zones)[0] ??
    (duration ? { ...start, wall: start.wall + lengthOf(duration) } : null)
  );
}

/** A repeat that ended and was never ticked off is still owed for its last time. */
function repeatOf(series: Series, { now, zone }: TimeContext): Timing | null {
  const timing = timingOf(series, now);

  if (nextOccurrence(timing, zone, now) !== null) {
    checkTiming(timing, zone, now);
    return timing;
  }

  const first = nextOccurrence(timing, zone, 0);
  return first === null ? null : { kind: "once", at: occurrencesUpTo(timing, zone, first, now).latest };
}
