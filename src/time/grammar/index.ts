// Text becomes tokens, small rules read typed parts from them, and one resolver applies the time rules.
export { choicesOf } from "./known.ts";
export { readRequest } from "./request.ts";
export { RECENTLY, type ReadingContext } from "./resolve/branches.ts";
export { overdueChoice } from "./resolve/reading.ts";
export { readScheduleRequest } from "./schedule-request.ts";
export { readTime } from "./time.ts";
