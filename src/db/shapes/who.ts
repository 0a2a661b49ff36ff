import type { Attachment } from "../../base/text/attachment.ts";
import type { ReminderLine } from "../../language/intent.ts";
import type { Agenda, Assigning, Whom } from "../../language/whom.ts";

export interface Source {
  messageId: number | null;
  /** The message that was replied to, or the file that the request came with. */
  attachment: Attachment | null;
}

/** What waits for a name to be cleared up. `changing` is set when an edited message revises its reminder. */
export type WhoRequest =
  | { for: "reminder"; line: ReminderLine; source: Source; changing?: Record<string, unknown> | undefined }
  | { for: "edit"; taskId: number; how: Assigning["how"] }
  | { for: "agenda"; agenda: Agenda }
  | { for: "task"; text: string; source: Source };

/** Asks about the person at `place`. The request still counts from `saidAt`. */
export interface WhoQuestion {
  kind: "who";
  whom: Whom;
  place: number;
  request: WhoRequest;
  saidAt: number;
}
