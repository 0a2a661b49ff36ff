import { eq } from "drizzle-orm";
import { requireInvited } from "../../src/access/guests.ts";
import { chargeCard, chargeList, transactionReceipt } from "../../src/cards/money.ts";
import * as actions from "../../src/cards/money-actions.ts";
import {
  periodCard,
  subscriptionCard,
  subscriptionList,
  subscriptionReceipt,
} from "../../src/cards/money-subscriptions.ts";
import { findItem } from "../../src/changes/items.ts";
import { notes, tasks, transactions, turns } from "../../src/db/tables.ts";
import { UserError } from "../../src/errors.ts";
import { currenciesFor } from "../../src/money/currencies.ts";
import { deleteTransaction } from "../../src/money/operations.ts";
import { readPhrase } from "../../src/money/phrase.ts";
import {
  answerQuestion,
  askCurrency,
  settleCharge,
  unreadCharge,
  withdrawQuestion,
} from "../../src/money/request.ts";
import { changeSubscription } from "../../src/money/subscriptions.ts";
import { askForArgument } from "../../src/questions/answers.ts";
import { listeningQuestion, stopListening } from "../../src/questions/question.ts";
import { message } from "../../src/text/message.ts";
import { rich } from "../../src/text/rich.ts";
import type { BotContext, Chat, Step } from "../context.ts";
import { Feature, isCommand, isPlainMessage } from "../feature.ts";

export function money(): Feature {
  const feature = new Feature();

  // A bare /spent is often only a look at the list, so a next message that is no charge is a new subject.
  feature.filter(isCommand("spent"), (ctx, next) => {
    const isAnswer = !(ctx.message?.text ?? ctx.message?.caption)?.startsWith("/");

    if (isAnswer && !readPhrase(ctx.said.text, true)) {
      ctx.said = { ...ctx.said, command: null };
      ctx.commit(stopListening);
    }

    return next();
  });

  return feature
    .onCommand("spent", spentCommand)
    .onCommand("subscriptions", (chat) => chat.say(subscriptionList(chat, 0)))
    .onPress(actions.chargesPage, (chat, [page]) => chat.show(chargeList(chat, page)))
    .onPress(actions.openCharge, (chat, [id]) =>
      chat.show(chargeCard(chat, findItem(chat, "transaction", id))),
    )
    .onPress(actions.dropCharge, (chat, [id]) =>
      chat.show(transactionReceipt(chat, deleteTransaction(chat, { id }))),
    )
    .onPress(actions.changeCurrency, (chat) => {
      requireInvited(chat);
      chat.show(askCurrency(chat));
    })
    .onPress(actions.answerMoney, (chat, [id, value]) => answer(chat, id, value))
    .onPress(actions.subscriptionsPage, (chat, [page]) => chat.show(subscriptionList(chat, page)))
    .onPress(actions.openSubscription, (chat, [id]) =>
      chat.show(subscriptionCard(chat, findItem(chat, "subscription", id))),
    )
    .onPress(actions.periodMenu, (chat, [id]) => chat.show(periodCard(findItem(chat, "subscription", id))))
    .onPress(actions.setPeriod, (chat, [id, period]) =>
      chat.show(subscriptionReceipt(chat, changeSubscription(chat, { id, period }))),
    )
    .onPress(actions.markSubscription, (chat, [id, status]) => mark(chat, { id, status }))
    .onPress(actions.hearSubscription, (chat, [id, notifies]) => mark(chat, { id, notifies }));
}

function mark(chat: Chat, input: Parameters<typeof changeSubscription>[1]): void {
  const change = changeSubscription(chat, input);

  // A second press must not replace the card that holds Undo.
  if (change.outcome === "unchanged") chat.toast("Already done.");
  else chat.show(subscriptionReceipt(chat, change));
}

function spentCommand(chat: Chat, text: string, ctx: BotContext): void {
  if (!text) {
    const question = askForArgument(chat, "spent", "What did you spend? For example “15.99 Netflix”.");

    chat.say(chargeList(chat, 0, rich(question)));
    return;
  }

  const phrase = readPhrase(text, true);
  if (!phrase) throw unreadCharge();

  chat.say(settleCharge(chat, { ...phrase, saidAt: chat.saidAt, messageId: ctx.message?.message_id }));
}

export function spentRequest(ctx: BotContext): Step | null {
  const phrase = isPlainMessage(ctx) ? readPhrase(ctx.said.text, false) : null;
  if (!phrase) return null;

  return (chat) => {
    stopListening(chat);
    chat.say(settleCharge(chat, { ...phrase, saidAt: chat.saidAt, messageId: ctx.message?.message_id }));
  };
}

function answer(chat: Chat, id: number, value: string): void {
  chat.show(
    answerQuestion(chat, id, value) ??
      chargeList(chat, 0, `✅ An amount with no currency is now in ${value}.`),
  );
}

/** A currency, typed in answer to the question for one. Anything else is a new subject. */
export function moneyAnswer(ctx: BotContext): Step | null {
  const question = isPlainMessage(ctx) ? listeningQuestion(ctx.scope()) : undefined;
  if (question?.body.kind !== "money") return null;

  const typed = ctx.said.text.replace(/^in |[.!]$/gi, "").toUpperCase();
  const [code, another] = currenciesFor(typed);

  if (code && !another) return (chat) => answer(chat, question.id, code);
  if (!code && !/^[A-Z]{3}$/.test(typed)) return null;

  return (chat) =>
    chat.say(
      message("⚠️ I need the currency's three-letter code, such as USD or CHF. Try again, or /cancel."),
    );
}

/** Editing a message edits the charge that it made. False when the message has nothing to do with money. */
export function reviseSpent(chat: Chat, messageId: number, text: string): boolean {
  const charge = chat.rows(transactions).first(eq(transactions.sourceMessageId, messageId));
  if (charge && charge.deletedAt !== null) return true;

  const waiting = withdrawQuestion(chat, messageId);
  const phrase = readPhrase(text, Boolean(charge ?? waiting));

  if (!charge && !waiting && (!phrase || madeSomethingElse(chat, messageId))) return false;
  if (!phrase && !charge) return false;
  if (!phrase)
    throw new UserError(
      "The edited message no longer reads as a charge, so I changed nothing. /spent can delete it.",
    );

  // The message reads as of when it was sent, so its "yesterday" stays the same day.
  const saidAt = charge?.createdAt ?? waiting?.saidAt ?? chat.saidAt;

  chat.say(settleCharge(chat, { ...phrase, saidAt, messageId, id: charge?.id }));
  return true;
}

function madeSomethingElse(chat: Chat, messageId: number): boolean {
  return Boolean(
    chat.rows(notes).first(eq(notes.sourceMessageId, messageId)) ??
      chat.rows(tasks).first(eq(tasks.sourceMessageId, messageId)) ??
      chat.rows(turns).first(eq(turns.messageId, messageId)),
  );
}
