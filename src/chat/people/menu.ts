import { inRows, type Message, message } from "../../base/text/message.ts";
import { bold, italic, lines } from "../../base/text/rich.ts";
import { t } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { isTask, type Task } from "../../db/tables.ts";
import { memberName, presentMembers } from "../../engine/access/members.ts";
import type { Scope } from "../../engine/scope.ts";
import * as actions from "../../features/people/actions.ts";
import { assignmentLines } from "../../features/people/cards.ts";
import { everyoneOn } from "../../features/people/operations.ts";
import { currentRound, turnsOf, whoHas } from "../../features/people/turns.ts";
import { openReminder } from "../../features/reminders/actions.ts";
import { about } from "../../features/reminders/cards/reminders.ts";
import { openTask } from "../../features/tasks/actions.ts";
import { repeats } from "../../time/occurrences.ts";

const MOST_OFFERED = 24;

/** A button for each member, and for taking turns. */
export function peopleCard(scope: Scope, task: Task): Message {
  const { id, assignment } = task;
  const turns = turnsOf(task);
  const isForAll = assignment?.kind === "everyone";
  const own = isForAll ? [] : everyoneOn(scope, task);
  const offered = new Set([...presentMembers(scope, MOST_OFFERED).map(({ userId }) => userId), ...own]);
  const ticked = (isOn: boolean, label: string): string => (isOn ? `✓ ${label}` : label);

  const people = [...offered].map((userId) =>
    actions.switchPerson.button(
      ticked(own.includes(userId), memberName(scope, userId)),
      id,
      userId,
      !own.includes(userId),
    ),
  );
  const moving = (moves: "calendar" | "done", label: string): ReturnType<typeof actions.chooseTurns.button> =>
    actions.chooseTurns.button(
      ticked(turns?.moves === moves, label),
      id,
      turns?.moves === moves ? "none" : moves,
    );

  const round = currentRound(scope, task);
  const [holder, next] = turns ? [round, round + 1].map((each) => whoHas(scope, turns, each)) : [];

  return about(
    task,
    message(
      lines(
        bold(oneLine(task.title, 200)),
        assignmentLines(scope, task) ?? t("For nobody in particular"),
        italic(t("Tap to add or remove. Someone who is missing need only reply to me once.")),
      ),
      ...inRows(
        [...people, actions.switchEveryone.button(ticked(isForAll, t("Everyone")), id, !isForAll)],
        3,
      ),
      repeats(task.timing) &&
        everyoneOn(scope, task).length > 1 && [
          task.timing.kind !== "afterDone" && moving("calendar", t("Turns by date")),
          moving("done", t("Turns by Done")),
        ],
      [
        next !== undefined &&
          next !== holder &&
          actions.swapTurn.button(t("Swap once: {name} first", { name: memberName(scope, next) }), id, next),
        isTask(task) ? openTask.button(t("‹ Back"), id, "edit") : openReminder.button(t("‹ Back"), id),
      ],
    ),
  );
}
