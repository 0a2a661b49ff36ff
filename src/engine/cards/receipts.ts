import type { Message } from "../../base/text/message.ts";
import { feedReceipt } from "../../features/feeds/cards/feeds.ts";
import { subscriptionReceipt, transactionReceipt } from "../../features/money/cards/money.ts";
import { noteReceipt } from "../../features/notes/cards/notes.ts";
import { reminderReceipt } from "../../features/reminders/cards/reminders.ts";
import { ruleReceipt } from "../../features/rules/cards/rules.ts";
import { scheduleReceipt } from "../../features/schedules/cards/schedules.ts";
import { taskReceipt } from "../../features/tasks/cards/tasks.ts";
import type { AnyChange } from "../changes/items.ts";
import type { Scope } from "../scope.ts";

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
