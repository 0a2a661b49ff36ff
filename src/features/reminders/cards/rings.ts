import { type Button, type ButtonRow, inRows, type Message, message } from "../../../base/text/message.ts";
import {
  bold,
  dotted,
  italic,
  lines,
  type Part,
  paragraphs,
  quote,
  type Rich,
  rich,
  struck,
} from "../../../base/text/rich.ts";
import { clip } from "../../../base/text/words.ts";
import type { Run, Task } from "../../../db/tables.ts";
import * as actions from "../../../engine/cards/actions.ts";
import { nextLabel } from "../../../engine/cards/timing.ts";
import type { Owed } from "../../../engine/features.ts";
import { originOf } from "../../../engine/outbox/owed.ts";
import { isLate } from "../../../engine/runs/explain.ts";
import { missedBefore } from "../../../engine/runs/missed.ts";
import type { Occurrence } from "../../../engine/runs/occurrence.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatInstant, formatTimeOfDay } from "../../../language/format.ts";
import { snoozeOptions } from "../snooze-options.ts";
import { nagLine, PRIORITY_MARKS } from "./reminders.ts";

interface Ring extends Occurrence {
  run: Run;
  held: boolean;
}

export function ringsIn(scope: Scope, contents: Owed[]): Ring[] {
  return contents.flatMap(({ row, run, task }) =>
    run && task && row.kind === "ring"
      ? [{ run, task, origin: originOf(scope, run), held: row.heldFor !== null }]
      : [],
  );
}

/** Reminders that are due together, and schedules that were missed. Each press draws it again. */
export function ringMessage(scope: Scope, contents: Owed[], sentAt: number, choosingFor?: number): Message {
  const rings = ringsIn(scope, contents);
  const missed = contents.flatMap(({ run, schedule }) => (run && schedule ? [{ run, schedule }] : []));
  const away =
    missed.length > 0 || rings.some(({ run }) => isLate(run, run.createdAt) && run.reason === null);
  const [only] = rings.length === 1 && missed.length === 0 ? rings : [];

  const reminders = only
    ? lines(rich("⏰ ", ringLine(scope, only, sentAt)), carried(only.task, 2500))
    : lines(
        `⏰ ${rings.length} reminder${rings.length === 1 ? "" : "s"}`,
        ...rings.map((ring, index) =>
          lines(rich(`${index + 1}. `, ringLine(scope, ring, sentAt)), carried(ring.task, 300)),
        ),
      );

  const skipped = lines(
    "These were too late to run:",
    ...missed.map(({ run, schedule }, index) =>
      dotted(
        rich(missed.length === 1 ? "• " : `${rings.length + index + 1}. `, bold(schedule.name)),
        `due ${formatInstant(run.scheduledAt, timeContext(scope))}`,
      ),
    ),
  );

  const choosing = rings.find(({ run }) => run.id === choosingFor);
  const buttons = choosing
    ? snoozeMenu(scope, choosing)
    : [
        ...inRows(
          rings.flatMap((ring, index) => answerButtons(ring, only ? null : index + 1)),
          4,
        ),
        ...inRows(
          missed.map(({ schedule }, index) =>
            actions.runNow.button(
              missed.length === 1 ? "Run now" : `Run now: ${rings.length + index + 1}`,
              schedule.id,
            ),
          ),
          3,
        ),
      ];

  return {
    ...message(
      paragraphs(
        away && "🌙 While I was away",
        rings.length > 0 && reminders,
        missed.length > 0 && skipped,
        choosing &&
          italic(
            `Snooze ${only ? "" : `${rings.indexOf(choosing) + 1} `}until when? You can also reply with a time.`,
          ),
      ),
      ...buttons,
    ),
    replyTo: only?.task.attachment?.messageId,
    silent: rings.every(({ task }) => task.priority === "low"),
  };
}

function ringLine(scope: Scope, { run, task, origin, held }: Ring, sentAt: number): Rich {
  const context = timeContext(scope);

  if (task.deletedAt !== null) return dotted(struck(task.title), "deleted");
  if (origin.answer === "done") {
    const next = task.timing.kind === "afterDone" && nextLabel(scope, task);

    return dotted(struck(task.title), "✔️ done", next && `next ${next}`);
  }

  const title = rich(PRIORITY_MARKS[task.priority], bold(task.title));
  if (origin.answer === "snoozed")
    return dotted(title, `💤 until ${formatInstant(origin.snoozedUntil ?? 0, context)}`);

  const late = isLate(run, sentAt) && run.cause !== "nag";
  const tellsOfMissed = run.cause === "timer" && run.missed === 0;

  return dotted(
    title,
    late && `${held ? "held" : "late"}, was due ${formatInstant(run.scheduledAt, context)}`,
    run.cause === "nag" && `still open since ${formatInstant(origin.scheduledAt, context)}`,
    run.missed > 0 && `${run.missed < 100 ? run.missed : "many"} earlier missed`,
    tellsOfMissed && missedWords(scope, { task, origin }),
  );
}

/** The bot knows only that Done was not pressed, and a bare "missed" could prompt a second dose. */
export function missedWords(scope: Scope, { task, origin }: Occurrence): string | null {
  const missed = missedBefore(scope, task, origin);

  return missed && `missed ${formatInstant(missed.scheduledAt, timeContext(scope))} (not confirmed)`;
}

function carried({ attachment, title }: Task, length: number): Part {
  return attachment?.text && attachment.text !== title ? quote(clip(attachment.text, length)) : null;
}

function answerButtons({ run, task, origin }: Ring, number: number | null): Button[] {
  // In a list each keeps two buttons, so that none moves under the thumb.
  if (task.deletedAt !== null)
    return number ? [`🗑 ${number}`, "–"].map((text) => actions.ringBack.button(text, run.id)) : [];

  const undo = actions.ringUndo.button(number ? `↩ ${number}` : "Undo", run.id);
  const done = actions.ringDone.button(`✓ ${number ?? "Done"}`, run.id);

  if (origin.answer === "done")
    return number ? [actions.ringDone.button(`✔️ ${number}`, run.id), undo] : [undo];
  if (origin.answer === "snoozed") return [done, undo];

  return [done, actions.ringSnoozeMenu.button(`💤 ${number ?? "Snooze"}`, run.id)];
}

function snoozeMenu(scope: Scope, { run }: Ring): ButtonRow[] {
  const options = snoozeOptions(scope).map(({ key, label }) => actions.ringSnooze.button(label, run.id, key));

  return [...inRows(options, 2), [actions.ringBack.button("‹ Back", run.id)]];
}

export function snoozeReceipt(scope: Scope, { task, origin }: Occurrence): Message {
  const until = formatInstant(origin.snoozedUntil ?? scope.now, timeContext(scope));

  return message(lines(rich("💤 ", bold(task.title)), `Snoozed until ${until}`, nagLine(task)), [
    actions.ringUndo.button("Undo", origin.id),
  ]);
}

export function moveOffer(scope: Scope, task: Task, time: string): Message {
  const shown = formatTimeOfDay(time, timeContext(scope));

  return message(
    rich(
      "You have snoozed ",
      bold(task.title),
      ` to about ${shown} three times running. Move it there for good?`,
    ),
    [actions.moveReminder.button(`Move to ${shown}`, task.id, time), actions.closeCard.button("Leave it")],
  );
}
