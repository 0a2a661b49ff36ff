import { Cursor, isOneOf } from "../cursor.ts";
import { type Token, textOf } from "../tokens.ts";
import { withoutThanks } from "./cues.ts";
import { endOfRun, type Run } from "./spans.ts";

const CONNECTORS =
  "to|about|that|of|for|re|regarding|saying|called|titled|named|that i need to|that i have to";
const SECOND_CUE =
  "to remind me|and remind me|remind me|reminding me|to wake me up|to wake me|and wake me up";
const EDGE_MARKS = ",|:|;|-|.|!";

/** The tokens that none of the runs took. */
export function outside(tokens: Token[], runs: Run[]): Token[] {
  const taken = new Set<number>();

  for (const run of runs) {
    const from = run[0]?.from ?? 0;
    const to = endOfRun(run);
    const isBracketed = tokens[from - 1]?.text === "(" && tokens[to]?.text === ")";
    const margin = isBracketed ? 1 : 0;
    const hasPreposition = isOneOf(tokens[from - 1], "for|on|at|,") && !isBracketed;

    for (let at = from - margin - (hasPreposition ? 1 : 0); at < to + margin; at += 1) taken.add(at);
  }

  return tokens.filter((_, at) => !taken.has(at));
}

/** The title's tokens, and the word that led into them. */
export function withoutConnector(tokens: Token[], hasCue: boolean): { connector?: string; words: Token[] } {
  const cursor = new Cursor(tokens);
  cursor.skip(`${EDGE_MARKS}|please|pls`);
  cursor.accept(SECOND_CUE);

  const isPointer = cursor.sees("that") && cursor.peek(1) === undefined;
  const connector = isPointer ? undefined : cursor.accept(hasCue ? CONNECTORS : "to|about");
  cursor.skip(":|please|pls");

  const words = withoutThanks(tokens.slice(cursor.position));
  while (isOneOf(words.at(-1), `${EDGE_MARKS}|and`)) words.pop();

  return connector ? { connector, words } : { words };
}

export function titleText(source: string, words: Token[]): string {
  const [first] = words;
  const isQuoted = words.length === 1 && first?.kind === "literal" && /^["“]/.test(first.raw);

  return isQuoted ? first.raw.slice(1, -1).trim() : textOf(source, words);
}
