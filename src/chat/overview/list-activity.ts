import { desc } from "drizzle-orm";
import { z } from "zod";
import { changes } from "../../db/tables.ts";
import { ITEM_TABLES, type Item, type ItemKind } from "../../engine/changes/change.ts";
import { defineOperation } from "../../engine/operation.ts";
import { feedName } from "../../features/feeds/check.ts";
import { formatAmount } from "../../features/money/amounts.ts";

export interface Activity {
  change: typeof changes.$inferSelect;
  noun: string;
  /** Null once the item is gone for good. */
  name: string | null;
}

function nameOf(item: Item<ItemKind>): string {
  if ("merchant" in item) return `${item.merchant} ${formatAmount(item)}`;
  if ("siteUrl" in item) return feedName(item);
  if ("text" in item) return item.title ?? item.text;

  return "title" in item ? item.title : item.name;
}

export const listActivity = defineOperation(
  "activity.list",
  z.object({ limit: z.number().int().min(1).max(100), offset: z.number().int().min(0) }),
  (scope, page): Activity[] =>
    scope
      .rows(changes)
      .all(undefined, { ...page, orderBy: [desc(changes.id)] })
      .map((change) => {
        const item = scope.rows(ITEM_TABLES[change.kind]).get(change.itemId);
        const isReminder = item && "kind" in item && item.kind === "reminder";
        const noun = isReminder ? "reminder" : change.kind === "transaction" ? "charge" : change.kind;

        return { change, noun, name: item ? nameOf(item) : null };
      }),
);
