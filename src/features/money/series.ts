import { addPeriods, nearestRenewal, PERIOD_NAMES, PERIODS, type Period, periodsBetween } from "./periods.ts";

/** Lists of these are one merchant's, in one currency, oldest first. */
export interface Charge {
  id: number;
  day: number;
  spentAt: number;
  minorUnits: number;
}

/** The charges that paid for one subscription. */
export interface Series {
  period: Period;
  charges: Charge[];
  last: Charge;
}

/** After this many unrelated charges the merchant counts as a shop, where another amount is a purchase. */
const SHOP_CHARGES = 2;

/** Every subscription that the charges show by themselves, the one with the newest evidence first. */
export function findSeries(charges: Charge[]): Series[] {
  const byAmount = new Map<number, Charge[]>();
  for (const charge of charges) {
    const equal = byAmount.get(charge.minorUnits) ?? [];
    if (equal.at(-1)?.day !== charge.day) byAmount.set(charge.minorUnits, [...equal, charge]);
  }

  return [...byAmount.values()]
    .flatMap((equal) => PERIOD_NAMES.flatMap((period) => runsOf(equal, period)))
    .filter((run) => isConvincing(run, charges))
    .sort((one, other) => other.last.day - one.last.day)
    .map((run) => continued(run, charges));
}

/** As `findSeries`, but other purchases at the merchant do not count against a series. */
export function findKnownSeries(charges: Charge[]): Series[] {
  return [...new Set(charges.map(({ minorUnits }) => minorUnits))]
    .flatMap((amount) => findSeries(charges.filter(({ minorUnits }) => minorUnits === amount)))
    .sort((one, other) => other.last.day - one.last.day)
    .map((run) => continued(run, charges));
}

/** Stretches of charges that are one period apart, or two where one was not logged. */
function runsOf(equal: Charge[], period: Period): Series[] {
  const runs: Series[] = [];

  for (const charge of equal) {
    const run = runs.at(-1);

    if (run && (periodsBetween(run.last.day, charge.day, period) ?? Infinity) <= 2) {
      run.charges.push(charge);
      run.last = charge;
    } else {
      runs.push({ period, charges: [charge], last: charge });
    }
  }

  return runs;
}

function isConvincing({ period, charges: run, last }: Series, all: Charge[]): boolean {
  const { needed, slack } = PERIODS[period];
  if (run.length < needed || !gapsOf(run, period).includes(1)) return false;

  // Among other purchases, two equal amounts fall a month apart by chance.
  const since = addPeriods(run[0]?.day ?? last.day, period, -1) + slack;
  const others = all.filter(
    ({ day, minorUnits }) =>
      day > since &&
      day <= last.day &&
      !(minorUnits === last.minorUnits && run.some((charge) => charge.day === day)),
  );

  return run.length >= needed + (others.length > 0 ? 1 : 0);
}

function gapsOf(charges: Charge[], period: Period): (number | null)[] {
  return charges.slice(1).map(({ day }, index) => periodsBetween(charges[index]?.day ?? day, day, period));
}

/** For a merchant that is known to be a subscription, where two charges are evidence enough. */
export function evenPeriod(charges: Charge[]): Period | undefined {
  return PERIOD_NAMES.find(
    (period) => charges.length > 1 && gapsOf(charges, period).every((gap) => gap === 1),
  );
}

/** Adds the later charges that renewed it, at its price or at a new one. */
export function continued(start: Series, all: Charge[]): Series {
  const { period } = start;
  const { days } = PERIODS[period];
  const charges = [...start.charges];
  const since = charges[0]?.day ?? 0;
  let { last } = start;
  let others = 0;

  for (const charge of all.filter(({ day }) => day >= since)) {
    const gap = charge.day - last.day;

    if (charge.minorUnits === last.minorUnits) {
      if (gap < days / 2) continue;
    } else if (others >= SHOP_CHARGES || !isNewPrice(last, charge, period, all)) {
      if (!charges.includes(charge)) others += 1;
      continue;
    }

    charges.push(charge);
    last = charge;
  }

  return { period, charges, last };
}

/** Within a third of the price. */
export function isClose(was: Pick<Charge, "minorUnits">, now: Pick<Charge, "minorUnits">): boolean {
  return Math.abs(now.minorUnits - was.minorUnits) <= was.minorUnits / 3;
}

function isNewPrice(last: Charge, charge: Charge, period: Period, all: Charge[]): boolean {
  const { days } = PERIODS[period];
  const gap = charge.day - last.day;

  // If this amount was also paid a period ago, alongside the old price, it is a second plan.
  const wasPaidBeside = all.some(
    ({ day, minorUnits }) =>
      minorUnits === charge.minorUnits &&
      periodsBetween(day, charge.day, period) === 1 &&
      day < last.day + days / 2,
  );
  if (wasPaidBeside) return false;

  // On the day of the renewal itself, a later charge of nearly its size is what it costs now.
  if (gap < days / 2) return gap === 0 && charge.id > last.id && isClose(last, charge);

  const isPaidAsBefore = all.some(
    ({ day, minorUnits }) =>
      minorUnits === last.minorUnits && day >= charge.day && day < charge.day + days / 2,
  );
  if (isPaidAsBefore) return false;
  if (periodsBetween(last.day, charge.day, period) !== null) return true;

  // Away from a renewal date, it is a new price only if the renewal is overdue and the amount similar.
  const isAlike = charge.minorUnits < last.minorUnits * 2 && last.minorUnits < charge.minorUnits * 2;
  return gap > days && isAlike;
}

/** The charge to count renewals from: the one whose date explains most of the recent ones. */
export function anchorOf({ period, charges, last }: Series): Charge {
  const recent = charges.slice(-4);

  const scored = recent.map((anchor) => {
    const lateness = recent.map(({ day }) => nearestRenewal(anchor.day, day, period).late);
    const exact = lateness.filter((late) => late === 0).length;
    const early = lateness.filter((late) => late < 0).length;

    return { anchor, exact, early };
  });

  // A charge is logged late more often than early.
  return scored.sort((one, other) => other.exact - one.exact || one.early - other.early)[0]?.anchor ?? last;
}
