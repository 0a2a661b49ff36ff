export function isCalendar(head: string): boolean {
  return /^\s*BEGIN:VCALENDAR/i.test(head);
}

/** A line may be folded in the middle of a character (RFC 5545, 3.1), so those folds go before decoding. */
export function withWholeLetters(bytes: Uint8Array): Uint8Array {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    .toString("latin1")
    .replace(/\r?\n[ \t](?=[\x80-\xbf])/g, "");

  return whole.length === bytes.length ? bytes : Buffer.from(whole, "latin1");
}

/** Undefined also where several calendars were joined into one file, and disagree. */
export function headerValue(text: string, name: string): string | undefined {
  const lines = text.matchAll(new RegExp(`^${name}(?:;[^:\\n]*)?:(.*(?:\\n[ \\t].*)*)`, "gim"));
  const values = new Set([...lines].map(([, value = ""]) => value.replace(/\n[ \t]|\\/g, "").trim()));

  return values.size === 1 ? [...values][0] : undefined;
}

export function ownName(text: string): string | undefined {
  return headerValue(text, "X-WR-CALNAME") || headerValue(text, "NAME");
}

export function isOldFormat(text: string): boolean {
  return /^VERSION:1\.0\s*$/im.test(text);
}

/** An invitation that is taken back. */
export function isCancellation(text: string): boolean {
  return /^METHOD:CANCEL\s*$/im.test(text);
}
