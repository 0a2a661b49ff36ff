import { chooseTime, dismissQuestion, keepAsNote } from "../cards/actions.ts";
import { receipt } from "../cards/receipts.ts";
import { snoozeReceipt } from "../cards/rings.ts";
import { pauseCard } from "../cards/settings.ts";
import { UserError } from "../errors.ts";
import { saveRule } from "../rules/operations.ts";
import { saveSchedule } from "../schedules/operations.ts";
import { snoozeOccurrence } from "../tasks/answers.ts";
import { saveReminder } from "../tasks/operations.ts";
import { redrawRing } from "../tasks/redraw.ts";
import { inRows, type Message, message } from "../text/message.ts";
import { bold, italic, lines } from "../text/rich.ts";
import { oneLine } from "../text/words.ts";
import { completions, readTime } from "../time/grammar/index.ts";
import type { Choice, Known, TimeReading, When } from "../time/reading.ts";
import type { Timing } from "../time/timing.ts";
import { saveTask } from "../work/operations.ts";
import { setPreferences } from "../workspaces/operations.ts";
import { pauseWorkspace } from "../workspaces/pause.ts";
import { type Scope, timeContext } from "../workspaces/scope.ts";
import { ask, closeQuestion, findQuestion, type Purpose } from "./question.ts";
import { contextFor } from "./typed-time.ts";

/** Acts on a time that is understood, and asks about any other. */
export function settleTime(scope: Scope, purpose: Purpose, reading: TimeReading): Message {
  if (reading.kind === "understood") return applyTime(scope, purpose, reading, reading.alternative);

  const known = "input" in purpose ? reading.known : undefined;
  if (reading.kind === "question")
    return askTime(scope, purpose, asking(reading.question), reading.choices, known);

  return askTime(
    scope,
    purpose,
    asking(reading.reason),
    known && completions(known, { ...contextFor(scope, purpose), now: scope.now }),
    known,
  );
}

const asking = (text: string): string => (text.includes("?") ? text : `${text} When should it be?`);

const NO_TIME: Partial<Record<Purpose["for"], Choice[]>> = {
  task: [{ label: "No deadline", timing: { kind: "none" } }],
  followUp: [{ label: "No follow-up", timing: { kind: "none" } }],
};

const labelOf = (choice: Choice | string): string => (typeof choice === "string" ? choice : choice.label);

export function askTime(
  scope: Scope,
  purpose: Purpose,
  question: string,
  offered: (Choice | string)[] = [],
  known?: Known,
): Message {
  const choices = [...offered, ...(NO_TIME[purpose.for] ?? [])];
  const id = ask(scope, { kind: "time", purpose, choices, known }, true);
  const isNew = "input" in purpose && purpose.input.id === undefined;
  const title = purpose.for === "reminder" || purpose.for === "task" ? purpose.input.title : undefined;

  const how = scope.workspace.isGroup ? "reply to this with" : "type";
  const hint = `${choices.length > 0 ? `Pick one, or ${how}` : `Please ${how}`} a time such as “Friday 6pm”.`;
  const width = choices.some((choice) => labelOf(choice).length > 18) ? 1 : 2;

  return message(
    lines(
      title && bold(oneLine(title, 200)),
      `❓ ${question}`,
      italic(isNew ? `Not set yet. ${hint}` : hint),
    ),
    ...inRows(
      choices.map((choice, index) => chooseTime.button(labelOf(choice), id, index)),
      width,
    ),
    [
      isNew && purpose.for === "reminder" && Boolean(title) && keepAsNote.button("Keep as a note", id),
      dismissQuestion.button("Cancel", id),
    ],
  );
}

/** Ready answers for a question that came with none. They stay words, so "In 1 hour" counts from the press. */
export function suggestTimes(
  scope: Scope,
  phrases = ["In 1 hour", "This evening", "Tomorrow morning"],
): string[] {
  return phrases.filter((phrase) => readTime(phrase, timeContext(scope)).kind === "understood");
}

export function pickTime(scope: Scope, questionId: number, index: number): Message {
  const { purpose, choices } = findQuestion(scope, questionId, "time");
  const choice = choices[index];
  if (!choice) throw new UserError("That button is out of date.");

  closeQuestion(scope, questionId);
  if (typeof choice === "string")
    return settleTime(scope, purpose, readTime(choice, { ...contextFor(scope, purpose), now: scope.now }));
  if (choice.dateOrder) setPreferences(scope, { dateOrder: choice.dateOrder });

  return applyTime(scope, purpose, choice);
}

function applyTime(
  scope: Scope,
  purpose: Purpose,
  when: When & Pick<Choice, "ownTitle">,
  alternative?: Choice,
): Message {
  const { timing, zone: timezone, nag, ownTitle } = when;

  switch (purpose.for) {
    case "reminder": {
      const change = saveReminder(scope, {
        ...purpose.input,
        timing,
        ...(ownTitle && { title: ownTitle }),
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

    case "task": {
      const change = saveTask(scope, {
        ...purpose.input,
        timing,
        ...(ownTitle && { title: ownTitle }),
        ...(timezone && { timezone }),
      });

      return withOtherReading(
        scope,
        receipt(scope, change),
        { for: "task", input: { id: change.item.id } },
        alternative,
      );
    }

    case "followUp": {
      const followUpAt = timing.kind === "none" ? null : singleInstant(timing);

      return withOtherReading(
        scope,
        receipt(scope, saveTask(scope, { id: purpose.taskId, followUpAt })),
        purpose,
        alternative,
      );
    }

    case "rule": {
      const change = saveRule(scope, { ...purpose.input, timing, ...(timezone && { timezone }) });

      return withOtherReading(
        scope,
        receipt(scope, change),
        { for: "rule", input: { id: change.item.id } },
        alternative,
      );
    }

    case "snooze": {
      const { task, origin } = snoozeOccurrence(scope, { id: purpose.runId, until: singleInstant(timing) });
      const occurrence = { origin, task: saveReminder(scope, { id: task.id, nag }).item };
      redrawRing(scope, purpose.runId);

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
    buttons: [
      [
        chooseTime.button(
          `I meant ${alternative.label.replace(/^(Today|Tomorrow|Every)/, (word) => word.toLowerCase())}`,
          id,
          0,
        ),
      ],
      ...(card.buttons ?? []),
    ],
  };
}

function singleInstant(timing: Timing): number {
  if (timing.kind !== "once") throw new UserError("That needs one time, not a repeat. Try “tomorrow 9am”.");

  return timing.at;
}
