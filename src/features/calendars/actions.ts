import { z } from "zod";
import { defineAction, flag, id, page, whole } from "../../engine/cards/action.ts";

export const calendarsPage = defineAction("calendars", page);
export const openCalendar = defineAction("calendar", id);
/** As a new message, for a button on one that should stay. */
export const showCalendar = defineAction("calendar.show", id);
export const ringsMenu = defineAction("calendar.rings", id);
export const chooseRings = defineAction("calendar.ring", id, z.enum(["own", "off"]).or(whole));
export const switchChanges = defineAction("calendar.changes", id, flag);
export const askCalendarField = defineAction("calendar.ask", id, z.enum(["name", "minutes", "address"]));
export const checkNow = defineAction("calendar.check", id);
export const retryCalendar = defineAction("calendar.retry", id);
export const dropCalendar = defineAction("calendar.delete", id).styled("danger");

/** The span, and the page of its events. */
export const eventsPage = defineAction("events", whole, whole, page);
/** The question, and the event that a reminder is for. */
export const pickEvent = defineAction("event.pick", id, id);
/** The same, and the minutes before it. */
export const pickLead = defineAction("event.lead", id, id, whole);
/** The question, and the calendar that a change is for. */
export const pickCalendar = defineAction("calendar.pick", id, id);
