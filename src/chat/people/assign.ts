// What "give the parcel to Ana", "add Cy to the bins" and "swap the bins" do to one item.

import { UserError } from "../../base/errors.ts";
import { type Message, message } from "../../base/text/message.ts";
import { italic, join, lines } from "../../base/text/rich.ts";
import { phrase, t } from "../../base/text/t.ts";
import { type Task, tasks } from "../../db/tables.ts";
import { memberName, mentionOf } from "../../engine/access/members.ts";
import type { Change } from "../../engine/changes/change.ts";
import { receipt } from "../../engine/changes/hooks.ts";
import type { Named } from "../../engine/named.ts";
import { longRows } from "../../engine/patience.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { peopleOf } from "../../features/people/assignment.ts";
import { IN_TURNS } from "../../features/people/leavers.ts";
import {
  assignItem,
  changePeople,
  coverTurn,
  everyoneOn,
  setTurns,
  sitOut,
  swapTurns,
} from "../../features/people/operations.ts";
import { turnsOf } from "../../features/people/turns.ts";
import { redrawRing } from "../../features/reminders/redraw.ts";
import { formatInstant } from "../../language/format.ts";
import type { Assigning, Who } from "../../language/whom.ts";
import { waitingRing } from "../edits/item.ts";
import { askWho } from "./question.ts";
import { assignmentOf, doubtAbout, userIdsOf } from "./whom.ts";

function asTask(item: Named): Task {
  if (!("title" in item)) throw new UserError(phrase("Only a reminder or a task can be for someone."));

  return item;
}

/** Null, with nothing changed, where a name has to be asked about. */
export function tryAssigning(scope: Scope, item: Named, edit: Assigning): Change<"task"> | null {
  const task = asTask(item);
  if (doubtAbout(scope, edit)) return null;

  const { id } = task;
  const userIds = userIdsOf(scope, edit);
  const [first, second] = userIds;

  switch (edit.how) {
    case "add":
    case "remove":
      return changePeople(scope, { id, [edit.how]: userIds });
    case "share":
      return setTurns(scope, { id, moves: null });
    case "skip":
      return sitOut(scope, { id, userId: first ?? 0 });
    case "pass":
      if (turnsOf(task) && peopleOf(scope, task).includes(scope.userId ?? 0)) return swapTurns(scope, { id });

      throw new UserError(
        phrase(
          "Nothing is changed. Reply with who does it, as in “Bo can do it”, with a later time, or with “skip”.",
        ),
      );
    case "swap": {
      // "Swap with Cy" is about the speaker's own turn, if they have one.
      const own = first && !second ? everyoneOn(scope, task).filter((userId) => userId === scope.userId) : [];

      return swapTurns(scope, { id, between: [...new Set([...userIds, ...own])].slice(0, 2) });
    }
    default:
      if (edit.how === "cover" && first && (!second || turnsOf(task)))
        return coverTurn(scope, { id, userId: first });

      return edit.turns && !first
        ? setTurns(scope, { id, moves: edit.turns })
        : assignItem(scope, { id, assignment: assignmentOf(scope, edit) });
  }
}

export function applyAssigning(scope: Scope, item: Named, edit: Assigning): Message {
  const task = asTask(item);
  const change = tryAssigning(scope, task, edit);
  if (change) return handOver(scope, task, change);

  return askWho(scope, edit, { for: "edit", taskId: task.id, how: edit.how }, task.title) as Message;
}

/** The receipt, which notifies those who have just been given it. A ring that waits for Done shows them too. */
export function handOver(scope: Scope, before: Task, change: Change<"task">): Message {
  const task = change.item;
  const had = [scope.userId, ...(peopleOf(scope, task).length > 1 ? everyoneOn : peopleOf)(scope, before)];
  const given =
    task.assignment?.kind === "everyone" ? [] : peopleOf(scope, task).filter((id) => !had.includes(id));
  const names = join(
    ", ",
    given.map((userId) => mentionOf(scope, userId)),
  );

  const ring = waitingRing(scope, task);
  if (ring && change.changeId !== null) redrawRing(scope, ring.id);

  const card = receipt(scope, change);
  const text = lines(
    card,
    given.length > 0 && t.rich("{names}: this one is yours now.", { names }),
    turnsOf(before) && !turnsOf(task) && italic(t("Nobody takes turns at it any more.")),
  );

  return { ...card, ...text };
}

/** "Cy is away till Sunday" is about all that Cy takes turns at. */
export function excuseFromTurns(scope: Scope, who: Who, until: number): Message[] {
  const [userId = 0] = userIdsOf(scope, { people: [who] });
  const receipts = longRows(scope, tasks, IN_TURNS)
    .filter((task) => everyoneOn(scope, task).includes(userId))
    .flatMap((task) => {
      const change = sitOut(scope, { id: task.id, userId, until });

      return change.changeId === null ? [] : handOver(scope, task, change);
    });
  const values = { name: memberName(scope, userId), time: formatInstant(until, timeContext(scope)) };

  return [...receipts, message(t("{name} has no turn before {time}.", values))];
}
