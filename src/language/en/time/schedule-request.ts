import type { TimeContext } from "../../../time/context.ts";
import { Cursor } from "../../time/cursor.ts";
import { hasOnly, mergeAll, type Parts, repeats } from "../../time/parts.ts";
import type { TimeReading } from "../../time/reading.ts";
import { resolve } from "../../time/resolve/reading.ts";
import type { Token } from "../../time/tokens.ts";
import { runAt } from "./scan.ts";
import { withoutThanks } from "./sentence/title.ts";
import { tokenize } from "./tokens.ts";

const ASKING =
  "please|pls|hey|can you|could you|would you|i want|i need|id like|i would like|to get|to receive|can i get|" +
  "can i have|send|give|create|make|schedule|set up|setup|set|add|start|me|us|a|an|the|my|our|new|,|:|-";
const OBJECTS = "my notes|notes|of my notes|for me|schedule|for";

type JobWords = Record<string, string[]>;

/** Reads "digest every weekday at 8am". Null unless every word is accounted for and it repeats. */
export function readScheduleRequest(
  text: string,
  context: TimeContext,
  jobWords: JobWords,
): (TimeReading & { jobType: string }) | null {
  const cursor = new Cursor(withoutThanks(tokenize(text)));
  const jobTypes = new Set<string>();
  const said: Parts[] = [];

  while (!cursor.done) {
    const job = jobAt(cursor, jobWords);
    const run = job ? [] : runAt(cursor.tokens, cursor.position);

    if (job) jobTypes.add(job.type);
    said.push(...run.map((piece) => piece.parts));

    const end = job?.end ?? run.at(-1)?.to;
    if (end !== undefined) cursor.position = end;
    else if (!cursor.accept(ASKING) && !(jobTypes.size > 0 && cursor.accept(OBJECTS))) return null;
  }

  const [jobType, ...others] = jobTypes;
  const parts = mergeAll(said);
  if (jobType === undefined || others.length > 0 || !parts) return null;

  // "Send me my daily digest" asks for one that exists.
  if (parts.faint && /\b(?:my|the|our)\s+\w+ly\b/i.test(text)) return null;

  const reading = resolveRepeat(parts, context);
  return reading && { ...reading, jobType };
}

const isMonthly = (parts: Parts): boolean => parts.nth !== undefined && parts.monthsAhead === "any";

export const isRepeat = (parts: Parts): boolean => repeats(parts) || isMonthly(parts);

/** Null unless a schedule can repeat like that. */
export function resolveRepeat(parts: Parts, context: TimeContext): TimeReading | null {
  if (!isRepeat(parts) || parts.nag || parts.afterDone || parts.untilDone) return null;

  const preset = presetOf(parts);
  if (preset) return { kind: "understood", timing: { kind: "preset", preset } };

  const reading = resolve(isMonthly(parts) ? { ...parts, recurs: true } : parts, context);
  return reading.kind === "unclear" ? null : reading;
}

/** A lone "daily" or "weekly" means what the preset of that name does. */
function presetOf(parts: Parts): "hourly" | "daily" | "weekly" | undefined {
  if (!parts.faint || !hasOnly(parts, "every", "intervalMs")) return undefined;
  if (parts.intervalMs) return "hourly";
  if (parts.every?.amount !== 1) return undefined;

  return parts.every.unit === "days" ? "daily" : parts.every.unit === "weeks" ? "weekly" : undefined;
}

/** The longest job name at the cursor. */
function jobAt(cursor: Cursor, jobWords: JobWords): { type: string; end: number } | undefined {
  const names = Object.entries(jobWords).flatMap(([type, phrases]) =>
    phrases.map((phrase) => ({ type, words: tokenize(phrase) })),
  );
  const isNext = (words: Token[]): boolean =>
    words.length > 0 && words.every((word, ahead) => cursor.peek(ahead)?.text === word.text);
  const [longest] = names
    .filter(({ words }) => isNext(words))
    .sort((a, b) => b.words.length - a.words.length);

  return longest && { type: longest.type, end: cursor.position + longest.words.length };
}
