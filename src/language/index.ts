// The one door to the language packs. English is the only one so far.

export * from "./en/answers.ts";
export { type DescribingLanguage, describeTiming } from "./en/describe/index.ts";
export { withoutLastMinute } from "./en/describe/words.ts";
export * from "./en/forms.ts";
export * from "./en/intent/index.ts";
export * from "./en/people/index.ts";
export * from "./en/phrases/index.ts";
export { readDays, readQuery } from "./en/questions/read.ts";
export * from "./en/time/index.ts";
export { findZones } from "./en/zones.ts";
export { weekdayShort } from "./format.ts";
