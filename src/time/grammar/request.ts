import type { TimeContext } from "../context.ts";
import type { RequestReading, TimeReading } from "../reading.ts";
import { Cursor, isOneOf } from "./cursor.ts";
import { hasAny, hasOnly, namesDay } from "./parts.ts";
import { resolve, resolveOneOf } from "./resolve/reading.ts";
import { roughMs } from "./rules/durations.ts";
import { claimTime } from "./sentence/claim.ts";
import { findCue, type Sentence } from "./sentence/cues.ts";
import { leadOf } from "./sentence/lead.ts";
import { conditionIn, doubtAbout } from "./sentence/leftovers.ts";
import { endOfRun, findSpans, partsOf, type Run, type Spans, withoutIdleLimits } from "./sentence/spans.ts";
import { outside, titleText, withoutConnector, withoutThanks } from "./sentence/title.ts";
import { type Token, textOf, tokenize } from "./tokens.ts";

const NOT_REQUEST: RequestReading = { kind: "notRequest" };

/** After a time, these start a remark, a question or a cancellation, and not a thing to do. */
const REMARKS =
  "is|isnt|was|wasnt|are|were|will|wont|would|has|had|does|did|can|could|should|might|works|sounds|seems|" +
  "looks|feels|suits|went|what|whats|who|where|why|how|which|do you|do i|do we|it was|it is|its|i was|" +
  "we were|i had|i went|i saw|i learned|i learnt|i felt|i feel|then|too|dont remind|do not remind|never|" +
  "stop reminding|cancel my reminder";

interface Outcome {
  /** Undefined when the text holds no time. */
  reading: TimeReading | undefined;
  /** The words that are left out of the title. */
  used: Run[];
}

/** Reads one line of chat. With `cued`, it came after a command and needs no cue of its own. */
export function readRequest(
  text: string,
  context: TimeContext,
  options: { cued?: boolean } = {},
): RequestReading {
  const all = tokenize(text);
  const sentence = options.cued ? afterCommand(all) : findCue(all);
  if (!sentence) return NOT_REQUEST;

  const { cue, tokens } = sentence;
  const lead = leadOf(sentence);
  if (!cue && !opensRequest(all, tokens, lead)) return NOT_REQUEST;

  const spans = withoutIdleLimits(findSpans(tokens, lead), cue?.parts ?? {});
  const { reading, used } = readSpans(text, sentence, spans, context);
  if (cue?.needsTime && used.length === 0) return NOT_REQUEST;

  const { words } = withoutConnector(outside(tokens, used), cue !== undefined);
  const title = titleText(text, words) || (cue?.title ?? "");

  return reading ? { ...reading, title, cued: cue !== undefined } : { kind: "needsTime", title, cued: true };
}

function afterCommand(all: Token[]): Sentence {
  const own = findCue(all);
  if (own?.cue && !own.cue.needsTime && !own.cue.isNoun && own.leadAt === 0) return own;

  const tokens = withoutThanks(all.slice(isOneOf(all[0], "me|us") ? 1 : 0));
  return { cue: { parts: {}, title: "" }, tokens, leadAt: 0 };
}

/** Whether text with no cue starts with its time and is neither a question nor a remark. */
function opensRequest(all: Token[], tokens: Token[], lead: Run): boolean {
  const parts = lead.find((piece) => !piece.parts.faint) && (partsOf(lead) ?? lead[0]?.parts);
  if (!parts) return false;

  const isTime = (namesDay(parts) || hasAny(parts, "clocks", "periods")) && !hasOnly(parts, "months", "year");
  const ahead = parts.offset ? roughMs(parts.offset) : (parts.daysAhead ?? parts.weeksAhead ?? 0);
  const isPast = ahead < 0 || parts.which === "last";
  const rest = new Cursor(tokens, endOfRun(lead));
  rest.skip(",|:|-");

  return isTime && !isPast && !all.some((token) => token.text === "?") && !rest.sees(REMARKS);
}

function readSpans(text: string, sentence: Sentence, spans: Spans, context: TimeContext): Outcome {
  const claim = claimTime(sentence, spans);
  if (!claim) return { reading: { kind: "unclear", reason: "That names more than one time." }, used: [] };

  const { parts, used, leadAlone } = claim;
  const doubt = doubtAbout(sentence, spans, claim);
  const condition = conditionIn(outside(sentence.tokens, used));

  if (condition) {
    const anyway = used.length > 0 && !doubt && !leadAlone ? resolve(parts, context) : undefined;
    return { reading: unwatchable(textOf(text, condition), anyway), used };
  }

  if (doubt) {
    const reason = `I can't tell what "${doubt.raw}" means for the time.`;
    return { reading: { kind: "unclear", reason }, used: [] };
  }

  if (leadAlone) {
    const question = "Is the second time when to remind you, or part of what it is about?";
    return { reading: resolveOneOf(question, [leadAlone, parts], context), used: [spans.lead] };
  }

  return { reading: used.length > 0 ? resolve(parts, context) : undefined, used };
}

function unwatchable(condition: string, anyway: TimeReading | undefined): TimeReading {
  const question = `I can't watch for “${condition}”. At what time should I remind you?`;
  if (anyway?.kind !== "understood") return { kind: "question", question, choices: [] };

  const { kind: _kind, alternative: _alternative, ...when } = anyway;
  return { kind: "question", question, choices: [{ ...when, label: "Remind me anyway" }] };
}
