import { FINISHING } from "./finishing.ts";
import { RANKING, RENAMING } from "./labelling.ts";
import { HOURS, MOVING, UNFINISHED, WEEKDAYS } from "./moving.ts";
import type { Rule } from "./rule.ts";
import { ENDING, HOLIDAYS, PAUSING, SKIPPING } from "./stopping.ts";

/** The sentences that change something. Earlier rules win. */
export const RULES: Rule[] = [
  ...RANKING,
  ...RENAMING,
  ...HOLIDAYS,
  ...HOURS,
  ...WEEKDAYS,
  ...MOVING,
  ...FINISHING,
  ...SKIPPING,
  ...PAUSING,
  ...ENDING,
  ...UNFINISHED,
];
