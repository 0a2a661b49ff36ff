/** By nearest rank. */
export function percentile(values, share) {
  return values.toSorted((one, other) => one - other)[Math.ceil(values.length * share) - 1];
}

export const median = (values) => percentile(values, 0.5);

export const count = (value) => value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 2 : 0 });

export const where = (queue, size) => `${queue === "redis" ? "Redis" : queue}, ${count(size)}`;

/** A row whose target is a ratio to its baseline. */
export function against(row, { atMost, atLeast }) {
  const ratio = row.value / row.baseline;

  return atMost
    ? { ...row, ratio, target: `≤ ${atMost}×`, met: ratio <= atMost }
    : { ...row, ratio, target: `≥ ${atLeast}×`, met: ratio >= atLeast };
}

export function under(row, limit) {
  return { ...row, target: `< ${count(limit)} ${row.unit}`, met: row.value < limit };
}

export function none(row) {
  return { ...row, target: "0", met: row.value === 0 };
}

/** Compares the largest size with the smallest, if there are two. */
export function growth(measure, unit, values, atMost) {
  if (values.length < 2) return [];

  const row = {
    measure: `${measure}, largest size to smallest`,
    unit,
    value: values.at(-1),
    baseline: values[0],
  };
  return [against(row, { atMost })];
}
