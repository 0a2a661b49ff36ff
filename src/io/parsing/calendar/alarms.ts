import type ICAL from "ical.js";
import { textOf, valuesOf } from "./components.ts";
import { instantOf, lengthOf, momentIn } from "./moments.ts";
import type { ZoneFinder } from "./zones.ts";

/** When its alarms go off, given the instants at which it starts and ends, if it has any. */
export function alarmsOf(
  component: ICAL.Component,
  span: { start: number; end: number } | null,
  zones: ZoneFinder,
  chatZone: string,
): number[] {
  return component.getAllSubcomponents("valarm").flatMap((alarm) => {
    const trigger = alarm.getFirstProperty("trigger");

    // Apple writes ACTION:NONE for "no alarm", and a date in 1976 for an alarm at a place.
    if (!trigger || /^none$/i.test(textOf(alarm, "action")) || alarm.hasProperty("x-apple-proximity"))
      return [];

    const [value = ""] = valuesOf(trigger);
    if (/^[+-]?P.*\d/.test(value)) {
      if (!span) return [];

      return (
        (/^end$/i.test(trigger.getFirstParameter("related") ?? "") ? span.end : span.start) + lengthOf(value)
      );
    }

    const moment = /^\d{4}/.test(value) && momentIn(trigger, value, zones);
    return moment ? instantOf(moment, chatZone) : [];
  });
}
