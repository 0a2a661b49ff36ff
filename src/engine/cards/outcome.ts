import type { Button } from "../../base/text/message.ts";
import type { AnyChange } from "../changes/change.ts";
import { undo } from "./actions.ts";

export function undoButton({ changeId }: AnyChange): Button | null {
  return changeId === null ? null : undo.button("Undo", changeId);
}

export const OUTCOME_MARKS: Record<AnyChange["outcome"], string> = {
  created: "✅ ",
  changed: "✏️ Updated: ",
  unchanged: "✅ Already set: ",
  undone: "↩️ Restored: ",
};

export function goneMark({ outcome }: AnyChange): string {
  return outcome === "undone" ? "↩️ Removed: " : "🗑 Deleted: ";
}
