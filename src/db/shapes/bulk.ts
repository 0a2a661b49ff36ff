import type { Message } from "../../base/text/message.ts";
import type { Edit } from "../../language/edit.ts";
import type { Selection } from "../../language/selection.ts";

export const TRIAGE_CHOICES = ["done", "today", "tomorrow", "week", "drop", "skip"] as const;

export interface TriageTap {
  taskId: number;
  runId?: number | undefined;
  /** Null for one that was skipped. */
  bulkId: number | null;
}

export type BulkQuestion =
  /** A change to several that waits for a yes, or for a day. Each answer is an edit. */
  | { kind: "bulk"; selection: Selection; edits: Edit[] }
  /** A long bulk, or its Undo, that the request made at `saidAt` has yet to give a receipt for. */
  | { kind: "underWay"; bulkId: number; saidAt: number }
  | { kind: "triage"; taps: TriageTap[] }
  /** A pasted line's question, which is sent once those before it are answered. It keeps that question's fields. */
  | { kind: "queued"; card: Message; was?: string };
