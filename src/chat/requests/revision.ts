import { isDeepStrictEqual } from "node:util";
import { eq } from "drizzle-orm";
import { UserError } from "../../base/errors.ts";
import type { Message } from "../../base/text/message.ts";
import { phrase } from "../../base/text/t.ts";
import { type Task, tasks } from "../../db/tables.ts";
import { receipt } from "../../engine/changes/hooks.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { deleteReminderOrTask, saveReminder } from "../../features/reminders/operations.ts";
import type { ReminderLine } from "../../language/intent.ts";
import { nextOccurrence } from "../../time/occurrences.ts";
import { type Line, settleLines } from "../bulk/lines.ts";
import { requestContext } from "../people/whom.ts";
import { readReminderLines } from "./lines.ts";
import { inputOf, type Source, settleLine } from "./reminders.ts";

export function remindersMadeBy(scope: Scope, messageId: number): Task[] {
  return scope.rows(tasks).all(eq(tasks.sourceMessageId, messageId));
}

/** Brings the reminders that a message made in line with its edited text. */
export function reviseReminders(
  scope: Scope,
  made: Task[],
  edit: { text: string; cued: boolean },
  source: Source,
): Message[] {
  // The message reads as of when it was sent, so fixing a typo does not restart "in 20 minutes".
  const asOfSending = requestContext({ ...scope, saidAt: made[0]?.saidAt ?? scope.saidAt });
  const asSent = readReminderLines(edit.text, asOfSending, edit.cued);
  const asEdited = readReminderLines(edit.text, requestContext(scope), edit.cued);

  if (asSent.length === 0) {
    throw new UserError(
      phrase(
        "The edited message no longer asks for a reminder, so I changed nothing. /reminders can delete it.",
      ),
    );
  }

  const unmatched = made.filter(
    (task) => task.deletedAt === null && !asSent.some(({ line }) => line === task.sourceLine),
  );

  const edited = asSent.flatMap((line, index): Line | [] => {
    // An unchanged line is left alone, even if its reminder has been deleted since.
    if (made.some((task) => task.sourceLine === line.line)) return [];

    const task = unmatched.shift();
    const current = stillAhead(scope, line) ? line : (asEdited[index] ?? line);
    if (!task) return { text: line.line, settle: () => [settleLine(scope, current, source)] };

    // Only what the edit touched is changed, so whatever was set by button since then stands.
    const [before] = readReminderLines(task.sourceLine ?? "", asOfSending, true);
    const changing = {
      id: task.id,
      priority: line.priority === before?.priority ? undefined : (line.priority ?? "normal"),
      alert: isDeepStrictEqual(line.alert, before?.alert) ? undefined : (line.alert ?? null),
      stock: isDeepStrictEqual(line.stock, before?.stock) ? undefined : (line.stock ?? { stops: true }),
      exceptDuring: isDeepStrictEqual(line.exceptDuring, before?.exceptDuring)
        ? undefined
        : (line.exceptDuring ?? null),
      warnings: line.reading.warnings ?? (before?.reading.warnings && []),
    } as const;
    const isForSame = isDeepStrictEqual(before?.whom, line.whom);
    const whom = isForSame && scope.workspace.isGroup ? undefined : (line.whom ?? { people: [] });

    const settle = (): Message[] => [
      before && isForSame && sameTimeWords(before, line)
        ? receipt(scope, saveReminder(scope, { ...inputOf(line, source), ...changing }))
        : settleLine(scope, { ...current, whom }, source, { ...changing, timezone: null, nag: null }),
    ];
    return { text: line.line, settle };
  });

  return settleLines(scope, [...edited, ...unmatched.map((task) => removal(scope, task))]);
}

/** For what a line made that the edit took out. */
export function removal(scope: Scope, { id, title }: Task): Line {
  return {
    text: title,
    settle() {
      // Typing the line again later should set it again.
      scope.rows(tasks).update(id, { sourceLine: null });

      return [receipt(scope, deleteReminderOrTask(scope, { id }))];
    },
  };
}

function stillAhead(scope: Scope, { reading }: ReminderLine): boolean {
  return (
    reading.kind === "understood" &&
    nextOccurrence(reading.timing, reading.zone ?? zoneOf(scope), scope.now) !== null
  );
}

function sameTimeWords(...pair: ReminderLine[]): boolean {
  const [one, other] = pair.map(({ reading }) => ({ ...reading, title: "", cued: true, warnings: null }));

  return isDeepStrictEqual(one, other);
}
