import { and, desc, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { type Change, changeItem, createItem, findItem } from "../changes/items.ts";
import { type Subscription, subscriptions, type Transaction, transactions } from "../db/tables.ts";
import { byId, defineOperation } from "../operation.ts";
import { armReview } from "../work/review.ts";
import { type Scope, zoneOf } from "../workspaces/scope.ts";
import { dayNumber, PERIOD_NAMES, PERIODS, type Period } from "./periods.ts";
import {
  anchorOf,
  type Charge,
  continued,
  evenPeriod,
  findKnownSeries,
  findSeries,
  type Series,
} from "./series.ts";

/** A merchant has at most one subscription in a currency. */
type Payee = Pick<Transaction, "merchantKey" | "currency">;

/** What a charge revealed. */
export type News = { kind: "found" } | { kind: "price"; was: number };

const CHARGES_READ = 200;

export function subscriptionTo(scope: Scope, { merchantKey, currency }: Payee): Subscription | undefined {
  return scope
    .rows(subscriptions)
    .first(and(eq(subscriptions.merchantKey, merchantKey), eq(subscriptions.currency, currency)));
}

function chargesOf(scope: Scope, { merchantKey, currency }: Payee): Charge[] {
  const paid = and(eq(transactions.merchantKey, merchantKey), eq(transactions.currency, currency));

  return scope
    .rows(transactions)
    .all(and(paid, isNull(transactions.deletedAt)), {
      orderBy: [desc(transactions.spentAt), desc(transactions.id)],
      limit: CHARGES_READ,
    })
    .reverse()
    .map(({ id, spentAt, minorUnits }) => ({
      id,
      spentAt,
      minorUnits,
      day: dayNumber(spentAt, zoneOf(scope)),
    }));
}

/** The charges behind a stored subscription, if any still are. */
export function seriesOf(scope: Scope, subscription: Subscription): Series | undefined {
  const { foundBy, minorUnits, chargedAt } = subscription;
  const charges = chargesOf(scope, subscription);
  const found = findSeries(charges).filter(
    ({ period }) => foundBy !== "user" || period === subscription.period,
  );

  // A merchant may bill for two things, and the subscription must not swing between them.
  const isOwn = (series: Series): boolean =>
    series.charges.some((charge) => charge.minorUnits === minorUnits);
  const own = found.find(isOwn);
  const hasEnded = own && (found[0]?.last.day ?? 0) - own.last.day > PERIODS[own.period].days * 1.5;
  if (own && !hasEnded) return own;
  if (hasEnded || foundBy === "charges") return found[0] ?? findKnownSeries(charges).find(isOwn);

  const distance = (charge: Charge): number => Math.abs(charge.spentAt - chargedAt);
  const first =
    charges.find((charge) => charge.minorUnits === minorUnits) ??
    charges.toSorted((one, other) => distance(one) - distance(other))[0];
  const period = foundBy === "user" ? subscription.period : (evenPeriod(charges) ?? "month");

  return first && continued({ period, charges: [first], last: first }, charges);
}

function columnsOf(series: Series): Pick<Subscription, "period" | "minorUnits" | "chargedAt"> {
  return { period: series.period, minorUnits: series.last.minorUnits, chargedAt: anchorOf(series).spentAt };
}

/** What follows from the charges is written past the change log, so that it never stands in the way of Undo. */
function refresh(scope: Scope, subscription: Subscription): Series | undefined {
  const series = seriesOf(scope, subscription);

  if (series) scope.rows(subscriptions).update(subscription.id, { ...columnsOf(series), deletedAt: null });
  else if (subscription.status === "active")
    scope.rows(subscriptions).update(subscription.id, { deletedAt: subscription.deletedAt ?? scope.now });

  if (series && subscription.status === "active") armReview(scope);
  return series;
}

/** Brings the merchant's subscription in line with its charges, after this one was made, changed or deleted. */
export function followCharges(scope: Scope, transaction: Transaction): News | undefined {
  const known = subscriptionTo(scope, transaction);
  if (!known || known.deletedAt !== null) return discover(scope, transaction, known);

  const series = refresh(scope, known);
  const isNewPrice =
    known.status === "active" &&
    series?.last.id === transaction.id &&
    series.last.minorUnits !== known.minorUnits &&
    series.charges.at(-2)?.minorUnits === known.minorUnits;

  return isNewPrice ? { kind: "price", was: known.minorUnits } : undefined;
}

function discover(
  scope: Scope,
  transaction: Transaction,
  removed: Subscription | undefined,
): News | undefined {
  const today = dayNumber(scope.now, zoneOf(scope));

  // Charges that stopped long ago are history.
  const series = findSeries(chargesOf(scope, transaction)).find(
    ({ period, last }) => today - last.day <= 2 * PERIODS[period].days + PERIODS[period].slack,
  );
  if (!series) return undefined;

  const firstLogged = Math.min(...series.charges.map(({ id }) => id));
  const { merchant, merchantKey, currency, topicId } = findItem(scope, "transaction", firstLogged);
  const columns = { ...columnsOf(series), merchant, topicId, foundBy: "charges", deletedAt: null } as const;

  if (removed) scope.rows(subscriptions).update(removed.id, columns);
  else scope.rows(subscriptions).insert({ ...columns, merchantKey, currency, createdAt: scope.now });

  armReview(scope);
  return { kind: "found" };
}

/** For a charge that says how often it comes. Undoing the charge takes the subscription with it. */
export function declareSubscription(scope: Scope, charge: Transaction, period: Period): News | undefined {
  const known = subscriptionTo(scope, charge);
  if (known?.deletedAt === null && known.status === "active" && known.period === period) return undefined;

  const { merchant, merchantKey, currency, minorUnits, topicId, spentAt: chargedAt } = charge;
  const columns = {
    minorUnits,
    chargedAt,
    period,
    foundBy: "user",
    status: "active",
    deletedAt: null,
  } as const;
  const rows = scope.rows(subscriptions);

  refresh(
    scope,
    known
      ? rows.update(known.id, columns)
      : rows.insert({ ...columns, merchant, merchantKey, currency, topicId, createdAt: scope.now }),
  );
  return { kind: "found" };
}

/** Says which subscriptions this change to a charge left with too few of them. */
export function endedNotice(scope: Scope): string | null {
  const ended = scope.rows(subscriptions).all(eq(subscriptions.deletedAt, scope.now));

  return (
    ended
      .map(({ merchant }) => `🔁 ${merchant} no longer counts as a subscription: too few charges show it.`)
      .join("\n") || null
  );
}

/** For a rule, whose word is enough: one charge makes a subscription. Null when there is nothing new. */
export function detectSubscription(scope: Scope, transaction: Transaction): Subscription | null {
  const known = subscriptionTo(scope, transaction);
  if (transaction.deletedAt !== null || known?.deletedAt === null) return null;

  const { merchant, merchantKey, currency, minorUnits, topicId, spentAt } = transaction;
  const columns = {
    merchant,
    minorUnits,
    topicId,
    chargedAt: spentAt,
    period: "month",
    foundBy: "rule",
  } as const;
  const { item } = known
    ? changeItem(scope, "subscription", known, { ...columns, deletedAt: null })
    : createItem(scope, "subscription", { ...columns, merchantKey, currency, createdAt: scope.now });

  refresh(scope, item);
  return findItem(scope, "subscription", item.id);
}

export function afterMoneyUndo(scope: Scope, kind: "transaction" | "subscription", id: number): void {
  if (kind === "subscription") {
    const subscription = findItem(scope, kind, id, { orDeleted: true });

    // The next charge would only find it again.
    if (subscription.deletedAt === null) refresh(scope, subscription);
    else scope.rows(subscriptions).update(id, { status: "dismissed", deletedAt: null });
    return;
  }

  // The undone edit may have named another merchant.
  for (const each of scope.rows(subscriptions).all(isNull(subscriptions.deletedAt))) refresh(scope, each);

  const transaction = findItem(scope, kind, id, { orDeleted: true });
  const known = subscriptionTo(scope, transaction);

  if (known && transaction.deletedAt === null) refresh(scope, known);
  else followCharges(scope, transaction);
}

export const changeSubscription = defineOperation(
  "subscription.change",
  byId.extend({
    status: z.enum(["active", "cancelled", "dismissed"]).optional(),
    notifies: z.boolean().optional(),
    period: z.enum(PERIOD_NAMES).optional(),
  }),
  (scope, { id, ...input }): Change<"subscription"> => {
    const subscription = findItem(scope, "subscription", id);
    const isPinned = input.period !== undefined && input.period !== subscription.period;
    const change = changeItem(scope, "subscription", subscription, {
      ...input,
      foundBy: isPinned ? "user" : undefined,
    });

    refresh(scope, change.item);
    return { ...change, item: findItem(scope, "subscription", id, { orDeleted: true }) };
  },
);

/** The active ones first. */
export const listSubscriptions = defineOperation("subscription.list", z.object({}), (scope): Subscription[] =>
  scope
    .rows(subscriptions)
    .all(isNull(subscriptions.deletedAt), { orderBy: [subscriptions.status, subscriptions.merchantKey] }),
);
