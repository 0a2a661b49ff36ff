import type { Endpoint } from "./endpoint.ts";
import { agendaEndpoints } from "./resources/agenda.ts";
import { agreementEndpoints } from "./resources/agreements.ts";
import { calendarEndpoints } from "./resources/calendars.ts";
import { editEndpoints } from "./resources/edits.ts";
import { feedEndpoints } from "./resources/feeds.ts";
import { listEndpoints } from "./resources/lists.ts";
import { logEndpoints } from "./resources/log.ts";
import { messageEndpoints } from "./resources/messages.ts";
import { noteEndpoints } from "./resources/notes.ts";
import { memberEndpoints } from "./resources/people.ts";
import { readingEndpoints } from "./resources/reading.ts";
import { ruleEndpoints } from "./resources/rules.ts";
import { runEndpoints } from "./resources/runs.ts";
import { scheduleEndpoints } from "./resources/schedules.ts";
import { taskEndpoints } from "./resources/tasks.ts";
import { transactionEndpoints } from "./resources/transactions.ts";

export const ENDPOINTS: Endpoint[] = [
  ...scheduleEndpoints,
  ...taskEndpoints,
  ...memberEndpoints,
  ...editEndpoints,
  ...agendaEndpoints,
  ...logEndpoints,
  ...noteEndpoints,
  ...listEndpoints,
  ...readingEndpoints,
  ...feedEndpoints,
  ...calendarEndpoints,
  ...ruleEndpoints,
  ...transactionEndpoints,
  ...runEndpoints,
  ...messageEndpoints,
  ...agreementEndpoints,
];
