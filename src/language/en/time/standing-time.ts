// Parts a standing question from its times. The question has time words of its own: "every day at 7am tell me if the 7:42 is late".
import { t } from "../../../base/text/t.ts";
import type { TimeContext } from "../../../time/context.ts";
import { isOneOf } from "../../time/cursor.ts";
import { hasAny, LIMIT_SLOTS, mergeAll, namesHour, type Parts, repeats } from "../../time/parts.ts";
import type { TimeReading } from "../../time/reading.ts";
import { type Token, textOf } from "../../time/tokens.ts";
import { runAt } from "./scan.ts";
import { isRepeat, resolveRepeat } from "./schedule-request.ts";
import { withoutThanks } from "./sentence/title.ts";
import { tokenize } from "./tokens.ts";

const OPENS_CLAUSE = "if|whether|when|what|whats|which|how|who|where|why";
const BREAKS = ",|.|;|:|-";

// The middle of a long text is all question, and reading it for times would hold up other chats.
const SCANNED_AT_EACH_END = 40;

interface Stretch {
  from: number;
  to: number;
  parts: Parts;
}

/** Null unless it says how it repeats. */
export function withoutRepeat(
  text: string,
  context: TimeContext,
): { rest: string; reading: TimeReading } | null {
  const tokens = withoutThanks(tokenize(text));
  while (isOneOf(tokens.at(-1), ".|!|?")) tokens.pop();

  const all = stretchesIn(tokens);
  const taken: Stretch[] = [];

  for (const stretch of all) {
    const hasRepeat = taken.some(({ parts }) => isRepeat(parts));
    if (isOfSchedule(tokens, stretch, hasRepeat)) taken.push(stretch);
  }
  if (!taken.some(({ parts }) => isRepeat(parts))) return null;

  const parts = mergeAll(taken.map((stretch) => stretch.parts));
  const hasHour = parts && (namesHour(parts) || parts.periods);
  const isDoubtful = ({ to, parts: own }: Stretch): boolean =>
    (!hasHour && hasAny(own, "clocks")) ||
    (to === tokens.length && (repeats(own) || hasAny(own, "except", "start", ...LIMIT_SLOTS)));
  const hasDoubt = all.some((each) => !taken.includes(each) && !each.parts.faint && isDoubtful(each));

  const left = tokens.filter((_, at) => !taken.some(({ from, to }) => at >= from && at < to));
  const reading = parts && !hasDoubt ? resolveRepeat(parts, context) : null;

  return {
    rest: textOf(text, left).replace(/^[\s,.;:-]+|[\s,.;:-]+$/g, ""),
    reading: reading ?? { kind: "unclear", reason: t("I can't tell which of those words say when it runs.") },
  };
}

function stretchesIn(tokens: Token[]): Stretch[] {
  const found: Stretch[] = [];

  for (let from = 0; from < tokens.length; from += 1) {
    if (from >= SCANNED_AT_EACH_END) from = Math.max(from, tokens.length - SCANNED_AT_EACH_END);

    // The "weekly" of "weekly review" is a part of its name.
    const run = runAt(tokens, from).filter(
      ({ to }) => !(isOneOf(tokens[to - 1], "weekly") && isOneOf(tokens[to], "review")),
    );
    const [end, parts] = [run.at(-1)?.to, mergeAll(run.map((piece) => piece.parts))];
    if (end === undefined || run[0]?.from !== from) continue;

    const to = isOneOf(tokens[end], "only") && end + 1 === tokens.length ? end + 1 : end;
    // Words that contradict each other are kept as two, so that they are asked about.
    found.push(...(parts ? [{ from, to, parts }] : run));
    from = to - 1;
  }

  return found;
}

function isOfSchedule(tokens: Token[], { from, to, parts }: Stretch, hasRepeat: boolean): boolean {
  const [before, after] = [tokens[from - 1], tokens[to]];
  if (tokens.slice(0, from).every((token) => isOneOf(token, `please|pls|can|could|you|hey|${BREAKS}`)))
    return true;
  if (!isRepeat(parts) && !hasAny(parts, "clocks", "except", "zones", "start", ...LIMIT_SLOTS)) return false;

  const isInClause = tokens.slice(0, from).some((token) => isOneOf(token, OPENS_CLAUSE));
  if (isOneOf(before, "review") && isOneOf(after, "by|per") && !isInClause) return true;
  if (after && (isInClause || !isOneOf(after, `${BREAKS}|${OPENS_CLAUSE}|and|then|only`))) return false;
  if (isOneOf(before, BREAKS)) return true;

  // "Tell me if the ferry runs on Sundays" asks about Sundays.
  if (isInClause) return !hasRepeat && isOneOf(tokens[from], "every|each|daily") && isRepeat(parts);

  return (
    (!hasRepeat && isRepeat(parts)) || before?.kind === "literal" || isOneOf(before, "me|us|know|week|review")
  );
}
