// Text becomes tokens, small rules read typed parts from them, and one resolver applies the time rules.
export { choicesOf, completions } from "./known.ts";
export { readRequest } from "./request.ts";
export { readScheduleRequest } from "./schedule-request.ts";
export { readTime } from "./time.ts";
