import { UserError } from "../../base/errors.ts";
import type { Message } from "../../base/text/message.ts";
import { chooseTime } from "../../engine/cards/actions.ts";
import { receipt } from "../../engine/changes/hooks.ts";
import { ask, type Purpose } from "../../engine/questions/question.ts";
import type { Scope } from "../../engine/scope.ts";
import { snoozeOccurrence } from "../../features/reminders/answers.ts";
import { snoozeReceipt } from "../../features/reminders/cards/rings.ts";
import { saveReminder } from "../../features/reminders/operations.ts";
import { redrawRing } from "../../features/reminders/redraw.ts";
import { saveRule } from "../../features/rules/operations.ts";
import { saveSchedule } from "../../features/schedules/operations.ts";
import { saveTask } from "../../features/tasks/operations.ts";
import type { Choice, When } from "../../language/time/reading.ts";
import type { Timing } from "../../time/timing.ts";
import { pauseWorkspace } from "../workspace/pause.ts";
import { pauseCard } from "../workspace/pause-card.ts";

/** Does what the time was asked for, and returns the receipt. */
export function applyTime(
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
