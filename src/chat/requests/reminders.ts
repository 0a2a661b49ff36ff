import { type Attachment, isAlbum } from "../../base/text/attachment.ts";
import type { Message } from "../../base/text/message.ts";
import { t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import type { Source } from "../../db/shapes/who.ts";
import { parseInput } from "../../engine/operation.ts";
import type { Scope } from "../../engine/scope.ts";
import { alertInput } from "../../features/agreements/contacts.ts";
import type { ReminderInput } from "../../features/reminders/operations.ts";
import { pointsAtMessage } from "../../language/index.ts";
import type { ReminderLine } from "../../language/intent.ts";
import { settleLines } from "../bulk/lines.ts";
import { addressElsewhere } from "../people/elsewhere.ts";
import { askWho } from "../people/question.ts";
import { assignmentOf } from "../people/whom.ts";
import { onMembersClock } from "../people/zones.ts";
import { askTime, settleTime, suggestTimes } from "../questions/time.ts";

export type { Source };

function titleFor({ reading }: ReminderLine, attachment: Attachment | null): string {
  if (!attachment || !pointsAtMessage(reading.title)) return reading.title || t("Reminder");

  const { text, media } = attachment;
  if (text || !media) return oneLine(text, 100) || t("This message");

  return isAlbum(media)
    ? t("{type, select, photo {These photos} video {These videos} other {These files}}", { type: media.type })
    : t(
        "{type, select, photo {This photo} video {This video} animation {This animation} audio {This audio} voice {This voice} sticker {This sticker} video_note {This video note} other {This document}}",
        { type: media.type },
      );
}

/** Sets each reminder that is understood, and asks about each of the others. */
export function setReminders(scope: Scope, requested: ReminderLine[], source: Source): Message[] {
  return settleLines(
    scope,
    requested.map((line) => ({
      text: line.line,
      title: line.reading.title,
      settle: () => [settleLine(scope, line, source)],
    })),
  );
}

export function inputOf(line: ReminderLine, { messageId, attachment }: Source): ReminderInput {
  return {
    title: titleFor(line, attachment),
    priority: line.priority,
    stock: line.stock,
    exceptDuring: line.exceptDuring,
    warnings: line.reading.warnings,
    // A bad wait is refused now, and not after the time has been asked for.
    alert: line.alert && parseInput(alertInput, line.alert),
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
  const { whom } = line;
  const input = { ...inputOf(line, source), ...changing };

  if (whom && scope.workspace.isGroup) {
    const question = askWho(scope, whom, { for: "reminder", line, source, changing }, input.title);
    if (question) return question;

    input.assignment = assignmentOf(scope, whom);
  }

  const addressed = scope.workspace.isGroup
    ? onMembersClock(scope, line, input)
    : addressElsewhere(scope, { for: "reminder", line, source, changing }, input);
  if (!("reading" in addressed)) return addressed;

  const { reading } = addressed;
  const purpose = { for: "reminder", input: addressed.input } as const;

  return reading.kind === "needsTime"
    ? askTime(scope, purpose, t("When?"), suggestTimes(scope))
    : settleTime(scope, purpose, reading);
}
