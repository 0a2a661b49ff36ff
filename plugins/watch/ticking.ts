// What changes on a page by itself: "3 hours ago", "1,207 views", "Last updated: 10:15".

const NAMES = ["en", "de", "fr", "es"].flatMap((language) =>
  (["month", "weekday"] as const).flatMap((part) => {
    const names = new Intl.DateTimeFormat(language, { [part]: "long", timeZone: "UTC" });

    // Steps of 31 days reach every month and every weekday.
    return Array.from({ length: 12 }, (_, step) => names.format(step * 31 * 86_400_000));
  }),
);
const WORDS = [...new Set(NAMES.flatMap((name) => [name, name.slice(0, 3)]))].join("|");
const DATE = String.raw`(?:[\d\s.,:/+-]|(?:${WORDS}|on|at|am|pm|um|uhr|st|nd|rd|th|t|z|utc|gmt|[a-z]{1,2}[sde]t|today|yesterday|heute|gestern)(?!\p{L})){1,80}`;
const COUNT = String.raw`\d[\d.,]{0,12}k?\+?`;
const COUNTED = "views?|visitors?|visits|likes?|applicants?|aufrufe|besucher";

const TICKING = new RegExp(
  [
    String.raw`\b(?:updated?|refreshed|generated(?: in)?|checked|as of|today is|(?:server|current|local) time|stand:|aktualisiert)${DATE}`,
    String.raw`\b(?:\d{1,3}\+?|an?|a few) ?(?:s|m|h|d|w|(?:sec|second|min|minute|hr|hour|day|week|month|year)s?) ago\b`,
    String.raw`\bvor (?:\d{1,3}|eine[mr]) (?:sek|min|std|stunde|tag|woche|monat|jahr)\p{L}*`,
    String.raw`\bjust now\b|(?<=\bposted )(?:today|yesterday)`,
    String.raw`${COUNT} (?:${COUNTED}|(?:people|others|users) (?:are )?(?:viewing|watching|looking|online))\b`,
    String.raw`\b(?:${COUNTED}): ?${COUNT}`,
    String.raw`^(?:[\w.]{1,60}\.)?(?:timestamp|(?:generated|updated|fetched)_?at|last_?updated?|server_?time|request_?id): .*`,
  ].join("|"),
  "giu",
);

export const withoutTicking = (line: string): string => line.replace(TICKING, "");
