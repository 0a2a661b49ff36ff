// Standing questions and the weekly review. What is not plainly for the bot to answer is left to the other readers.
import { linkIn, withSchemes } from "../../../base/text/tags.ts";
import { capitalised } from "../../../base/text/words.ts";
import type { TimeContext } from "../../../time/context.ts";
import type { QuestionWords, Rewording, StandingRequest } from "../../standing.ts";
import { readQuery } from "../questions/read.ts";
import { withoutRepeat } from "../time/standing-time.ts";
import { wholeTime } from "../time/time.ts";

const LONGEST = 2600;

const pattern = (source: string): RegExp => new RegExp(source, "is");

const TELL = "(?:(?:tell|warn|alert|notify|message|ping|text) (?:me|us)|let (?:me|us) know)";
const REPORT = `(?:${TELL}|(?:show|send|give) (?:me|us)|summari[sz]e)`;
const FETCH = "(?:read|check|look at|open|visit|scan|summari[sz]e|sum up)";
const STUDY =
  `(?:${FETCH}|(?:(?:have|take) a (?:quick )?)?(?:look|peek|glance)|search|find|review|(?:go|run) (?:through|over)|go to|` +
  "compare|see|skim|browse|fetch|analy[sz]e|add up|total|tally|figure out)";

const POLITE = /^(?:(?:please|pls|hey|ok|(?:can|could|would|will) (?:you|u)|i want you to)[,\s]+)+/i;
const LABEL = /^(?:(?:add|set|make|new) (?:a )?)?standing question[\s:,-]+/i;
const MAY_BE_ONE = pattern(String.raw`\b(?:${REPORT}|review|sum up|search|standing question)\b`);

const FOR_THE_BOT = [
  String.raw`^(?:only )?${TELL}[,:]? (?:only )?(?:if|whether|whats?|which|how|who|where|why)\b`,
  String.raw`^(?:only ${TELL}|${TELL} only) when\b`,
  String.raw`^${STUDY}\b.*\b(?:${TELL}|(?:show|send|give) (?:me|us))\b(?! to\b)`,
  String.raw`^(?=.*https?://)(?:${STUDY}\b.*\b)?(?:summari[sz]e|sum up)\b`,
  String.raw`^search (?:the web|the internet|online)\b`,
].map(pattern);

const OF_OTHER_JOBS =
  /\b(?:i(?:['’]?ve)? (?:saved|noted|tagged)|trending|my (?:plate|day|agenda)|(?:is|['’]?s) (?:due|coming up|planned))\b/i;

const REVIEW = pattern(
  "^(?:(?:send|give|show) (?:me|us) )?(?:(?:(?:an?|the|my|our) )?" +
    "(?<noun>(?:plain )?weekly review|plain review|week in review|review of (?:my|our|the) week)" +
    String.raw`|(?:review|recap) (?:my|our|the|this) (?:past )?week)(?<tail>$|\s*[:,.(–—-].*| (?:and|by|per|what|but|then)\b.*)`,
);
const OF_THE_REVIEW =
  /^(?:what|whats|got|get|was|is|i|we|did|have|done|finished|completed|and|slipped|missed|overdue|by|per|grouped|clients?|tell|show|me|us|plain|no|model)$/;

const CONDITION = pattern(
  String.raw`^(?<asked>.*?)(?:\b(?:and|n|then|but) ){0,2}\b(?:(?<only>only ${TELL}|${TELL},? (?:but )?only|only)|${TELL})(?: about it)? (?:if|when) (?<condition>.+?)(?:[.!] (?<after>.+))?$`,
);
const BARE_SITE = new RegExp(String.raw`(?<=^${FETCH} )(?=(?:[a-z\d-]+\.)+[a-z]{2,}(?:[\s,/]|$))`, "gi");

/** "Each morning read ADDRESS, and tell me only if my train line is affected." */
export function readStandingRequest(text: string, context: TimeContext): StandingRequest | null {
  if (text.length > LONGEST || !MAY_BE_ONE.test(text) || /\b(?:remind|podcast)/i.test(withoutAddresses(text)))
    return null;

  const timed = withoutRepeat(text.replace(LABEL, ""), context);
  if (!timed) return null;

  const asked = timed.rest.replace(POLITE, "");
  const words = withAddresses(asked.replace(LABEL, ""));
  const review = reviewIn(words);
  const isLabelled = LABEL.test(text) || LABEL.test(asked);
  if (!words || !(review || isLabelled || isForTheBot(words))) return null;

  return { question: questionIn(words), reading: timed.reading, review };
}

const withoutAddresses = (text: string): string => text.replace(/\bhttps?:\/\/\S+/gi, "");
const withAddresses = (words: string): string => withSchemes(words.replace(BARE_SITE, "https://"));

function isForTheBot(words: string): boolean {
  if (!FOR_THE_BOT.some((each) => each.test(words))) return false;
  if (linkIn(words) || questionIn(words).onlyIf) return true;

  // "Tell me what I have today" is the briefing, which needs no model.
  return (
    !OF_OTHER_JOBS.test(words) && readQuery(words.replace(pattern(`^${REPORT} `), ""))?.asks !== "agenda"
  );
}

function reviewIn(words: string): StandingRequest["review"] {
  const { noun, tail } = REVIEW.exec(words)?.groups ?? {};
  if (tail === undefined) return undefined;

  const more: string[] =
    tail
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  if (!more.every((word) => OF_THE_REVIEW.test(word))) return "beyond";

  return noun || more.includes("plain") || more.includes("model") ? "plain" : "covered";
}

function questionIn(words: string): QuestionWords {
  const { asked = "", only, condition, after } = CONDITION.exec(words)?.groups ?? {};
  const opening = asked.replace(/[\s,;:.-]+$/, "");
  // "Summarise it, and tell me if it names us" wants the summary either way.
  const isSecondWish = !only && (pattern(`${REPORT}|^review`).test(opening) || / or not$/i.test(words));
  if (!condition || isSecondWish) return { prompt: capitalised(words) };

  return {
    prompt: capitalised(opening ? [opening, after].filter(Boolean).join(". ") : words),
    onlyIf: condition,
  };
}

const bare = (text: string): string => text.replace(POLITE, "").replace(/(?:,? please)?[.!?]*$/i, "");

/** "Review my week", with no time. */
export function asksForReview(text: string): boolean {
  if (text.length > 200) return false;

  const words = bare(text).replace(/ now$/i, "");
  const review = reviewIn(words);

  return (
    review === "plain" ||
    review === "covered" ||
    /^how (?:was (?:my|our) week|did (?:my|our) week go)$/i.test(words)
  );
}

const nameOrNone = (name = ""): string => (/^(?:it|this|that|this one|that one)$/i.test(name) ? "" : name);

const STOPS =
  /^(?:(?:stop|quit) telling|(?:don['’]?t|do not) tell) (?:me|us) (?:about|if|whether|when) (.{1,80}?)(?: any ?more)?$/i;

/** The words that name what "stop telling me about my train line" is about. Empty for "it". */
export function stopTellingIn(text: string): string | undefined {
  const name = STOPS.exec(bare(text))?.[1];

  return name && nameOrNone(name);
}

const RUN_NOW = /^(?:(?:run|check|ask|answer|try) (?:(.{1,80}?) )??(?:right now|now|again)|run (.{1,80}))$/i;

/** The words that name what "run the train question now" is about. Empty for "it". */
export function runNowIn(text: string): string | undefined {
  const found = RUN_NOW.exec(bare(text));

  // "Run it weekly" gives a time.
  if (wholeTime(found?.[2]?.split(" ").at(-1) ?? "")) return undefined;

  return found ? nameOrNone(found[1] ?? found[2]) : undefined;
}

const ABOUT =
  /^(?:(?:actually|no|from now on),? )*(?:(?:for|in|on) (?<name>[^,:]{1,80})[,:] )?(?<words>.+)$/is;
const ONLY = pattern(`^(?:only ${TELL}|${TELL} only|only) (?:if|when) (.+)$`);
const ALWAYS = pattern(`^(?:always ${TELL}|${TELL} (?:always|every time|either way))$`);
const ALSO = pattern(
  `^(?:and )?also ((?:${TELL}(?! to )|include|mention|list|say|${FETCH}(?= https?:)) .+)$`,
);

/** Each way to read a change to what a question asks. An empty `name` means the one in view. */
export function readRewordings(typed: string): { name: string; change: Rewording }[] {
  if (typed.length > LONGEST) return [];

  const text = bare(typed);
  const ways = [{ ...ABOUT.exec(text)?.groups }, ...replacings(text)];

  return ways.flatMap(({ name, words = "", opening }) => {
    const change = rewordingIn(withAddresses(words), opening);

    return change ? { name: nameOrNone(name), change } : [];
  });
}

/** A name may hold a "to" of its own, so each is tried. */
function replacings(text: string): Record<string, string | undefined>[] {
  const verb = /^(?:change|edit|update|set|make) /i.exec(text)?.[0];
  if (!verb) return [];

  return [
    ...text.slice(0, 120).matchAll(/(?: to(?: ask)?)?: | (?:to )?ask | to | (?=only |always |also )/gi),
  ].map(({ 0: opening, index }) => ({
    name: text.slice(verb.length, index),
    words: text.slice(index + opening.length),
    opening,
  }));
}

function rewordingIn(words: string, opening: string | undefined): Rewording | undefined {
  const [onlyIf, more] = [ONLY.exec(words)?.[1], ALSO.exec(words)?.[1]];
  if (onlyIf) return { onlyIf };
  if (more) return { more: capitalised(more) };
  if (ALWAYS.test(words)) return { onlyIf: null };
  if (opening === undefined || wholeTime(words)) return undefined;

  const isQuestion =
    /:|ask/i.test(opening) || reviewIn(words) || FOR_THE_BOT.some((each) => each.test(words));
  return isQuestion ? questionIn(words) : undefined;
}
