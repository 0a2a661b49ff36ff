// Text becomes tokens, small rules read typed parts from them, and one resolver applies the time rules.

export { RECENTLY, type ReadingContext } from "../../time/resolve/branches.ts";
export { overdueChoice } from "../../time/resolve/reading.ts";
export { namesOccasion } from "../phrases/occasions.ts";
export { choicesOf } from "./choices.ts";
export { asNewTime, clausesOf, daily, lasting, weekly } from "./clauses.ts";
export { readRinging } from "./ringing.ts";
export { readScheduleRequest } from "./schedule-request.ts";
export { readTime } from "./time.ts";
export { readWarnedRequest as readRequest } from "./warned-request.ts";
