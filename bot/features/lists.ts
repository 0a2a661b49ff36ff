import { UserError } from "../../src/base/errors.ts";
import { phrase, t } from "../../src/base/text/t.ts";
import { oneLine } from "../../src/base/text/words.ts";
import { askForArgument } from "../../src/chat/questions/answers.ts";
import { askWhichList, doOnList, readListCommand, type Said } from "../../src/chat/requests/lists.ts";
import { addTask } from "../../src/chat/requests/tasks.ts";
import { changes, type List, lists as listRows } from "../../src/db/tables.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { undoChange } from "../../src/engine/changes/undo.ts";
import { closeQuestion, findQuestion } from "../../src/engine/questions/question.ts";
import * as actions from "../../src/features/lists/actions.ts";
import { formerCopy, listCard, listsCard } from "../../src/features/lists/cards.ts";
import { listMeant, listNames } from "../../src/features/lists/find.ts";
import { redrawList } from "../../src/features/lists/live.ts";
import { restoreList, saveList } from "../../src/features/lists/operations.ts";
import { itemsIn, readListWords } from "../../src/language/index.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";

export const saidIn = ({ msg }: BotContext): Said | undefined =>
  msg && { messageId: msg.message_id, date: msg.date };

function listCommand(chat: Chat, text: string, ctx: BotContext): void {
  const [only, other] = listNames(chat);

  if (text) {
    const { list, deed } = readListCommand(chat, text);
    chat.say(doOnList(chat, list, deed, saidIn(ctx)));
  } else chat.say(only && !other ? doOnList(chat, only.id, "show") : listsCard(chat, false, 0));
}

/** "/add cheese", or "/add socks to the packing list". */
function addCommand(chat: Chat, text: string, ctx: BotContext): void {
  const among = listNames(chat).map(({ id }) => id);
  const [only = t("Shopping"), other] = among;
  const deed = { add: itemsIn(text) };

  if (!text) chat.say(askForArgument(chat, "add", t("What shall I add to the list?")));
  else if (
    readListWords(`add ${text}`).some(
      ({ name, mayBeNew }) => name && (mayBeNew || listMeant(listNames(chat), name)),
    )
  )
    listCommand(chat, `add ${text}`, ctx);
  else
    chat.say(
      other
        ? askWhichList(chat, { kind: "whichList", among, deed })
        : doOnList(chat, only, deed, saidIn(ctx)),
    );
}

/** A press counts on any copy of a list. An older copy then gives way, unless the list has no other message. */
function afterPress(chat: Chat, list: List, ctx: BotContext): void {
  if (list.messageId === ctx.msgId) redrawList(chat, list);
  else
    chat.show(list.messageId === null && list.deletedAt === null ? listCard(chat, list) : formerCopy(list));
}

function tick(chat: Chat, [id, entryId, done]: [number, number, boolean], ctx: BotContext): void {
  const list = findItem(chat, "list", id, { orDeleted: true });
  const entry = list.deletedAt === null && list.entries.find((each) => each.id === entryId);

  if (entry) saveList(chat, { id, [done ? "tick" : "untick"]: [entryId] });
  // In a busy group the message follows a few seconds later.
  chat.toast(entry ? `${done ? "☑" : "☐"} ${oneLine(entry.text, 60)}` : t("That is no longer on the list."));
  afterPress(chat, list, ctx);
}

export const lists = new Feature()
  .onCommand("list", listCommand)
  .onCommand("add", addCommand)
  .onCommand("lists", (chat) => chat.say(listsCard(chat, false, 0)))
  .onPressShow(actions.listsPage, (chat, [inTrash, page]) => listsCard(chat, inTrash, page))
  .onPressShow(actions.openList, (chat, [id]) => listCard(chat, findItem(chat, "list", id)))
  .onPressShow(actions.bringBackList, (chat, [id]) => listCard(chat, restoreList(chat, { id }).item))
  .onPress(actions.tickEntry, tick)
  .onPress(actions.clearTicked, (chat, [id], ctx) =>
    afterPress(chat, saveList(chat, { id, clear: true }).item, ctx),
  )
  .onPress(actions.turnList, (chat, [id, page], ctx) => {
    const list = findItem(chat, "list", id);

    if (list.messageId === ctx.msgId) chat.rows(listRows).set(id, { page });
    afterPress(chat, list, ctx);
  })
  .onPress(actions.undoOnList, (chat, [id], ctx) => {
    const change = chat.rows(changes).get(id);
    if (change?.kind !== "list") throw new UserError(phrase("That is too old to undo."));

    undoChange(chat, { id });
    chat.toast(t("↩️ Undone"));
    afterPress(chat, findItem(chat, "list", change.itemId, { orDeleted: true }), ctx);
  })
  .onPress(actions.pickList, (chat, [questionId, id]) => {
    const { deed, task = "" } = findQuestion(chat, questionId, "whichList");
    closeQuestion(chat, questionId);

    const [first, ...others] = id
      ? [doOnList(chat, id, deed)]
      : addTask(chat, task, { messageId: null, attachment: null });
    if (first) chat.show(first);
    chat.say(...others);
  });
