import type { AnyChange } from "../changes/items.ts";
import type { Message } from "../text/message.ts";
import type { Scope } from "../workspaces/scope.ts";
import { feedReceipt } from "./feeds.ts";
import { subscriptionReceipt, transactionReceipt } from "./money.ts";
import { noteReceipt } from "./notes.ts";
import { reminderReceipt } from "./reminders.ts";
import { ruleReceipt } from "./rules.ts";
import { scheduleReceipt } from "./schedules.ts";
import { taskReceipt } from "./tasks.ts";

/** The card that confirms a change, drawn from the stored row. */
export function receipt(scope: Scope, change: AnyChange): Message {
  switch (change.kind) {
    case "schedule":
      return scheduleReceipt(scope, change);
    case "task":
      return (change.item.policy ? taskReceipt : reminderReceipt)(scope, change);
    case "rule":
      return ruleReceipt(scope, change);
    case "transaction":
      return transactionReceipt(scope, change);
    case "subscription":
      return subscriptionReceipt(scope, change);
    case "feed":
      return feedReceipt(scope, change);
    case "note":
      return noteReceipt(change);
  }
}
