import type { Message } from "../../base/text/message.ts";
import type { ItemHooks } from "../features.ts";
import type { Scope } from "../scope.ts";
import type { AnyChange, Item, ItemKind } from "./change.ts";

export function hooksOf(scope: Scope, kind: ItemKind, item: Item<ItemKind>): ItemHooks<Scope, ItemKind> {
  return scope.core.features.items["kind" in item && item.kind === "reminder" ? "reminder" : kind];
}

/** The card that confirms a change, drawn from the stored row. */
export function receipt(scope: Scope, change: AnyChange): Message {
  return hooksOf(scope, change.kind, change.item).receipt(scope, change);
}
