export function clip(text: string, length: number): string {
  if (text.length <= length) return text;

  // The cut may leave half of an emoji behind.
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function oneLine(text: string, length: number): string {
  return clip(text.replace(/\s+/g, " ").trim(), length);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A form for comparing, in which case and spacing do not count. */
export function folded(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}
