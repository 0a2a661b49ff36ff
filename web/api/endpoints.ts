import type { Endpoint } from "./endpoint.ts";
import { feedEndpoints } from "./resources/feeds.ts";
import { messageEndpoints } from "./resources/messages.ts";
import { noteEndpoints } from "./resources/notes.ts";
import { ruleEndpoints } from "./resources/rules.ts";
import { runEndpoints } from "./resources/runs.ts";
import { scheduleEndpoints } from "./resources/schedules.ts";
import { taskEndpoints } from "./resources/tasks.ts";
import { transactionEndpoints } from "./resources/transactions.ts";

export const ENDPOINTS: Endpoint[] = [
  ...scheduleEndpoints,
  ...taskEndpoints,
  ...noteEndpoints,
  ...feedEndpoints,
  ...ruleEndpoints,
  ...transactionEndpoints,
  ...runEndpoints,
  ...messageEndpoints,
];
