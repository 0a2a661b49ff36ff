import { eq } from "drizzle-orm";
import { UserError } from "../../src/base/errors.ts";
import { rich } from "../../src/base/text/rich.ts";
import { phrase, t } from "../../src/base/text/t.ts";
import { askForArgument } from "../../src/chat/questions/answers.ts";
import {
  answerQuestion,
  askCurrency,
  settleCharges,
  unreadCharge,
  withdrawQuestions,
} from "../../src/chat/requests/money.ts";
import { notes, type Transaction, tasks, transactions, turns } from "../../src/db/tables.ts";
import { requireInvited } from "../../src/engine/access/guests.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { stopListening } from "../../src/engine/questions/question.ts";
import * as actions from "../../src/features/money/actions.ts";
import { chargeCard, chargeList, transactionReceipt } from "../../src/features/money/cards/money.ts";
import {
  periodCard,
  subscriptionCard,
  subscriptionList,
  subscriptionReceipt,
} from "../../src/features/money/cards/money-subscriptions.ts";
import { deleteTransaction } from "../../src/features/money/operations.ts";
import { changeSubscription, splitPlan } from "../../src/features/money/subscriptions.ts";
import { merchantKeyOf, readCharges, type TypedCharge, whyNoCharge } from "../../src/language/index.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";

export const money = new Feature()
  .onCommand("spent", spentCommand)
  .onCommand("subscriptions", (chat) => chat.say(subscriptionList(chat, 0)))
  .onPressShow(actions.chargesPage, (chat, [page]) => chargeList(chat, page))
  .onPressShow(actions.openCharge, (chat, [id]) => chargeCard(chat, findItem(chat, "transaction", id)))
  .onPressShow(actions.dropCharge, (chat, [id]) => transactionReceipt(chat, deleteTransaction(chat, { id })))
  .onPress(actions.changeCurrency, (chat) => {
    requireInvited(chat);
    chat.show(askCurrency(chat));
  })
  .onPress(actions.answerMoney, (chat, [id, value]) => answerCharge(chat, id, value))
  .onPressShow(actions.subscriptionsPage, (chat, [page]) => subscriptionList(chat, page))
  .onPressShow(actions.openSubscription, (chat, [id]) =>
    subscriptionCard(chat, findItem(chat, "subscription", id)),
  )
  .onPress(actions.anotherPlan, (chat, [id, chargeId, was]) => {
    splitPlan(chat, { id, chargeId, was });
    chat.show(subscriptionList(chat, 0));
  })
  .onPressShow(actions.periodMenu, (chat, [id]) => periodCard(findItem(chat, "subscription", id)))
  .onPressShow(actions.setPeriod, (chat, [id, period]) =>
    subscriptionReceipt(chat, changeSubscription(chat, { id, period })),
  )
  .onPress(actions.markSubscription, (chat, [id, status]) => mark(chat, { id, status }))
  .onPress(actions.hearSubscription, (chat, [id, notifies]) => mark(chat, { id, notifies }));

function mark(chat: Chat, input: Parameters<typeof changeSubscription>[1]): void {
  const change = changeSubscription(chat, input);

  // A second press must not replace the card that holds Undo.
  if (change.outcome === "unchanged") chat.toast(t("Already done."));
  else chat.show(subscriptionReceipt(chat, change));
}

function spentCommand(chat: Chat, text: string, ctx: BotContext): void {
  if (!text) {
    const question = askForArgument(chat, "spent", t("What did you spend? For example “15.99 Netflix”."));

    chat.say(chargeList(chat, 0, rich(question)));
    return;
  }

  const charges = readCharges(text, true);
  const doubt = !charges && whyNoCharge(text, true);
  if (!charges) throw doubt ? new UserError(doubt) : unreadCharge();

  spend(chat, { charges }, ctx);
}

export function spend(chat: Chat, { charges }: { charges: TypedCharge[] }, ctx: BotContext): void {
  const drafts = charges.map((charge) => ({ ...charge, saidAt: chat.saidAt, messageId: ctx.msgId }));

  stopListening(chat);
  chat.say(...settleCharges(chat, drafts));
}

export function answerCharge(chat: Chat, id: number, value: string): void {
  const [first, ...others] = answerQuestion(chat, id, value);

  chat.show(
    first ??
      chargeList(chat, 0, t("✅ An amount with no currency is now in {currency}.", { currency: value })),
  );
  chat.say(...others);
}

/** Editing a message edits the charges that it made. False when the message has nothing to do with money. */
export function reviseSpent(chat: Chat, messageId: number, text: string): boolean {
  const charges = chat.rows(transactions).all(eq(transactions.sourceMessageId, messageId));
  const [charge] = charges;
  if (charge && charges.every(({ deletedAt }) => deletedAt !== null)) return true;

  const [waiting] = withdrawQuestions(chat, messageId);
  const phrases = readCharges(text, Boolean(charge ?? waiting));

  if (!charge && !waiting && (!phrases || madeSomethingElse(chat, messageId))) return false;
  if (!phrases && !charge) return false;
  if (!phrases)
    throw new UserError(
      phrase("The edited message no longer reads as a charge, so I changed nothing. /spent can delete it."),
    );

  // The message reads as of when it was sent, so its "yesterday" stays the same day.
  const saidAt = charge?.createdAt ?? waiting?.saidAt ?? chat.saidAt;
  const paired = pairUp(phrases, charges);

  const drafts = phrases.flatMap((phrase, index) =>
    paired[index]?.deletedAt ? [] : { ...phrase, saidAt, messageId, id: paired[index]?.id },
  );
  chat.say(...settleCharges(chat, drafts));

  for (const { id } of charges.filter((each) => each.deletedAt === null && !paired.includes(each))) {
    // It no longer belongs to the message, so editing it back in makes a new charge.
    chat.rows(transactions).update(id, { sourceMessageId: null });
    chat.say(transactionReceipt(chat, deleteTransaction(chat, { id })));
  }

  return true;
}

/** Finds the stored charge for each typed one: by merchant first, and the rest in their order. */
function pairUp(phrases: TypedCharge[], charges: Transaction[]): (Transaction | undefined)[] {
  const free = [...charges];
  const take = (index: number): Transaction | undefined =>
    index === -1 ? undefined : free.splice(index, 1)[0];

  return phrases
    .map(({ merchant }) => take(free.findIndex(({ merchantKey }) => merchantKey === merchantKeyOf(merchant))))
    .map((charge) => charge ?? take(free.findIndex(({ deletedAt }) => deletedAt === null)));
}

function madeSomethingElse(chat: Chat, messageId: number): boolean {
  return Boolean(
    chat.rows(notes).first(eq(notes.sourceMessageId, messageId)) ??
      chat.rows(tasks).first(eq(tasks.sourceMessageId, messageId)) ??
      chat.rows(turns).first(eq(turns.messageId, messageId)),
  );
}
