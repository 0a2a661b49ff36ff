import type { Button } from "../../base/text/message.ts";
import { type Part, type Rich, rich } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import type { AnyChange } from "../changes/change.ts";
import { undo } from "./actions.ts";

export function undoButton({ changeId }: AnyChange): Button | null {
  return changeId === null ? null : undo.button(t("Undo"), changeId);
}

/** A receipt's first line: what happened, and to what. */
export function outcomeLine({ outcome, item }: AnyChange, title: Part): Rich {
  if (item.deletedAt !== null)
    return outcome === "undone"
      ? t.rich("↩️ Removed: {title}", { title })
      : t.rich("🗑 Deleted: {title}", { title });

  if (outcome === "changed") return t.rich("✏️ Updated: {title}", { title });
  if (outcome === "unchanged") return t.rich("✅ Already set: {title}", { title });

  return outcome === "undone" ? t.rich("↩️ Restored: {title}", { title }) : rich("✅ ", title);
}
