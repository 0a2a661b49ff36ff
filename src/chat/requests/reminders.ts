import { UserError } from "../../base/errors.ts";
import { type Attachment, isAlbum, mediaName } from "../../base/text/attachment.ts";
import { type Message, message } from "../../base/text/message.ts";
import { lines, quote } from "../../base/text/rich.ts";
import { clip, oneLine } from "../../base/text/words.ts";
import type { Scope } from "../../engine/scope.ts";
import type { ReminderInput } from "../../features/reminders/operations.ts";
import { askTime, settleTime, suggestTimes } from "../questions/time.ts";
import type { ReminderLine } from "./lines.ts";

export interface Source {
  messageId: number | null;
  /** The message that was replied to, or the file that the request came with. */
  attachment: Attachment | null;
}

const POINTS_AT_MESSAGE = /^((this|that|it|these|them)( (one|message|photos?|files?|album|link|note))?)?$/i;

function titleFor({ reading }: ReminderLine, attachment: Attachment | null): string {
  if (!attachment || !POINTS_AT_MESSAGE.test(reading.title)) return reading.title || "Reminder";

  const { text, media } = attachment;
  if (text || !media) return oneLine(text, 100) || "This message";

  return isAlbum(media) ? `These ${mediaName(media)}` : `This ${mediaName(media)}`;
}

/** Sets each reminder that is understood, and asks about each of the others. */
export function setReminders(scope: Scope, requested: ReminderLine[], source: Source): Message[] {
  return requested.map((line) => orRefusal(scope, line, () => settleLine(scope, line, source)));
}

export function inputOf(line: ReminderLine, { messageId, attachment }: Source): ReminderInput {
  return {
    title: titleFor(line, attachment),
    priority: line.priority,
    attachment: attachment ?? undefined,
    sourceMessageId: messageId ?? undefined,
    sourceLine: line.line,
  };
}

export function settleLine(
  scope: Scope,
  line: ReminderLine,
  source: Source,
  changing?: ReminderInput,
): Message {
  const { reading } = line;
  const purpose = { for: "reminder", input: { ...inputOf(line, source), ...changing } } as const;

  return reading.kind === "needsTime"
    ? askTime(scope, purpose, "When?", suggestTimes(scope))
    : settleTime(scope, purpose, reading);
}

/** One bad line does not cost the others. */
export function orRefusal(scope: Scope, { line }: ReminderLine, work: () => Message): Message {
  try {
    return scope.core.transaction(work);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;

    return message(lines(`⚠️ ${error.message}`, "This one is not set:", quote(clip(line, 200))));
  }
}
