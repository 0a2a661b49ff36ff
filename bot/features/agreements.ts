import { desc, eq, isNotNull } from "drizzle-orm";
import { UserError } from "../../src/base/errors.ts";
import { message } from "../../src/base/text/message.ts";
import { phrase, t } from "../../src/base/text/t.ts";
import { bulkReceipt } from "../../src/chat/bulk/receipt.ts";
import { changeAlert } from "../../src/chat/people/alerts.ts";
import { answerWho } from "../../src/chat/people/answer.ts";
import { alertInView, markGiven } from "../../src/chat/people/caring.ts";
import { recipientAt } from "../../src/chat/people/elsewhere.ts";
import { moveToOwnClock } from "../../src/chat/people/zones.ts";
import { hasButton, itemsInMind } from "../../src/chat/requests/in-mind.ts";
import { outbox, agreements as table } from "../../src/db/tables.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { together } from "../../src/engine/changes/together.ts";
import { findQuestion, stopListening } from "../../src/engine/questions/question.ts";
import type { Scope } from "../../src/engine/scope.ts";
import * as actions from "../../src/features/agreements/actions.ts";
import { keepWithdrawn } from "../../src/features/agreements/answers.ts";
import { agreementsCard } from "../../src/features/agreements/cards/agreements.ts";
import { setClock } from "../../src/features/agreements/clocks.ts";
import { agreementWith, answerRequest } from "../../src/features/agreements/consent.ts";
import { fitsName } from "../../src/features/agreements/names.ts";
import { remindersFor } from "../../src/features/agreements/sending.ts";
import { findReminder, saveReminder } from "../../src/features/reminders/operations.ts";
import type { Situation } from "../../src/language/intent/situation.ts";
import type { IntentOf } from "../../src/language/intent.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature, shownValues } from "../feature.ts";
import { repliedTo } from "../said.ts";

export const agreements = new Feature()
  .onCommand("agreements", (chat) => chat.say(agreementsCard(chat)))
  // The alert that it is on must stay readable.
  .onPress(actions.showAgreements, (chat) => chat.say(agreementsCard(chat)))
  .onPressShow(actions.allowSender, (chat, [id]) => receipt(chat, answerRequest(chat, { id, agrees: true })))
  .onPressShow(actions.declineSender, (chat, [id]) =>
    receipt(chat, answerRequest(chat, { id, agrees: false })),
  )
  .onPressShow(actions.chooseClock, (chat, [id, isTheirs]) => receipt(chat, setClock(chat, { id, isTheirs })))
  .onPressShow(actions.useOwnClock, (chat, [id]) => moveToOwnClock(chat, id))
  .onPressShow(actions.undoGiven, (chat, [id, at]) => markGiven(chat, { id, at, done: false }))
  .onPressShow(actions.dropAlert, (chat, [id]) => receipt(chat, saveReminder(chat, { id, alert: null })))
  .onPressShow(actions.chooseContact, (chat, [id, pick]) => {
    const { alert } = findReminder(chat, id);
    if (alert?.toId !== null) throw new UserError(phrase("That button is out of date."));

    return receipt(chat, saveReminder(chat, { id, alert: { name: alert.name, pick } }));
  })
  .onPressShow(actions.keepAsOwn, (chat, [id]) => {
    const { bulkId } = together(chat, () => keepWithdrawn(chat, { id }));

    return bulkReceipt(chat, { bulkId, refused: [] });
  })
  .onPress(actions.chooseRecipient, (chat, [questionId, index]) => {
    const userId = recipientAt(chat, findQuestion(chat, questionId, "who"), index);
    const [first, ...others] = answerWho(chat, questionId, [{ is: "picked", userId }]);

    if (first) chat.show(first);
    chat.say(...others);
  });

export function alertInWords(chat: Chat, { said }: IntentOf<"alert">, ctx: BotContext): void {
  stopListening(chat);
  chat.say(changeAlert(chat, said, repliedTo(ctx.message)?.message_id));
}

export function offerToDecline(chat: Chat, { agreementId }: IntentOf<"leaveAlone">): void {
  const name = chat.rows(table).get(agreementId)?.name ?? "";

  chat.say(
    message(
      t("Nothing is changed yet. “skip” lets this time pass. If you stop them all, I tell {name}.", { name }),
      [actions.declineSender.button(t("Stop all reminders from {name}", { name }), agreementId)],
    ),
  );
}

/** Namesakes are told apart in the list. */
export function answerInWords(chat: Chat, { ids: [id, other], agrees }: IntentOf<"answerRequest">): void {
  chat.say(id && !other ? receipt(chat, answerRequest(chat, { id, agrees })) : agreementsCard(chat));
}

export function agreementLookups(
  scope: Scope,
  ctx: BotContext,
): Pick<Situation, "agreementsWith" | "requestShown" | "titleSentTo" | "alertInView" | "agreementInView"> {
  const replied = repliedTo(ctx.message);
  const isShown = (id: number): boolean =>
    replied
      ? shownValues(replied, actions.allowSender).some(([shown]) => shown === id)
      : hasButton(
          scope.rows(outbox).first(isNotNull(outbox.messageId), desc(outbox.messageId), desc(outbox.id)),
          actions.allowSender.button("", id).data,
        );

  return {
    agreementsWith: (name, covers) =>
      scope
        .rows(table)
        .all(eq(table.covers, covers))
        .flatMap((each) => (fitsName(each.name, name) ? each.id : [])),
    titleSentTo: (name, words) => remindersFor(scope, name, words)[0]?.title,
    alertInView: () => Boolean(alertInView(scope, replied?.message_id)),
    agreementInView() {
      const [item] = itemsInMind(scope, replied?.message_id).items;

      return item && "title" in item && item.sentBy
        ? agreementWith(scope, item.sentBy.id, "reminders")?.id
        : undefined;
    },
    requestShown() {
      const [id, other] = scope.rows(table).ids(eq(table.status, "asked")).filter(isShown);

      return other === undefined ? id : undefined;
    },
  };
}
