export const CALENDAR_LIMITS = {
  /** Entries in the file, and occurrences in the span. */
  events: 50_000,
  rulesOfOneEvent: 30,
  timesADay: 96,
  /** Times that rules give, those that are counted or excluded on the way included. */
  stepsOfOneEvent: 20_000,
  steps: 2_000_000,
  /** What it counts as to search in vain for a day that never comes, such as 30 February. */
  stepsInVain: 100_000,
  unknownZones: 10,
  alarms: 10,
  placeLength: 200,
  nameLength: 100,
} as const;
