import { and, desc, gte, isNull, lt } from "drizzle-orm";
import { z } from "zod";
import { blame, UserError } from "../../base/errors.ts";
import { checkRoom, LIMITS } from "../../base/limits.ts";
import { phrase, t, translatable } from "../../base/text/t.ts";
import { tagsFor } from "../../base/text/tags.ts";
import { idSchema, textSchema } from "../../db/shapes/fields.ts";
import { type Transaction, transactions } from "../../db/tables.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, createItem, findItem, trashItem } from "../../engine/changes/items.ts";
import { emitEvent } from "../../engine/events/events.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { nudge } from "../../engine/outbox/nudges.ts";
import { getsReceipt, type Scope, zoneOf } from "../../engine/scope.ts";
import { merchantKeyOf } from "../../language/index.ts";
import { localDate, startOfDay } from "../../time/local.ts";
import { type Amount, decimalOf, formatAmount, minorUnitsOf, totalsOf } from "./amounts.ts";
import { currencySchema } from "./currencies.ts";
import { PERIOD_NAMES } from "./periods.ts";
import { declareSubscription, endedNotice, followCharges, type News } from "./subscriptions.ts";

export type TransactionChange = Change<"transaction"> & { news?: News | undefined };

const transactionInput = z.object({
  id: idSchema.optional(),
  amount: z.union([z.string().trim(), z.number()]).optional(),
  currency: currencySchema.optional(),
  merchant: textSchema("merchant", LIMITS.nameLength).optional(),
  spentAt: z.number().int().min(0, translatable("That date is too long ago.")).optional(),
  tags: z.array(z.string()).max(LIMITS.tagsPerNote).optional(),
  /** How often it comes, which makes it a subscription at once. */
  period: z.enum(PERIOD_NAMES).optional(),
  sourceMessageId: z.number().int().optional(),
});

export const saveTransaction = defineOperation(
  "transaction.save",
  transactionInput,
  (scope, input): TransactionChange => {
    const before = input.id === undefined ? undefined : findItem(scope, "transaction", input.id);
    const columns = columnsOf(scope, input, before);
    const change = before
      ? changeItem(scope, "transaction", before, columns)
      : create(scope, columns, input.sourceMessageId);
    const { item } = change;

    if (before && (before.merchantKey !== item.merchantKey || before.currency !== item.currency)) {
      followCharges(scope, before);
    }

    const news = input.period ? declareSubscription(scope, item, input.period) : followCharges(scope, item);
    if (getsReceipt(scope)) return { ...change, news };
    if (before) noticeEnded(scope, item);

    if (news?.kind === "price") {
      const key = `price ${item.merchantKey} ${item.currency}`;
      nudge(scope, { kind: "text", text: priceNotice(item, news.was), key }, { topicId: item.topicId });
    }

    return change;
  },
);

function noticeEnded(scope: Scope, { topicId }: Transaction): void {
  const text = endedNotice(scope);

  if (text) nudge(scope, { kind: "text", text }, { topicId });
}

type Columns = Pick<Transaction, "merchant" | "merchantKey" | "minorUnits" | "currency" | "spentAt" | "tags">;

function columnsOf(
  scope: Scope,
  input: z.output<typeof transactionInput>,
  before: Transaction | undefined,
): Columns {
  const amount = input.amount ?? (before && decimalOf(before));
  const merchant = input.merchant?.replace(/\s+/g, " ") ?? before?.merchant;
  if (amount === undefined || !merchant)
    throw new UserError(phrase("A charge needs an amount and a merchant."), {
      field: merchant ? "amount" : "merchant",
    });

  const currency = input.currency ?? before?.currency ?? scope.workspace.preferences.currency;
  if (!currency)
    throw new UserError(phrase("Name the currency, such as EUR. This chat has no usual one yet."), {
      field: "currency",
    });

  if ((input.spentAt ?? 0) >= startOfDay(scope.now, zoneOf(scope), 1)) {
    throw new UserError(phrase("That day is still ahead. Log the charge once it is paid."), {
      field: "spentAt",
    });
  }

  return {
    merchant,
    merchantKey: merchantKeyOf(merchant),
    minorUnits: blame("amount", () => minorUnitsOf(String(amount), currency)),
    currency,
    spentAt: input.spentAt ?? before?.spentAt ?? scope.saidAt,
    tags: tagsFor("", input.tags ?? before?.tags ?? []),
  };
}

function create(scope: Scope, columns: Columns, sourceMessageId: number | undefined): Change<"transaction"> {
  checkRoom(scope.rows(transactions).count(KEPT), LIMITS.transactions, "charges");

  const { topicId, now } = scope;
  const change = createItem(scope, "transaction", { ...columns, sourceMessageId, topicId, createdAt: now });
  const { merchant, currency, tags } = columns;
  const amount = decimalOf(columns);

  emitEvent(scope, "transaction.created", change.item.id, { merchant, amount, currency, tags });
  return change;
}

export function priceNotice(charge: Transaction, was: number): string {
  const { merchant, currency } = charge;
  const values = { merchant, old: formatAmount({ minorUnits: was, currency }), now: formatAmount(charge) };

  return charge.minorUnits > was
    ? t("📈 {merchant} went up from {old} to {now}", values)
    : t("📉 {merchant} went down from {old} to {now}", values);
}

export const deleteTransaction = defineOperation(
  "transaction.delete",
  byId,
  (scope, { id }): Change<"transaction"> => {
    const change = trashItem(scope, "transaction", id);
    followCharges(scope, change.item);
    if (!getsReceipt(scope)) noticeEnded(scope, change.item);

    return change;
  },
);

export const KEPT = isNull(transactions.deletedAt);

export const listTransactions = defineOperation(
  "transaction.list",
  z.object({
    limit: z.number().int().min(1).max(100).default(50),
    offset: z.number().int().min(0).default(0),
  }),
  (scope, page): { transactions: Transaction[]; total: number } => ({
    transactions: scope
      .rows(transactions)
      .all(KEPT, { ...page, orderBy: [desc(transactions.spentAt), desc(transactions.id)] }),
    total: scope.rows(transactions).count(KEPT),
  }),
);

export function spentThisMonth(scope: Scope): Amount[] {
  const zone = zoneOf(scope);
  const from = startOfDay(scope.now, zone, 1 - Number(localDate(scope.now, zone).slice(-2)));
  const inMonth = and(
    gte(transactions.spentAt, from),
    lt(transactions.spentAt, startOfDay(scope.now, zone, 1)),
  );

  return totalsOf(scope.rows(transactions).all(and(KEPT, inMonth)));
}
