import { type Button, inRows, type Message, message } from "../../../base/text/message.ts";
import { bold, dotted, lines, paragraphs, rich } from "../../../base/text/rich.ts";
import { oneLine, plural } from "../../../base/text/words.ts";
import type { Subscription } from "../../../db/tables.ts";
import { goneMark, OUTCOME_MARKS, undoButton } from "../../../engine/cards/outcome.ts";
import { listButtons, pageWindow } from "../../../engine/cards/paging.ts";
import type { Change } from "../../../engine/changes/change.ts";
import { type Scope, timeContext } from "../../../engine/scope.ts";
import { formatDay } from "../../../language/format.ts";
import * as actions from "../actions.ts";
import { formatAmount } from "../amounts.ts";
import { PERIOD_NAMES, PERIODS } from "../periods.ts";
import { monthlyTotals, nextRenewal } from "../renewals.ts";
import { listSubscriptions } from "../subscriptions.ts";

export function priceOf(subscription: Subscription): string {
  return `${formatAmount(subscription)} a ${subscription.period}`;
}

function stateOf(scope: Scope, subscription: Subscription): string {
  if (subscription.status === "cancelled") return "cancelled";
  if (subscription.status === "dismissed") return "not a subscription";

  return `renews ${formatDay(nextRenewal(scope, subscription), timeContext(scope))}`;
}

function remarkOn({ status, notifies, period }: Subscription): string {
  if (status !== "active") return "It is out of the monthly total, and I won't mention it again.";

  return notifies
    ? `I'll tell you ${plural(PERIODS[period].noticeDays, "day")} before.`
    : "🔕 No notice before it renews.";
}

function card(scope: Scope, subscription: Subscription, mark: string, undo: Button | null): Message {
  const { id, status, notifies } = subscription;
  const isActive = status === "active";

  return message(
    lines(
      dotted(
        rich(mark, bold(subscription.merchant)),
        status !== "dismissed" && priceOf(subscription),
        stateOf(scope, subscription),
      ),
      remarkOn(subscription),
    ),
    isActive
      ? [
          actions.markSubscription.button("Cancelled", id, "cancelled"),
          actions.markSubscription.button("Not a subscription", id, "dismissed"),
        ]
      : !undo && [actions.markSubscription.button("Track it again", id, "active")],
    isActive && [
      actions.hearSubscription.button(notifies ? "Mute" : "Unmute", id, !notifies),
      actions.periodMenu.button("Change period", id),
    ],
    [undo, actions.subscriptionsPage.button("‹ All", 0)],
  );
}

export function subscriptionCard(scope: Scope, subscription: Subscription): Message {
  return card(scope, subscription, "🔁 ", null);
}

export function subscriptionReceipt(scope: Scope, change: Change<"subscription">): Message {
  const { item, outcome } = change;
  if (item.deletedAt !== null) return message(`${goneMark(change)}${item.merchant}`);

  return card(scope, item, OUTCOME_MARKS[outcome], undoButton(change));
}

export function periodCard({ id, merchant, period }: Subscription): Message {
  const choices = PERIOD_NAMES.map((each) =>
    actions.setPeriod.button(`${each === period ? "✓ " : ""}${PERIODS[each].adverb}`, id, each),
  );

  return message(rich("How often does ", bold(merchant), " renew?"), ...inRows(choices, 2), [
    actions.openSubscription.button("‹ Back", id),
  ]);
}

export function subscriptionList(scope: Scope, page: number): Message {
  const all = listSubscriptions(scope, {});
  if (all.length === 0) {
    return message(
      "No subscriptions yet. Tell me what you pay, like “spent 15.99 on Netflix”, and I'll spot the charges that repeat.",
    );
  }

  const { offset, limit } = pageWindow(page, all.length);
  const shown = all.slice(offset, offset + limit);
  const totals = monthlyTotals(all).map(formatAmount).join(" + ");

  const entries = shown.map((subscription, index) =>
    dotted(
      `${offset + index + 1}. ${oneLine(subscription.merchant, 40)}`,
      subscription.status === "active" && priceOf(subscription),
      stateOf(scope, subscription),
      subscription.status === "active" && !subscription.notifies && "🔕",
    ),
  );

  return message(
    paragraphs(lines("🔁 Subscriptions", ...entries), totals !== "" && rich("Monthly total: ", bold(totals))),
    ...listButtons(
      { ids: shown.map(({ id }) => id), offset, total: all.length },
      actions.openSubscription.button,
      actions.subscriptionsPage.button,
    ),
  );
}
