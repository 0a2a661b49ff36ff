/** Zone names that feeds use and `Date.parse` does not know. */
const OFFSETS: Record<string, string> = {
  BST: "+0100",
  CET: "+0100",
  CEST: "+0200",
  EET: "+0200",
  EEST: "+0300",
  MSK: "+0300",
  JST: "+0900",
  KST: "+0900",
  AEST: "+1000",
  AEDT: "+1100",
};

const ISO_DATE = /^\d{4}-\d\d-\d\d/;
const NAMED_MONTH = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b.*\b\d{2,4}\b/i;
const ZONE =
  /(\dZ|\b(UTC?|GMT|[ECMP][SD]T)|:\d\d(\.\d+)?\s*[+-]\d\d:?(\d\d)?|(UTC|GMT)\s*[+-][\d:]+)(\s*\(.*\))?$/i;

/** Null rather than a guess: `Date.parse` alone finds a date in "post 12". No zone means UTC. */
export function readDate(written: string | undefined = ""): number | null {
  const text = written
    .trim()
    .slice(0, 100)
    // A weekday in another language may read as a month, as the Spanish "mar" does.
    .replace(/^\p{L}+\.?,\s*/u, "")
    .replace(/\b[A-Z]{3,4}$/, (zone) => OFFSETS[zone] ?? zone);

  if (!ISO_DATE.test(text) && !/^\d{4}\/\d\d?\/\d\d?/.test(text) && !NAMED_MONTH.test(text)) return null;

  const suffix = /\dT\d/.test(text) ? "Z" : " UTC";
  const instant = Date.parse(ZONE.test(text) ? text : text + suffix);

  return Number.isNaN(instant) ? null : instant;
}
