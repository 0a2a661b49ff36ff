import type { BotParts } from "../context.ts";
import type { Feature } from "../feature.ts";
import { agenda } from "./agenda.ts";
import { agreements } from "./agreements.ts";
import { bulk } from "./bulk.ts";
import { calendars } from "./calendars.ts";
import { changes } from "./changes.ts";
import { data } from "./data.ts";
import { episodes } from "./episodes.ts";
import { help } from "./help.ts";
import { household } from "./household.ts";
import { ical } from "./ical.ts";
import { apiKeys, web } from "./keys.ts";
import { lists } from "./lists.ts";
import { log } from "./log.ts";
import { money } from "./money.ts";
import { notes } from "./notes.ts";
import { people } from "./people.ts";
import { plugins } from "./plugins.ts";
import { questions } from "./questions.ts";
import { reading } from "./reading.ts";
import { reminders } from "./reminders.ts";
import { rings } from "./rings.ts";
import { rules } from "./rules.ts";
import { schedules } from "./schedules.ts";
import { settings } from "./settings.ts";
import { tasks } from "./tasks.ts";

export function allFeatures(parts: BotParts): Feature[] {
  return [
    agenda,
    agreements,
    apiKeys(parts),
    bulk,
    changes,
    calendars,
    data(parts),
    episodes(parts),
    help(parts),
    household,
    ical(parts),
    lists,
    log,
    money,
    notes(parts),
    people,
    plugins,
    questions,
    reading,
    reminders,
    rings,
    rules,
    schedules,
    settings,
    tasks,
    web(parts),
  ];
}
