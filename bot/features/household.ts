import { UserError } from "../../src/base/errors.ts";
import type { Message } from "../../src/base/text/message.ts";
import { phrase, t } from "../../src/base/text/t.ts";
import { finishInGroup, undoInGroup } from "../../src/chat/agenda/group-rows.ts";
import { listCard } from "../../src/chat/agenda/list-card.ts";
import { findList } from "../../src/chat/agenda/stored.ts";
import { choosePerson, chooseSelf, keepName } from "../../src/chat/people/actions.ts";
import { answerAsSelf, answerWho } from "../../src/chat/people/answer.ts";
import { handOver } from "../../src/chat/people/assign.ts";
import { whoseCard } from "../../src/chat/people/finding.ts";
import { peopleCard } from "../../src/chat/people/menu.ts";
import { companyOf } from "../../src/chat/people/whom.ts";
import { setOwnZone } from "../../src/chat/people/zones.ts";
import { askForArgument } from "../../src/chat/questions/answers.ts";
import { itemLookups } from "../../src/chat/requests/lookups.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import * as actions from "../../src/features/people/actions.ts";
import { peopleOf } from "../../src/features/people/assignment.ts";
import { assignItem, changePeople, setTurns, swapTurns } from "../../src/features/people/operations.ts";
import { assigningIn } from "../../src/language/intent/people.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";
import { repliedTo } from "../said.ts";
import { editItems, whichItem } from "./changes.ts";

function showAll(chat: Chat, [first, ...others]: Message[]): void {
  if (first) chat.show(first);
  chat.say(...others);
}

/** In privacy mode a sentence reaches the bot only as a reply, and a command always does. */
function assign(chat: Chat, text: string, ctx: BotContext): void {
  if (!chat.workspace.isGroup) throw new UserError(phrase("Only in a group can an item be for someone."));

  const lookups = itemLookups(chat, repliedTo(ctx.message)?.message_id);
  const intent = assigningIn(text, { ...lookups, company: companyOf(chat) }, true);

  if (intent?.kind === "edit") editItems(chat, intent);
  else if (intent) whichItem(chat, intent, ctx);
  else if (!text)
    chat.say(askForArgument(chat, "assign", t("What, and to whom? Such as “the parcel to Ana”.")));
  else if (lookups.itemsNamed(text).fitting.length > 0) chat.say(whoseCard(chat, text));
  else
    throw new UserError(phrase("Name a reminder or task and a person, as in “/assign the parcel to Ana”."));
}

export const household = new Feature()
  .onCommand("assign", assign)
  .onPress(choosePerson, (chat, [id, userId]) =>
    showAll(chat, answerWho(chat, id, [{ is: "picked", userId }])),
  )
  .onPressShow(actions.chooseOwnZone, (chat, [timezone]) => setOwnZone(chat, { timezone }))
  .onPress(chooseSelf, (chat, [id]) => showAll(chat, answerAsSelf(chat, id)))
  .onPress(keepName, (chat, [id]) => showAll(chat, answerWho(chat, id, null)))
  .onPressShow(actions.peopleMenu, (chat, [id]) => peopleCard(chat, findItem(chat, "task", id)))
  .onPressShow(actions.switchPerson, (chat, [id, userId, isOn]) => {
    // On the card of what is for everyone no name is ticked, so a tap picks that one person.
    const change =
      isOn && findItem(chat, "task", id).assignment?.kind === "everyone"
        ? assignItem(chat, { id, assignment: { kind: "people", userIds: [userId] } })
        : changePeople(chat, { id, [isOn ? "add" : "remove"]: [userId] });

    return peopleCard(chat, change.item);
  })
  .onPressShow(actions.switchEveryone, (chat, [id, isOn]) =>
    peopleCard(chat, assignItem(chat, { id, assignment: isOn ? { kind: "everyone" } : null }).item),
  )
  .onPressShow(actions.chooseTurns, (chat, [id, moves]) =>
    peopleCard(chat, setTurns(chat, { id, moves: moves === "none" ? null : moves }).item),
  )
  .onPressShow(actions.swapTurn, (chat, [id, userId]) => {
    const task = findItem(chat, "task", id);
    if (peopleOf(chat, task).includes(userId)) throw new UserError(phrase("It is their turn already."));

    return handOver(chat, task, swapTurns(chat, { id, between: [userId] }));
  })
  .onPress(actions.groupDone, (chat, [workspaceId, id, at, listId, place]) => {
    const list = findList(chat, listId);
    const done = finishInGroup(chat, workspaceId, id, at);

    chat.show(listCard(chat, list, place));
    chat.say(done);
  })
  .onPressShow(actions.groupUndo, (chat, [workspaceId, bulkId]) => undoInGroup(chat, workspaceId, bulkId));
