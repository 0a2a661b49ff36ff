import { table } from "../en/time/rules/words.ts";

export interface Token {
  /** `literal` is a link, address, tag or quotation: title text, whatever it holds. */
  kind: "word" | "number" | "mark" | "literal";
  /** Lower case, with apostrophes and the dots of "a.m." removed. */
  text: string;
  raw: string;
  start: number;
  end: number;
  /** No space separates it from the token before. */
  glued: boolean;
}

const PATTERNS = {
  literal: [
    /(?:https?:\/\/|www\.)\S*[^\s.,;!?]/,
    /(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/,
    /(?<![\w.-])[a-z][\w-]{0,62}(?:\.[a-z][\w-]{1,62})+\/\S*/,
    /(?<!\S)(?:#\w|@[a-z])\w*/,
    /(?<!\S)["“][^"“”]{1,200}["”]/,
  ],
  textSpeak: [/(?<![\w.:/-])2(?:m[or]{1,5}w?|moz|nite|night|day)\b/, /(?<!\S)b4(?= [a-z])/],
  number: [/\d{4}-\d\d?-\d\d?(?!\d)/, /\d\d?-\d\d?-(?:\d{4}|\d\d)(?![\d:])/, /\d+(?:[:./]\d+)*/],
  meridiem: [/[ap]\.\s?m\b\.?/],
};

const WORD = String.raw`\p{L}[\p{L}\p{M}]*(?:['’‘ʼ]\p{L}+)*`;
const GROUPS = Object.entries(PATTERNS).map(
  ([name, patterns]) => `(?<${name}>${patterns.map((pattern) => pattern.source).join("|")})`,
);
// Zero-width characters count as spaces.
const TOKEN = new RegExp(
  String.raw`${GROUPS.join("|")}|(?<word>${WORD})|[^\s\u200b\u200e\u200f\u2060]`,
  "giu",
);

const PLAIN_MARKS: Record<string, string> = { "–": "-", "—": "-", "−": "-", "‑": "-", "，": "," };

/** "2moro", "2nite", "2day" and "b4", by their second character. */
const TEXT_SPEAK: Record<string, string> = { m: "tomorrow", n: "tonight", d: "today", 4: "before" };

/** Spellings that are no other word. */
const SHORT_FORMS = table([
  ["evry|evey|evrey|evy|evri", "every"],
  ["ea", "each"],
  ["nxt", "next"],
  ["tomm|tmoro|tmorrow|tmrow|tmro|tomrw|tmoz", "tomorrow"],
  ["tonite|tnite|tonyt", "tonight"],
  ["evning|evenin", "evening"],
  ["mornin|mrng", "morning"],
  ["wkend|wknd", "weekend"],
  ["jully", "july"],
  ["wkdays", "weekdays"],
  ["exept|excpet|execpt|exepct|xcept|excep", "except"],
  ["aftr|afta|afer", "after"],
  ["befor|bfore|befre|bfr", "before"],
]);

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];

  for (const match of text.matchAll(TOKEN)) {
    const raw = match[0];
    const start = match.index;
    const glued = tokens.at(-1)?.end === start;

    tokens.push({ ...classify(raw, match.groups ?? {}), raw, start, end: start + raw.length, glued });
  }

  return tokens;
}

function classify(raw: string, groups: Record<string, string | undefined>): Pick<Token, "kind" | "text"> {
  const lower = raw.toLowerCase();

  if (groups.literal) return { kind: "literal", text: raw };
  if (groups.number) return { kind: "number", text: raw };
  if (groups.meridiem) return { kind: "word", text: `${lower[0]}m` };
  if (groups.textSpeak) return { kind: "word", text: TEXT_SPEAK[lower.charAt(1)] ?? lower };
  if (groups.word) return { kind: "word", text: SHORT_FORMS.get(lower) ?? plainWord(lower) };

  return { kind: "mark", text: PLAIN_MARKS[raw] ?? raw };
}

/** Without apostrophes, and without the drawl of "tomorrowww". */
function plainWord(word: string): string {
  return word.replace(/['’‘ʼ]/g, "").replace(/(?<=...)(.)\1{2,}$/, "$1");
}

/** The tokens as they were typed, with one space wherever some were cut out. */
export function textOf(source: string, tokens: Token[]): string {
  let text = "";
  let previous: Token | undefined;

  for (const token of tokens) {
    const gap = previous ? source.slice(previous.end, token.start).replace(/[\u00a0\u202f]/g, " ") : "";
    const cutGap = token.glued && token.kind === "mark" ? "" : " ";

    text += (/[^\s\u200b\u200e\u200f\u2060]/.test(gap) ? cutGap : gap) + token.raw;
    previous = token;
  }

  return text;
}
