import type { AgreementSentence, AlertSentence, AlertWish, Caring } from "../../alerts.ts";
import { readMinutes } from "../phrases/lengths.ts";

const pattern = (source: string): RegExp =>
  new RegExp(source.replaceAll("n't", "n'?t").replaceAll("'", "['’]"), "iu");

const NAME = String.raw`@?\p{L}[\p{L}\p{N}_-]{0,40}(?: (?!if\b|after\b|know\b|about\b|any|for\b|when\b|please\b|again\b)\p{L}{1,40})?`;
const TELL = `(?:please )?(?:(?:tell|alert|notify|warn|ping|message|text|inform) (?<name>${NAME})|let (?<other>${NAME}) know)`;
const WAIT_FIRST = "(?<wait> after [^,]{1,30}?)?";

const ORDERS = [
  `${TELL}${WAIT_FIRST},? if (?<condition>.{1,200})`,
  `if (?<condition>.{1,200}?),? (?:then )?${TELL}(?<wait> after .{1,30})?`,
];
const AT_END = ORDERS.map((order) =>
  pattern(`(?<joint>(?:[,;.…] ?| )(?:and|but|then)(?: also)? |[,;.] | )${order}$`),
);
const ALONE = ORDERS.map((order) =>
  pattern(
    `^(?:(?:oh|and|also|…|[.]{3}),? ?){0,3}(?:(?:for|on|about) (?<about>[^,]{1,100}?)[,:]? )?${order}$`,
  ),
);

const NO_ANSWER = pattern(
  String.raw`^(?:(?:\S+|the \S+|my \S+) (?:still )?(?:(?:have|has|do|does|did|is|are)(?:n't| not)|forgets?(?: to)?|miss(?:es)?|ignores?)|\S+'(?:ve|s|re|m) (?:still )?not|(?:nobody|no[ -]one)(?: has| does)?|(?:there(?:'s| is) )?no|not)(?: (?<rest>.*))?$`,
);
const WAIT = pattern(
  "(?:^|,? )(?:after|within|in|for) (?<length>(?:(?! (?:after|within|in|for) ).){1,40}?)(?: of it ringing)?$",
);
const DEADLINE = pattern("(?:^| )(?:by|before|until|after|within) .*$");
const ANSWERING = pattern(
  "^(?:(?:been |get |got )?(?:done|do|does|did|taken|takes?|had|answer(?:ed|s)?|confirm(?:ed|s)?|respon(?:d|ded|ds|se)|repl(?:y|ied|ies)|react(?:ed|s)?|finish(?:ed|es)?|(?:press|tapp?|tick|mark)(?:ed|es|s)?(?: (?:it|them))?(?: as)?(?: done| off)?)(?: to)?(?: |$))?(?:(?:it|them|that|this|so|yet)(?: yet)?$)?",
);
const OTHER_CLAUSE = /,? (?:and )?(?:nag|warn|keep nagging) me\b(?! if\b).*$/i;

const bare = (text: string): string => text.trim().replace(/(?:,? please)?[.!]?$/i, "");

function wishIn(found: RegExpExecArray | null): { wish: AlertWish; about: string } | null {
  const { name, other, wait = "", condition = "" } = found?.groups ?? {};
  const negative = NO_ANSWER.exec(condition);
  const who = name ?? other;
  if (!negative || !who) return null;

  const rest = `${negative.groups?.rest ?? ""}${wait}`.trim();
  const waiting = WAIT.exec(rest);
  const length = waiting && readMinutes(waiting.groups?.length ?? "");
  const unread = length ? null : DEADLINE.exec(rest);
  const deed = rest.slice(0, length ? waiting?.index : unread?.index);

  return {
    wish: { name: /^me$/i.test(who) ? null : who, minutes: length || (unread ? 0 : undefined) },
    about: deed.replace(ANSWERING, "").trim(),
  };
}

/** Takes the clause off a request. "Remind me to tell Bo if I haven't got it" has none. */
export function splitAlert(text: string): { text: string; alert?: AlertWish } {
  if (text.length > 2000 || !/\bif\b/i.test(text)) return { text };

  const tail = OTHER_CLAUSE.exec(text.slice(text.search(/\bif\b/i)))?.[0] ?? "";
  const head = bare(text.slice(0, text.length - tail.length));

  for (const order of AT_END) {
    const found = order.exec(head);
    const read = wishIn(found);
    if (!found || !read) continue;

    const before = head.slice(0, found.index);
    const isJoined = found.groups?.joint !== " ";
    const isClause = read.wish.minutes ? !/\b(?:to|me)$/i.test(before) : isJoined && read.about === "";
    if (isClause) return { text: before + tail, alert: read.wish };
  }

  return { text };
}

/** A clause on a line of its own belongs to the request above it. */
export function joinAlerts(text: string): string {
  return text.replace(/[\r\n]+(.{1,300})$/gm, (whole, line: string) => {
    const said = alertSentenceIn(line);

    return said?.wish && said.about === "" ? `, ${line}` : whole;
  });
}

const ABOUT = "(?: (?:about|for|on|from|off|of) (?<about>.{1,100}?))?(?: any ?more)?";
const TAKES_OFF = [
  `(?:stop (?:telling|alerting|notifying)|(?:don't|do not|no need to|no longer) (?:tell|alert|notify)) (?<name>${NAME})${ABOUT}(?: if (?<condition>.{1,200}?))?(?: any ?more)?`,
  `tell (?:nobody|no[ -]one)${ABOUT}`,
  `(?:remove|drop|cancel|stop|delete|(?:turn|switch|take) off) the (?:alert|escalation)(?: to (?<name>${NAME}))?${ABOUT}`,
].map((source) => pattern(`^(?:please |actually,? )?${source}$`));

export function alertSentenceIn(typed: string): AlertSentence | null {
  if (typed.length > 400) return null;
  const text = bare(typed);

  for (const order of ALONE) {
    const found = order.exec(text);
    const read = wishIn(found);
    if (read) return { wish: read.wish, about: found?.groups?.about ?? read.about };
  }

  const found = TAKES_OFF.map((each) => each.exec(text)).find(Boolean);
  if (!found) return null;

  const { name, about, condition = "" } = found.groups ?? {};
  const deed = about ?? NO_ANSWER.exec(condition)?.groups?.rest?.replace(WAIT, "") ?? "";
  const isAnyone = name === undefined || /^(?:any(?:one|body)|me|him|her|them)$/i.test(name);

  return { wish: null, name: isAnyone ? undefined : name, about: deed.replace(ANSWERING, "").trim() };
}

const WHAT = "(?<covers>reminders|alerts)";
const REFUSE = "(?:stop|end|block|refuse|decline|no more|i don't want)(?: getting| all| any(?: more)?| the)?";
const ALLOW = "(?:allow|accept|agree to)";

const AGREEMENTS = [
  [false, `${REFUSE} ${WHAT} from (?<name>${NAME})(?: any ?more)?`],
  [false, `${REFUSE} (?<name>${NAME})'s ${WHAT}`],
  [false, `(?:don't let|stop) (?<name>${NAME}?) (?:from )?remind(?:ing)? me(?: any ?more)?`],
  [true, `${ALLOW} ${WHAT} from (?<name>${NAME})(?: again)?`],
  [true, `${ALLOW} (?<name>${NAME})'s ${WHAT}(?: again)?`],
  [true, `(?:let|allow) (?<name>${NAME}?) (?:to )?remind me(?: again)?`],
].map(([agrees, source]) => ({ agrees: agrees === true, matcher: pattern(`^(?:please )?${source}$`) }));

export function agreementSentenceIn(text: string): AgreementSentence | null {
  for (const { agrees, matcher } of text.length < 200 ? AGREEMENTS : []) {
    const { name, covers } = matcher.exec(bare(text))?.groups ?? {};

    if (name) return { name, agrees, covers: covers?.toLowerCase() === "alerts" ? "alerts" : "reminders" };
  }

  return null;
}

/** "Did Bo take the pills?" */
export function questionAboutOtherIn(text: string): { name: string; about: string } | null {
  const [, name, about] =
    /^(?:when )?(?:did|has) (\p{L}{1,40}) (?:last )?(.{1,100}?)(?: (?:yet|today|already))?\??$/iu.exec(
      text,
    ) ?? [];

  return name && about ? { name, about: about.replace(ANSWERING, "").trim() } : null;
}

const CLOCK = pattern(
  String.raw`,? \(?(?:(?:in|on) )?(?<whose>my|his|her|their|\p{L}+'s) (?:local )?(?:time|clock)(?: ?zone)?\b\)?`,
);

/** "At 2pm his time", in a reminder for `name`. */
export function splitClock(text: string, name: string): { text: string; isTheirs: boolean } {
  const found = CLOCK.exec(text);
  const whose = found?.groups?.whose?.toLowerCase().replace(/['’]s$/, "") ?? "";
  const followsHour = /(?:\d|[ap]\.?m\.?|noon|midnight|o['’]clock)$/i.test(text.slice(0, found?.index));
  if (!followsHour || !["my", "his", "her", "their", name.toLowerCase()].includes(whose))
    return { text, isTheirs: false };

  return { text: text.replace(CLOCK, ""), isTheirs: whose !== "my" };
}

const PERSON = String.raw`(?<name>\p{L}{1,40})`;
const GAVE = "(?:i(?:'ve| have)? )?(?:just |already )?(?:gave|given)";
const CARING = (
  [
    ["given", `${GAVE} (?<about>.+?) to ${PERSON}(?: myself)?`],
    ["given", `${GAVE} (?:it|them)(?: myself)?`],
    ["given", `${GAVE} ${PERSON} (?<about>.+?)(?: myself)?`],
    [
      "given",
      "(?:he|she|they)(?:'s|'ve| has| have)? (?:just |already )?(?:took|taken|had|did|done) (?:it|them)(?: now| already)?",
    ],
    ["nudge", `(?:remind|nudge|ping) ${PERSON}(?: again| now| right now| again now)`],
    [
      "missed",
      `(?:did|has|what did|what has) ${PERSON} miss(?:ed)?(?: any(?:thing)?(?: doses| pills)?| a dose)?(?: this week| lately| today| yesterday)?[?]?`,
    ],
  ] as const
).map(([wish, source]) => ({ wish, matcher: pattern(`^${source}$`) }));

export function caringIn(text: string): Caring | null {
  for (const { wish, matcher } of text.length < 200 ? CARING : []) {
    const found = matcher.exec(bare(text));
    const { name, about } = found?.groups ?? {};

    if (found)
      return {
        wish,
        name: /^(?:him|her|them)$/i.test(name ?? "") ? undefined : name,
        about: about?.replace(/^(?:it|them)$|^(?:his|her|their|the) /i, ""),
      };
  }

  return null;
}

export const asksToBeLeftAlone = (text: string): boolean =>
  /^(?:please )?(?:leave me alone|go away|stop (?:bothering|nagging|pestering) me)$/i.test(bare(text));
