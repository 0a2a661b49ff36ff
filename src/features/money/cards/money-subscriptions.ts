import { type Button, inRows, type Message, message } from "../../../base/text/message.ts";
import { bold, dotted, lines, paragraphs, type Rich, rich } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import type { Subscription } from "../../../db/tables.ts";
import { outcomeLine, undoButton } from "../../../engine/cards/outcome.ts";
import { listButtons, listingOf } from "../../../engine/cards/paging.ts";
import type { Change } from "../../../engine/changes/change.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatDay } from "../../../language/format.ts";
import * as actions from "../actions.ts";
import { formatAmount } from "../amounts.ts";
import { PERIOD_NAMES, PERIODS } from "../periods.ts";
import { monthlyTotals, nextRenewal } from "../renewals.ts";
import { listSubscriptions } from "../subscriptions.ts";

export function priceOf(subscription: Subscription): string {
  return t(
    "{period, select, week {{price} a week} month {{price} a month} quarter {{price} a quarter} other {{price} a year}}",
    { price: formatAmount(subscription), period: subscription.period },
  );
}

function stateOf(scope: Scope, subscription: Subscription): string {
  if (subscription.status === "cancelled") return t("cancelled");
  if (subscription.status === "dismissed") return t("not a subscription");

  return t("renews {day}", { day: formatDay(nextRenewal(scope, subscription), timeContext(scope)) });
}

function remarkOn({ status, notifies, period }: Subscription): string {
  if (status !== "active") return t("It is out of the monthly total, and I won't mention it again.");

  return notifies
    ? t("I'll tell you {days, plural, one {# day} other {# days}} before.", {
        days: PERIODS[period].noticeDays,
      })
    : t("🔕 No notice before it renews.");
}

function card(scope: Scope, subscription: Subscription, title: Rich, undo: Button | null): Message {
  const { id, status, notifies } = subscription;
  const isActive = status === "active";

  return message(
    lines(
      dotted(title, status !== "dismissed" && priceOf(subscription), stateOf(scope, subscription)),
      remarkOn(subscription),
    ),
    isActive
      ? [
          actions.markSubscription.button(t("Cancelled"), id, "cancelled"),
          actions.markSubscription.button(t("Not a subscription"), id, "dismissed"),
        ]
      : !undo && [actions.markSubscription.button(t("Track it again"), id, "active")],
    isActive && [
      actions.hearSubscription.button(notifies ? t("Mute") : t("Unmute"), id, !notifies),
      actions.periodMenu.button(t("Change period"), id),
    ],
    [undo, actions.subscriptionsPage.button(t("‹ All"), 0)],
  );
}

export function subscriptionCard(scope: Scope, subscription: Subscription): Message {
  return card(scope, subscription, rich("🔁 ", bold(subscription.merchant)), null);
}

export function subscriptionReceipt(scope: Scope, change: Change<"subscription">): Message {
  const { item } = change;
  if (item.deletedAt !== null) return message(outcomeLine(change, item.merchant));

  return card(scope, item, outcomeLine(change, bold(item.merchant)), undoButton(change));
}

export function periodCard({ id, merchant, period }: Subscription): Message {
  const labels = { week: t("Weekly"), month: t("Monthly"), quarter: t("Quarterly"), year: t("Yearly") };
  const choices = PERIOD_NAMES.map((each) =>
    actions.setPeriod.button(`${each === period ? "✓ " : ""}${labels[each]}`, id, each),
  );

  return message(
    t.rich("How often does {merchant} renew?", { merchant: bold(merchant) }),
    ...inRows(choices, 2),
    [actions.openSubscription.button(t("‹ Back"), id)],
  );
}

export function subscriptionList(scope: Scope, page: number): Message {
  const all = listSubscriptions(scope, {});
  if (all.length === 0) {
    return message(
      t(
        "No subscriptions yet. Tell me what you pay, like “spent 15.99 on Netflix”, and I'll spot the charges that repeat.",
      ),
    );
  }

  const listing = listingOf(all, page);
  const totals = monthlyTotals(all).map(formatAmount).join(" + ");

  const entries = listing.shown.map((subscription, index) =>
    dotted(
      `${listing.offset + index + 1}. ${oneLine(subscription.merchant, 40)}`,
      subscription.status === "active" && priceOf(subscription),
      stateOf(scope, subscription),
      subscription.status === "active" && !subscription.notifies && "🔕",
    ),
  );

  return message(
    paragraphs(
      lines(t("🔁 Subscriptions"), ...entries),
      totals !== "" && t.rich("Monthly total: {totals}", { totals: bold(totals) }),
    ),
    ...listButtons(listing, actions.openSubscription.button, actions.subscriptionsPage.button),
  );
}
