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
  number: [/\d{4}-\d\d?-\d\d?(?!\d)/, /\d\d?-\d\d?-(?:\d{4}|\d\d)(?![\d:])/, /\d+(?:[:./]\d+)*/],
};

const WORD = String.raw`\p{L}[\p{L}\p{M}]*(?:['’‘ʼ]\p{L}+)*`;

const PLAIN_MARKS: Record<string, string> = { "–": "-", "—": "-", "−": "-", "‑": "-", "，": "," };

/** How one language's words are typed. */
export interface Spelling {
  /** Words that hold digits or dots, such as "2day" and "a.m.". */
  oddWords: RegExp[];
  /** The form that the rules know, of a word in lower case. */
  plain: (word: string) => string;
}

export function tokenizer({ oddWords, plain }: Spelling): (text: string) => Token[] {
  const groups = Object.entries({ literal: PATTERNS.literal, odd: oddWords, number: PATTERNS.number }).map(
    ([name, patterns]) => `(?<${name}>${patterns.map((pattern) => pattern.source).join("|")})`,
  );
  // Zero-width characters count as spaces.
  const token = new RegExp(
    String.raw`${groups.join("|")}|(?<word>${WORD})|[^\s\u200b\u200e\u200f\u2060]`,
    "giu",
  );

  const classify = (raw: string, found: Record<string, string | undefined>): Pick<Token, "kind" | "text"> => {
    if (found.literal) return { kind: "literal", text: raw };
    if (found.number) return { kind: "number", text: raw };
    if (found.odd ?? found.word) return { kind: "word", text: plain(raw.toLowerCase()) };

    return { kind: "mark", text: PLAIN_MARKS[raw] ?? raw };
  };

  return (text) => {
    const tokens: Token[] = [];

    for (const { 0: raw, index: start, groups: found = {} } of text.matchAll(token)) {
      const glued = tokens.at(-1)?.end === start;
      tokens.push({ ...classify(raw, found), raw, start, end: start + raw.length, glued });
    }

    return tokens;
  };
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
