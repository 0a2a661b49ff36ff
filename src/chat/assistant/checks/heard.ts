// What the user said, and what the model made of it. The checks compare the two.
import { folded } from "../../../base/text/words.ts";
import type { Turn } from "../../../db/tables.ts";
import type { Scope } from "../../../engine/scope.ts";
import type { Clause, TimeWords } from "../../../language/clause.ts";
import { clausesOf, isReadable } from "../../../language/index.ts";
import { mentions } from "../../../language/mentions.ts";
import { mergeAll, type Parts } from "../../../language/time/parts.ts";
import { MINUTE } from "../../../time/units.ts";
import { earlierTurns } from "../context.ts";
import type { Args } from "../tools/tool.ts";

export interface Said {
  /** The message, after the one that the model asked about if this is the answer. */
  text: string;
  /** Undefined for a language that no pack reads. */
  clauses: Clause[] | undefined;
  /** What it may go on from: the message that it quotes or replaces, or one just before it. */
  before: string;
  isCorrection: boolean;
  repliedTo: number | undefined;
  /** An earlier call for this message has changed or asked something. */
  isActedOn: boolean;
}

export interface Call {
  tool: string;
  args: Args;
}

export interface Heard extends Call {
  said: Said;
  /** The turn's other calls, which may be for other parts of the message. */
  others: Call[];
}

/** The arguments that the call is to run with. Unless `isSure`, it waits for the user's press. */
export interface Checked {
  args: Args;
  isSure: boolean;
}

export const GOES_ON_FOR = 10 * MINUTE;

const EDITED =
  "I edited an earlier message. Change what it made to match, and create nothing twice.\nBefore: ";
const NOW = "\nNow: ";

/** The text of a turn for a message that was edited. */
export const correctionOf = (before: string, now: string): string => EDITED + before + NOW + now;

export const asksSomething = (reply: string | null): boolean => /[?？؟]/.test(reply ?? "");

export function saidIn(scope: Scope, turn: Turn): Said {
  const last = earlierTurns(scope, turn).findLast(
    ({ userId, saidAt }) => userId === turn.userId && turn.saidAt - saidAt < GOES_ON_FOR,
  );
  const isAnswer = last && last.cardsShown + last.listsShown === 0 && asksSomething(last.reply);
  const isCorrection = turn.text.startsWith(EDITED);
  const [now = "", ...replaced] = isCorrection
    ? turn.text.slice(EDITED.length).split(NOW).reverse()
    : [turn.text];
  const text = isAnswer ? `${last.text}. ${now}` : now;

  return {
    text,
    clauses: isReadable(text) ? clausesOf(text) : undefined,
    before: replaced[0] ?? turn.quoted?.text ?? last?.text ?? "",
    isCorrection,
    repliedTo: turn.quoted?.messageId,
    isActedOn: turn.cardsShown > 0,
  };
}

/** Every value in it, as text. */
export function textOf(value: unknown): string {
  if (value === null || value === undefined) return "";

  return typeof value === "object" ? Object.values(value).map(textOf).join(" ").trim() : String(value);
}

export const contains = (text: string, words: string): boolean =>
  words !== "" && folded(text).includes(folded(words));

/** Whether the user has used it, or a word of it. */
export const isSaid = ({ said }: Heard, value: unknown): boolean =>
  contains(said.text, textOf(value).replace(/…$/, "")) ||
  mentions(`${said.text} ${said.before}`, textOf(value));

/** What the call's item is called. */
export const subjectOf = ({ args }: Call): string =>
  textOf(args.items ?? args.title ?? args.text ?? args.merchant ?? [args.jobType, args.name]);

export const timesIn = (clauses: Clause[]): TimeWords[] => clauses.flatMap(({ times }) => times);
export const wordsOf = (times: TimeWords[]): string => times.map(({ words }) => words).join(" ");
export const partsOf = (times: TimeWords[]): Parts | undefined => mergeAll(times.map(({ parts }) => parts));

export const untimed = ({ when: _when, cron: _cron, rrule: _rrule, preset: _preset, ...args }: Args): Args =>
  args;
export const hasTime = ({ when, cron, rrule, preset }: Args): boolean =>
  (when ?? cron ?? rrule ?? preset) !== undefined;
