import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import { inEnglish } from "../../../base/text/t.ts";
import type { Subscription, Transaction } from "../../../db/tables.ts";
import { findItem } from "../../../engine/changes/items.ts";
import { type Scope, zoneOf } from "../../../engine/scope.ts";
import { decimalOf, formatAmount } from "../../../features/money/amounts.ts";
import { subscriptionList } from "../../../features/money/cards/money-subscriptions.ts";
import {
  deleteTransaction,
  listTransactions,
  saveTransaction,
  spentThisMonth,
} from "../../../features/money/operations.ts";
import { monthlyTotals, nextRenewal } from "../../../features/money/renewals.ts";
import { changeSubscription, listSubscriptions } from "../../../features/money/subscriptions.ts";
import { instantOf, localDate } from "../../../time/local.ts";
import { askCurrency } from "../../requests/money.ts";
import { asked, confirmed, defineTool, required, type ToolOutcome, toolId } from "./tool.ts";

const LISTED = 20;

const amounts = (sums: ReturnType<typeof monthlyTotals>): string[] => inEnglish(() => sums.map(formatAmount));

export const moneyTool = defineTool({
  name: "manage_money",
  describe: () =>
    "Money spent. save logs a charge, or with id corrects one. Give currency (ISO code) only if the user did. date is YYYY-MM-DD. " +
    "Repeated charges become subscriptions; change is only for a subscription's status, period or notifies.",

  input: z.object({
    action: z.enum(["save", "list", "delete", "subscriptions", "change"]).default("save"),
    id: toolId,
    amount: z.coerce.string().optional(),
    currency: z.string().optional(),
    merchant: z.string().optional(),
    date: z.string().optional(),
    tags: z.array(z.string()).optional(),
    ...changeSubscription.input.omit({ id: true }).shape,
  }),

  nameOf(scope, id) {
    const charge = findItem(scope, "transaction", id);

    return `${formatAmount(charge)} · ${charge.merchant}`;
  },

  run(scope, { action, id, date, status, period, notifies, ...fields }): ToolOutcome {
    switch (action) {
      case "save": {
        const { amount, merchant, tags = [] } = fields;
        const hasCurrency = id ?? fields.currency ?? scope.workspace.preferences.currency;
        if (!hasCurrency && amount && merchant) {
          const draft = { amount, digits: amount, merchant, tags, currencies: [], day: date?.slice(0, 10) };

          return asked(askCurrency(scope, { ...draft, saidAt: scope.saidAt }));
        }

        const spentAt = date ? noonOf(scope, date) : undefined;
        const change = saveTransaction(scope, { id, ...fields, spentAt });

        return confirmed(scope, change, chargeView(scope, change.item));
      }

      case "delete":
        return confirmed(scope, deleteTransaction(scope, { id: required(id) }), { id });

      case "list": {
        const { transactions, total } = listTransactions(scope, { limit: LISTED });
        const newest = transactions.map((charge) => chargeView(scope, charge));

        return { result: { total, thisMonth: amounts(spentThisMonth(scope)), newest } };
      }

      case "subscriptions": {
        const all = listSubscriptions(scope, {});
        const subscriptions = all.slice(0, LISTED).map((each) => subscriptionView(scope, each));

        return {
          result: { total: all.length, monthly: amounts(monthlyTotals(all)), subscriptions },
          shown: subscriptionList(scope, 0),
        };
      }

      case "change": {
        if (date ?? fields.amount ?? fields.currency ?? fields.merchant) {
          throw new UserError(
            "change sets only status, period and notifies. To correct a charge, use save with its id.",
          );
        }

        const change = changeSubscription(scope, { id: required(id), status, period, notifies });
        return confirmed(scope, change, subscriptionView(scope, change.item));
      }
    }
  },
});

function noonOf(scope: Scope, date: string): number {
  if (!/^\d{4}-\d\d-\d\d(T|$)/.test(date)) throw new UserError("Write the date as YYYY-MM-DD.");

  return instantOf(`${date.slice(0, 10)}T12:00`, zoneOf(scope));
}

export function chargeView(scope: Scope, charge: Transaction): Record<string, unknown> {
  const { id, merchant, currency, spentAt } = charge;

  return { id, merchant, amount: decimalOf(charge), currency, date: localDate(spentAt, zoneOf(scope)) };
}

export function subscriptionView(scope: Scope, subscription: Subscription): Record<string, unknown> {
  const { id, merchant, currency, period, status, notifies } = subscription;
  const next = status === "active" ? localDate(nextRenewal(scope, subscription), zoneOf(scope)) : undefined;

  return { id, merchant, amount: decimalOf(subscription), currency, period, status, notifies, next };
}
