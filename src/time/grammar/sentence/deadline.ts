import { isOneOf } from "../cursor.ts";
import { hasAny } from "../parts.ts";
import { runAt } from "../scan.ts";
import type { Token } from "../tokens.ts";
import { endOfRun, type Spans, startOfRun } from "./spans.ts";

/** The "by" of "stop by tomorrow" belongs to the title. */
const VISITING = "stop|swing|drop|come|pop|pass|go|drive";

/** With no other time, "by Friday" is when to ring. Beside one, it stays in the title. */
export function withDeadline(tokens: Token[], spans: Spans): Spans {
  const { lead, runs, mentions } = spans;
  const deadline = mentions.find(([piece]) => {
    const isFirm = piece && (!piece.parts.faint || hasAny(piece.parts, "monthDays", "dates"));

    return isFirm && isOneOf(tokens[piece.from - 1], "by");
  });
  if (!deadline || lead.length > 0) return spans;

  const from = startOfRun(deadline);
  const whole = runAt(tokens, from);
  const isInside = (at: number): boolean => at >= from && at < endOfRun(whole);
  const [first, ...rest] = whole;
  if (!first || !runs.every((run) => isInside(startOfRun(run)))) return spans;

  const start = isOneOf(tokens[from - 2], VISITING) ? from : from - 1;
  return {
    lead,
    runs: [[{ ...first, from: start }, ...rest]],
    mentions: mentions.filter((run) => !isInside(startOfRun(run))),
  };
}
