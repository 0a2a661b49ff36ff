// The one door to the language packs. English is the only one so far.
export { ruleDays } from "./en/describe/cron.ts";
export { describeTiming } from "./en/describe/index.ts";
export { weekdayShort } from "./en/describe/words.ts";
export * from "./en/time/index.ts";
