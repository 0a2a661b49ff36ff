// The English that the readers in language/intent/ ask about. Another language's pack gives the same functions.

export * from "../edit-request.ts";
export * from "./about-items.ts";
export * from "./alerts.ts";
export {
  asksForCalendars,
  calendarEntryIn,
  calendarNameIn,
  callsLinkCalendar,
  readCalendarWords,
  readDaysOffChange,
  readEventsQuestion,
  splitDaysOff,
} from "./calendars.ts";
export * from "./changes/read.ts";
export * from "./commands.ts";
export * from "./done.ts";
export * from "./event-reminders.ts";
export * from "./follow-ups.ts";
export { hintsAtJob, leansToJob } from "./jobs.ts";
export * from "./lists.ts";
export * from "./names.ts";
export * from "./podcasts.ts";
export * from "./requests.ts";
export * from "./signs.ts";
export * from "./standing.ts";
export * from "./stock.ts";
export { readLimit } from "./watch-conditions.ts";
export * from "./watches.ts";
export * from "./wishes.ts";
