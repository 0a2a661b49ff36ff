// A merchant may bill for several things. Each is a subscription, and has its own share of the charges.
import { and, desc, eq, isNull } from "drizzle-orm";
import { type Subscription, subscriptions, type Transaction, transactions } from "../../db/tables.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { dayNumber, nearestRenewal, PERIODS } from "./periods.ts";
import {
  type Charge,
  continued,
  evenPeriod,
  findKnownSeries,
  findSeries,
  isClose,
  type Series,
} from "./series.ts";

type Payee = Pick<Transaction, "merchantKey" | "currency">;
type Payment = Pick<Transaction, "minorUnits" | "spentAt">;

const CHARGES_READ = 200;

/** Includes those that were removed for having too few charges. */
export function everyPlanOf(scope: Scope, { merchantKey, currency }: Payee): Subscription[] {
  return scope
    .rows(subscriptions)
    .all(and(eq(subscriptions.merchantKey, merchantKey), eq(subscriptions.currency, currency)));
}

export function plansOf(scope: Scope, payee: Payee): Subscription[] {
  return everyPlanOf(scope, payee).filter(({ deletedAt }) => deletedAt === null);
}

export function chargesOf(scope: Scope, { merchantKey, currency }: Payee): Charge[] {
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

export function isOnRenewalDay(
  scope: Scope,
  { chargedAt, period }: Subscription,
  { spentAt }: Payment,
): boolean {
  const zone = zoneOf(scope);
  const { late } = nearestRenewal(dayNumber(chargedAt, zone), dayNumber(spentAt, zone), period);

  return Math.abs(late) <= PERIODS[period].slack;
}

/** The plan with that price, or else one that renews on that day, or else the nearest in price. */
function likeliestPlan(scope: Scope, plans: Subscription[], payment: Payment): Subscription | undefined {
  const gap = ({ minorUnits }: Subscription): number => Math.abs(minorUnits - payment.minorUnits);
  const fit = (plan: Subscription): number =>
    gap(plan) === 0 ? 2 : Number(isOnRenewalDay(scope, plan, payment));

  return plans.toSorted((one, other) => fit(other) - fit(one) || gap(one) - gap(other))[0];
}

export function subscriptionTo(scope: Scope, charge: Transaction): Subscription | undefined {
  return likeliestPlan(scope, plansOf(scope, charge), charge);
}

/** The charges behind a stored subscription, if any still are. */
export function seriesOf(scope: Scope, subscription: Subscription): Series | undefined {
  const { id, foundBy, minorUnits, chargedAt } = subscription;
  const plans = everyPlanOf(scope, subscription).filter((plan) => plan.deletedAt === null || plan.id === id);
  const charges = chargesOf(scope, subscription).filter(
    (charge) => likeliestPlan(scope, plans, charge)?.id === id,
  );
  const found = findSeries(charges).filter(
    ({ period }) => foundBy !== "user" || period === subscription.period,
  );

  // Where there are other purchases too, a new price shows only as a similarly priced series that outlasts the old one.
  const isOwn = (series: Series): boolean =>
    series.charges.some((charge) => charge.minorUnits === minorUnits);
  const own = found.find(isOwn);
  const successor =
    own &&
    found.find(
      ({ last }) => last.day - own.last.day > PERIODS[own.period].days * 1.5 && isClose(own.last, last),
    );
  if (own) return successor ?? own;
  if (foundBy === "charges") return findKnownSeries(charges).find(isOwn) ?? found[0];

  const distance = (charge: Charge): number => Math.abs(charge.spentAt - chargedAt);
  const first =
    charges.find((charge) => charge.minorUnits === minorUnits) ??
    charges.toSorted((one, other) => distance(one) - distance(other))[0];
  const period = foundBy === "user" ? subscription.period : (evenPeriod(charges) ?? "month");

  return first && continued({ period, charges: [first], last: first }, charges);
}

/** A series that is still going, among the charges that no known plan explains. */
export function unknownSeries(scope: Scope, payee: Payee): Series | undefined {
  const plans = plansOf(scope, payee);
  if (plans.some(({ status }) => status === "dismissed")) return undefined;

  const known = plans.flatMap((plan) => seriesOf(scope, plan) ?? []);
  const prices = new Set(known.flatMap(({ charges }) => charges.map(({ minorUnits }) => minorUnits)));
  const others = chargesOf(scope, payee).filter(({ minorUnits }) => !prices.has(minorUnits));
  const today = dayNumber(scope.now, zoneOf(scope));

  // Leaves out a series that stopped long ago, or before a known plan began, which was that plan's old price.
  return findSeries(others).find(
    ({ period, last }) =>
      today - last.day <= 2 * PERIODS[period].days + PERIODS[period].slack &&
      known.every(({ charges }) => last.day >= (charges[0]?.day ?? 0)),
  );
}
