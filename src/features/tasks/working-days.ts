export { inCalendarDays } from "./typed.ts";
