import { isDeepStrictEqual } from "node:util";
import { and, eq, isNull } from "drizzle-orm";
import { receipt } from "../cards/receipts.ts";
import { type Task, tasks } from "../db/tables.ts";
import { UserError } from "../errors.ts";
import { askTime, settleTime, suggestTimes } from "../questions/time.ts";
import { deleteReminder, type ReminderInput, saveReminder } from "../tasks/operations.ts";
import type { Attachment } from "../text/attachment.ts";
import { type Message, message } from "../text/message.ts";
import { lines, quote } from "../text/rich.ts";
import { clip, oneLine } from "../text/words.ts";
import { nextOccurrence } from "../time/occurrences.ts";
import type { When } from "../time/reading.ts";
import { readingContext, type Scope, zoneOf } from "../workspaces/scope.ts";
import { type ReminderLine, readReminderLines } from "./lines.ts";

export interface Source {
  messageId: number | null;
  /** The message that was replied to, or the file that the request came with. */
  attachment: Attachment | null;
}

const POINTS_AT_MESSAGE = /^((this|that|it|these|them)( (one|message|photo|file|link|note))?)?$/i;

function titleFor({ reading }: ReminderLine, attachment: Attachment | null): string {
  if (!attachment || !POINTS_AT_MESSAGE.test(reading.title)) return reading.title || "Reminder";

  return oneLine(attachment.text, 100) || `This ${attachment.media?.type.replace("_", " ") ?? "message"}`;
}

/** Sets each reminder that is understood, and asks about each of the others. */
export function setReminders(scope: Scope, requested: ReminderLine[], source: Source): Message[] {
  return requested.map((line) => orRefusal(scope, line, () => settleLine(scope, line, source)));
}

function inputOf(line: ReminderLine, { messageId, attachment }: Source): ReminderInput {
  return {
    title: titleFor(line, attachment),
    priority: line.priority,
    attachment: attachment ?? undefined,
    sourceMessageId: messageId ?? undefined,
    sourceLine: line.line,
  };
}

function settleLine(scope: Scope, line: ReminderLine, source: Source, changing?: ReminderInput): Message {
  const { reading } = line;
  const purpose = { for: "reminder", input: { ...inputOf(line, source), ...changing } } as const;

  return reading.kind === "needsTime"
    ? askTime(scope, purpose, "When?", suggestTimes(scope))
    : settleTime(scope, purpose, reading);
}

/** One bad line does not cost the others. */
function orRefusal(scope: Scope, { line }: ReminderLine, work: () => Message): Message {
  try {
    return scope.core.transaction(work);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;

    return message(lines(`⚠️ ${error.message}`, "This one is not set:", quote(clip(line, 200))));
  }
}

export function remindersMadeBy(scope: Scope, messageId: number): Task[] {
  return scope.rows(tasks).all(and(eq(tasks.sourceMessageId, messageId), isNull(tasks.deletedAt)));
}

/** Brings the reminders that a message made in line with its edited text. */
export function reviseReminders(
  scope: Scope,
  made: Task[],
  edit: { text: string; cued: boolean },
  source: Source,
): Message[] {
  // The message reads as of when it was sent, so fixing a typo does not restart "in 20 minutes".
  const original = { ...scope, saidAt: made[0]?.saidAt ?? scope.saidAt };
  const asSent = readReminderLines(edit.text, readingContext(original), edit.cued);
  const asEdited = readReminderLines(edit.text, readingContext(scope), edit.cued);
  if (asSent.length === 0)
    throw new UserError(
      "The edited message no longer asks for a reminder, so I changed nothing. /reminders can delete it.",
    );

  const unmatched = made.filter((task) => !asSent.some(({ line }) => line === task.sourceLine));

  const cards = asSent.flatMap((line, index) => {
    if (made.some((task) => task.sourceLine === line.line)) return [];

    const task = unmatched.shift();
    const changing = task && { id: task.id, priority: line.priority ?? "normal" };
    const { reading } = line;

    return orRefusal(scope, line, () => {
      if (task && reading.kind === "understood" && keepsTime(original, task, reading)) {
        return receipt(
          scope,
          saveReminder(scope, { ...inputOf(line, source), ...changing, nag: reading.nag ?? null }),
        );
      }

      const hasPassed =
        reading.kind === "understood" &&
        nextOccurrence(reading.timing, reading.zone ?? zoneOf(scope), scope.now) === null;
      const current = hasPassed || reading.kind !== "understood" ? (asEdited[index] ?? line) : line;

      return settleLine(scope, current, source, changing && { ...changing, timezone: null, nag: null });
    });
  });

  return [...cards, ...unmatched.map(({ id }) => receipt(scope, deleteReminder(scope, { id })))];
}

/** Whether the edit left the time words alone. The time may have been changed by button since, and that stands. */
function keepsTime(original: Scope, task: Task, when: When): boolean {
  const before = readReminderLines(task.sourceLine ?? "", readingContext(original), true)[0]?.reading;

  return (
    before?.kind === "understood" &&
    before.zone === when.zone &&
    isDeepStrictEqual(before.timing, when.timing)
  );
}
