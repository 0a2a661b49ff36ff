import { Cursor } from "../../../time/cursor.ts";
import type { Token } from "../../../time/tokens.ts";
import { endOfRun, type Run } from "../sentence/spans.ts";
import type { Kind } from "./kind.ts";
import { change, phrase } from "./suspect-phrases.ts";
import { holiday, mention, word } from "./suspect-words.ts";

export interface Suspect extends Kind {
  from: number;
  to: number;
}

/** Everything in the tokens that could say when, whether or not it does. */
export function findSuspects(tokens: Token[], mentions: Run[]): Suspect[] {
  const suspects: Suspect[] = [];
  const mentionAt = new Map(mentions.map((run) => [run[0]?.from, run]));

  for (let from = 0; from < tokens.length; ) {
    const cursor = new Cursor(tokens, from);
    const run = mentionAt.get(from);
    const kind = cursor.read(change, holiday, run ? () => mention(cursor, run) : phrase, word);

    if (kind) suspects.push({ ...kind, from, to: cursor.position });
    from = Math.max(from + 1, kind ? cursor.position : endOfRun(run ?? []));
  }

  return suspects;
}
