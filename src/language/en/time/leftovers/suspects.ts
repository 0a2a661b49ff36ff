import { Cursor } from "../../../time/cursor.ts";
import type { Parts } from "../../../time/parts.ts";
import type { Token } from "../../../time/tokens.ts";
import { endOfRun, type Run } from "../sentence/spans.ts";
import { change, phrase } from "./suspect-phrases.ts";
import { holiday, mention, word } from "./suspect-words.ts";

/** Words in a title that could say when. */
export interface Suspect {
  from: number;
  to: number;
  /** The part of the time that they would give. */
  about: "year" | "day" | "hour" | "either";
  /**
   * - `change` alters any time: "except in term time", "an hour before", "завтра".
   * - `phrase` answers "when?" by its form: "after work", "on Diwali", "mid April".
   * - `time` is a plain day or hour: "Friday", "7pm".
   * - `occasion` names both a time and a thing: "Christmas", "sunset".
   * - `faint` is more often something else: "7", "May", "weekly".
   */
  form: "change" | "phrase" | "time" | "occasion" | "faint";
  /** What the rules read in them. */
  parts?: Parts | undefined;
}

export type Kind = Omit<Suspect, "from" | "to">;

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
