import { phrase } from "../../../base/text/t.ts";
import { WebError } from "../../net/web.ts";

export const CALENDAR_LIMITS = {
  /** Entries in the file, and occurrences in the span. */
  events: 50_000,
  rulesOfOneEvent: 30,
  timesADay: 96,
  /** Times that rules give, those that are counted or excluded on the way included. */
  stepsOfOneEvent: 20_000,
  steps: 2_000_000,
  alarms: 10,
  placeLength: 200,
  nameLength: 100,
} as const;

export function tooManyEvents(): WebError {
  return new WebError(
    phrase("That calendar has over {most, number} events, which is more than I can read.", {
      most: CALENDAR_LIMITS.events,
    }),
  );
}
