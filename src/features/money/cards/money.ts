import { type Message, message } from "../../../base/text/message.ts";
import {
  bold,
  dotted,
  italic,
  lines,
  type Part,
  paragraphs,
  type Rich,
  rich,
} from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { type Transaction, transactions } from "../../../db/tables.ts";
import { outcomeLine, undoButton } from "../../../engine/cards/outcome.ts";
import { listButtons, pageWindow } from "../../../engine/cards/paging.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatDay } from "../../../language/format.ts";
import * as actions from "../actions.ts";
import { formatAmount } from "../amounts.ts";
import {
  KEPT,
  listTransactions,
  priceNotice,
  spentThisMonth,
  type TransactionChange,
} from "../operations.ts";
import { seriesOf, subscriptionTo } from "../plans.ts";
import { nextRenewal } from "../renewals.ts";
import { endedNotice } from "../subscriptions.ts";
import { priceOf } from "./money-subscriptions.ts";

function chargeLine(scope: Scope, charge: Transaction): Rich {
  return dotted(
    bold(formatAmount(charge)),
    charge.merchant,
    formatDay(charge.spentAt, timeContext(scope)),
    charge.tags.length > 0 && charge.tags.map((tag) => `#${tag}`).join(" "),
  );
}

export function transactionReceipt(scope: Scope, change: TransactionChange): Message {
  const { item: charge, outcome, news } = change;
  const line = chargeLine(scope, charge);
  const heading =
    outcome === "created" ? rich("💸 ", line) : lines(outcomeLine(change, line), endedNotice(scope));
  if (charge.deletedAt !== null) return message(heading, [undoButton(change)]);

  const subscription = subscriptionTo(scope, charge);
  const isKept = subscription !== undefined && subscription.status !== "dismissed";
  const renewsIt = isKept && (news !== undefined || seriesOf(scope, subscription)?.last.id === charge.id);
  if (!renewsIt) return message(heading, [undoButton(change)]);

  if (subscription.status === "cancelled") {
    const warning = outcome === "created" && t("⚠️ You marked this subscription as cancelled.");
    const revive = actions.markSubscription.button(t("It's active again"), subscription.id, "active");

    return message(lines(heading, warning), [revive, undoButton(change)]);
  }

  const day = formatDay(nextRenewal(scope, subscription), timeContext(scope));
  const isFound = news?.kind === "found";

  return message(
    lines(
      heading,
      news?.kind === "price" && priceNotice(charge, news.was),
      isFound
        ? t("🔁 Looks like a subscription: {price}, next {day}", { price: priceOf(subscription), day })
        : t("🔁 Renews {day}", { day }),
    ),
    [
      isFound && actions.markSubscription.button(t("Not a subscription"), subscription.id, "dismissed"),
      news?.kind === "price" &&
        actions.anotherPlan.button(t("It's another plan"), subscription.id, charge.id, news.was),
      undoButton(change),
    ],
  );
}

export function chargeCard(scope: Scope, charge: Transaction): Message {
  return message(
    lines(
      rich("💸 ", chargeLine(scope, charge)),
      charge.sourceMessageId !== null && italic(t("To correct it, edit the message that you sent.")),
    ),
    [actions.dropCharge.button(t("Delete"), charge.id), actions.chargesPage.button(t("‹ All"), 0)],
  );
}

export function chargeList(scope: Scope, page: number, footer?: Part): Message {
  const window = pageWindow(page, scope.rows(transactions).count(KEPT));
  const { transactions: shown, total } = listTransactions(scope, window);
  const { currency } = scope.workspace.preferences;

  const entries = shown.map((charge, index) =>
    dotted(
      `${window.offset + index + 1}. ${formatAmount(charge)}`,
      oneLine(charge.merchant, 40),
      italic(formatDay(charge.spentAt, timeContext(scope))),
    ),
  );
  const spent = spentThisMonth(scope).map(formatAmount).join(" + ") || t("nothing yet");
  const usual = currency ? t("Usual currency: {currency}", { currency }) : t("Set the usual currency");

  return message(
    total === 0
      ? paragraphs(t("No charges yet."), footer ?? t("Try “spent 15.99 on Netflix”."))
      : paragraphs(lines(t.rich("💸 This month: {spent}", { spent: bold(spent) }), ...entries), footer),
    ...listButtons({ ...window, shown, total }, actions.openCharge.button, actions.chargesPage.button),
    [actions.changeCurrency.button(usual)],
  );
}
