import { chooseTime, dismissQuestion, keepAsNote } from "../cards/actions.ts";
import { receipt } from "../cards/receipts.ts";
import { snoozeReceipt } from "../cards/rings.ts";
import { pauseCard } from "../cards/settings.ts";
import { findItem } from "../changes/items.ts";
import { UserError } from "../errors.ts";
import { saveSchedule } from "../schedules/operations.ts";
import { snoozeOccurrence } from "../tasks/answers.ts";
import { saveReminder } from "../tasks/operations.ts";
import { inRows, type Message, message } from "../text/message.ts";
import { bold, italic, lines } from "../text/rich.ts";
import { oneLine } from "../text/words.ts";
import { readTime } from "../time/grammar/index.ts";
import type { Choice, TimeReading, When } from "../time/reading.ts";
import type { Timing } from "../time/timing.ts";
import { setPreferences } from "../workspaces/operations.ts";
import { pauseWorkspace } from "../workspaces/pause.ts";
import { readingContext, type Scope } from "../workspaces/scope.ts";
import { ask, closeQuestion, findQuestion, type Purpose } from "./question.ts";

/** Reads words that are only a time, against the item that they would change. */
export function readTimeFor(scope: Scope, purpose: Purpose, text: string): TimeReading {
  const id = purpose.for === "reminder" ? purpose.input.id : undefined;
  const task = id === undefined ? undefined : findItem(scope, "task", id);

  return readTime(text, readingContext(scope, task), task && { base: task.timing });
}

/** Acts on a time that is understood, and asks about any other. */
export function settleTime(scope: Scope, purpose: Purpose, reading: TimeReading): Message {
  if (reading.kind === "question") return askTime(scope, purpose, reading.question, reading.choices);
  if (reading.kind === "unclear")
    return askTime(scope, purpose, `${sentence(reading.reason)} When should it be?`);

  return applyTime(scope, purpose, reading, reading.alternative);
}

const sentence = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`);

export function askTime(scope: Scope, purpose: Purpose, question: string, choices: Choice[] = []): Message {
  const id = ask(scope, { kind: "time", purpose, choices }, true);
  const isNew = "input" in purpose && purpose.input.id === undefined;
  const title = purpose.for === "reminder" ? purpose.input.title : undefined;

  const how = scope.workspace.isGroup ? "reply to this with" : "type";
  const hint = `${choices.length > 0 ? `Pick one, or ${how}` : `Please ${how}`} a time such as “Friday 6pm”.`;
  const width = choices.some(({ label }) => label.length > 18) ? 1 : 2;

  return message(
    lines(
      title && bold(oneLine(title, 200)),
      `❓ ${question}`,
      italic(isNew ? `Not set yet. ${hint}` : hint),
    ),
    ...inRows(
      choices.map(({ label }, index) => chooseTime.button(label, id, index)),
      width,
    ),
    [
      isNew && Boolean(title) && keepAsNote.button("Keep as a note", id),
      dismissQuestion.button("Cancel", id),
    ],
  );
}

/** Ready answers for a question that came with none. */
export function suggestTimes(
  scope: Scope,
  phrases = ["In 1 hour", "This evening", "Tomorrow morning"],
): Choice[] {
  return phrases.flatMap((label) => {
    const reading = readTime(label, { ...readingContext(scope), now: scope.now });

    return reading.kind === "understood" ? [{ label, timing: reading.timing }] : [];
  });
}

export function pickTime(scope: Scope, questionId: number, index: number): Message {
  const { purpose, choices } = findQuestion(scope, questionId, "time");
  const choice = choices[index];
  if (!choice) throw new UserError("That button is out of date.");

  closeQuestion(scope, questionId);
  if (choice.dateOrder) setPreferences(scope, { dateOrder: choice.dateOrder });

  return applyTime(scope, purpose, choice);
}

function applyTime(scope: Scope, purpose: Purpose, when: When, alternative?: Choice): Message {
  const { timing, zone: timezone, nag } = when;

  switch (purpose.for) {
    case "reminder": {
      const change = saveReminder(scope, {
        ...purpose.input,
        timing,
        ...(timezone && { timezone }),
        ...(nag && { nag }),
      });

      return withOtherReading(
        scope,
        receipt(scope, change),
        { for: "reminder", input: { id: change.item.id } },
        alternative,
      );
    }

    case "schedule": {
      const change = saveSchedule(scope, { ...purpose.input, timing, ...(timezone && { timezone }) });

      return withOtherReading(
        scope,
        receipt(scope, change),
        { for: "schedule", input: { id: change.item.id } },
        alternative,
      );
    }

    case "snooze": {
      const occurrence = snoozeOccurrence(scope, { id: purpose.runId, until: singleInstant(timing) });

      return withOtherReading(scope, snoozeReceipt(scope, occurrence), purpose, alternative);
    }

    case "pause":
      pauseWorkspace(scope, { until: singleInstant(timing) });
      return pauseCard(scope);
  }
}

/** Adds a button for the other reading of an hour that came with no am or pm. */
export function withOtherReading(
  scope: Scope,
  card: Message,
  purpose: Purpose,
  alternative: Choice | undefined,
): Message {
  if (!alternative) return card;

  const id = ask(scope, { kind: "time", purpose, choices: [alternative] });
  return {
    ...card,
    buttons: [[chooseTime.button(`I meant ${alternative.label}`, id, 0)], ...(card.buttons ?? [])],
  };
}

function singleInstant(timing: Timing): number {
  if (timing.kind !== "once") throw new UserError("That needs one time, not a repeat. Try “tomorrow 9am”.");

  return timing.at;
}
