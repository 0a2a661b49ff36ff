const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const POSITIONS = ["first", "second", "third", "fourth", "fifth"];
const ORDINAL_ENDINGS = ["th", "st", "nd", "rd"];

/** Sunday is 0, and also 7. */
export function weekdayName(weekday: number): string {
  return WEEKDAYS[weekday % 7] ?? "";
}

export function weekdayShort(weekday: number): string {
  return weekdayName(weekday).slice(0, 3);
}

/** January is 1. */
export function monthName(month: number): string {
  return MONTHS[month - 1] ?? "";
}

export function ordinal(number: number): string {
  const isTeen = Math.floor(number / 10) % 10 === 1;
  return `${number}${isTeen ? "th" : (ORDINAL_ENDINGS[number % 10] ?? "th")}`;
}

/** "first", "20th", and from the end "last", "second to last". */
export function position(number: number): string {
  if (number === -1) return "last";
  if (number < 0) return `${position(-number)} to last`;

  return POSITIONS[number - 1] ?? ordinal(number);
}

/** Those counted from the start, then those counted from the end. */
export function inCalendarOrder(numbers: number[]): number[] {
  return numbers.toSorted((a, b) => Math.sign(b) - Math.sign(a) || a - b);
}

export function list(items: string[], conjunction = "and"): string {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** Names sorted numbers, with four or more in a row as "first to last". */
export function runs(numbers: number[], name: (number: number) => string): string[] {
  const groups: number[][] = [];

  for (const number of numbers) {
    const group = groups.at(-1);
    if (group?.at(-1) === number - 1) group.push(number);
    else groups.push([number]);
  }

  return groups.flatMap((group) => {
    const names = group.map(name);
    return names.length < 4 ? names : [`${names[0]} to ${names.at(-1)}`];
  });
}

export function quantity(amount: number, unit: string): string {
  return `${amount} ${unit}${amount === 1 ? "" : "s"}`;
}

export function every(amount: number, unit: string): string {
  return `every ${amount === 1 ? unit : quantity(amount, unit)}`;
}

export function joinWords(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
