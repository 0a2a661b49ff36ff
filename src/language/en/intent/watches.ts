// Sentences that start, change, list or stop the watching of a page.

import { linkIn } from "../../../base/text/tags.ts";
import { repeats } from "../../time/parts.ts";
import type { Condition, WatchChange, WatchRequest } from "../../watch.ts";
import { wholeTime } from "../time/time.ts";
import { readCondition, readLimit } from "./watch-conditions.ts";

const LONGEST = 400;
const MOST_TIME_WORDS = 14;

// The address is taken out first, and this stands in its place.
const LINK = "\uFFFC";
const BARE_ADDRESS =
  /(?<=^|\s)(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,24}(?::\d+)?(?:[/?]\S*?)?(?=(?:['’]s)?[,.:!?]?(?:\s|$))/i;

const OPENING =
  /^(?:(?:please|pls|hey|hi|ok(?:ay)?|actually|hm+|um+|wait|oops|sorry|nah|no|oh|also|and|just|(?:can|could|would|will) (?:you|u)|i(?: want| would like|['’]?d like| need) you to)[\s,]+)+/i;
const CLOSING = /(?:[\s,]+(?:please|pls|thanks|thank you|thx|for me))*[\s.!?]*$/i;

const IT = "(?:it|this|that)(?: (?:one|page|link|site|product|item|watch))?|the (?:page|link|site|watch)";
const WATCH =
  "watch|wacth|wtach|wach|price alert|monitor|track|keep an eye(?: on)?|keep watching|start watching|keep checking|check|(?:set up|add|create) a (?:watch|price alert)";
const TELL =
  "(?:tell|notify|alert|ping|message|text|warn|remind|inform) (?:me|us)(?: know)?|(?:let (?:me|us)|lemme) (?:know|no)|notify|alert|ping|lmk|(?:send|give) (?:me|us) an? (?:message|alert|shout|heads[- ]up)|i(?: want|['’]?d like| would like) to know";
const WHEN = "when(?:ever)?|wen|whn|if|once|as soon as|the moment|every time";

const OF_CHANGES = "(?:of|about)(?= (?:any |a )?(?:changes?|updates|price (?:drops?|changes?))\\b)";

const ASKS_TO_HEAR = new RegExp(`\\b(?:${TELL})(?: only)? (?:${WHEN}|${OF_CHANGES})\\b`, "i");

// A wish to hear of something, wherever in the sentence it stands.
const WISH = `${TELL}|(?:msg|dm|buzz|update|nudge|poke|e-?mail|hit) (?:me|us)(?: up)?|keep (?:me|us) (?:posted|updated|informed|in the loop)|keep (?:tabs|watch)|(?:need|want|like|love|have) to (?:know|hear)|wanna (?:know|hear)|notif(?:ied|ications?)|alert(?:s|ed)|(?:be|get) (?:told|pinged)|heads[- ]up|shout|holler|yell`;
const WISHES = new RegExp(`\\b(?:${WISH}|${WATCH})\\b`, "gi");

// Most messages are ruled out by this, before any time in them is read.
const SIGNS = new RegExp(`\\b(?:${WISH}|${WATCH}|${WHEN}|changes?|updates|price|under|below)\\b|<`, "i");

const pattern = (source: string): RegExp => new RegExp(`^(?:${source})$`, "iu");

const REQUESTS = [
  pattern(
    `(?:(?:${WATCH})(?: (?:${IT}|the price))?,? (?:and |n |& |then )?)?(?:only )?(?:${TELL})(?: only)? (?:${WHEN}|${OF_CHANGES}) (?<condition>.+)`,
  ),
  pattern(`(?:${WHEN}) (?<condition>.+?),? (?:please )?(?:${TELL})`),
  pattern(`(?:${WATCH})(?: (?:${IT}))?,? (?:for|until|${WHEN}) (?<condition>.+)`),
  pattern(`(?!check)(?:${WATCH}) (?<condition>(?:the |its )?price.*|(?:below|under|above|over) .+|changes)`),
  pattern(`(?!check)(?:${WATCH})(?: (?:${IT}))?`),
];

// These say too little to be a watch without an address.
const BARE_LIMIT = pattern("(?:price alert,? (?:at |for )?(?=\\S?\\d)|(?:under|below) |< ?)(?<limit>.+)");
const BARE_WORDS = pattern(
  "(?:watch|monitor|keep an eye(?: on)?) for (?!(?:me|us|later|now|fun|an?|the|my)\\b)(?<words>\\p{L}+(?: \\p{L}+){0,2})",
);

const AT_WHEN = pattern(`(?<lead>.*?)\\b(?:${WHEN}|the (?:second|minute)|in case|until|till?) (?<clause>.+)`);
const WISH_AT_END = new RegExp(`[,.]? (?:(?:then|just|please|pls|can|could|you|u|i) )*(?:${WISH})$`, "i");
// These ask for a reminder, a note, a standing question, or a message to somebody else.
const OTHER_ERRAND =
  /\b(?:remind\w*|remember|todo|task|note|save|read|summar\w+|ask|don['’]?t|not|never|stop|cancel|delete|remove|pause|no more|off|what|why|how|(?:tell|alert|ping|notify|text|message) (?!me|us)\p{L}+ (?:if|when))\b|#/iu;
const FILLER =
  "i|i['’]?[dm]|am|an?|the|this|it|me|you|u|can|could|would|want|need|like|love|get|give|send|set|up|make|waiting|for|to|on|of|about|with|and|please|pls|when|is|does";
const EDGES = new RegExp(`^(?:(?:${FILLER})\\b|[\\s,?!:–—-])+|(?:\\b(?:${FILLER})|[\\s,?!:–—-])+$`, "gi");

const SELECTOR =
  /,? ?\(?(?:(?:and )?(?:with|using|use|at|in) )?(?:the )?(?:(?:css )?selector|json ?path):? (?:`([^`]+)`|"([^"]+)"|“([^”]+)”|(\S+?))\)?(?=,? |$)/i;
const BARE_SELECTOR = new RegExp(
  `(?<= )([.#][a-z][\\w.#>-]*|\\$[.[]\\S+)(?= (?:on|at|in|of|from) ${LINK})|(?<=${LINK} )(?:at |in )?(\\.[a-z][\\w.#>-]*|\\$[.[]\\S+)`,
  "i",
);

const OPENS_TIME = /^(?:every|each|hourly|daily|weekly|nightly|once|twice)$/i;

const SUBJECT = pattern(
  `(?:the price of )?(?:(?:${IT}|its price|(?:the )?price|anything|something|there|any|the (?:words?|text|phrase))\\b.*|(?<name>\\p{L}.*?)(?:['’]s)?(?: price)? (?:is|are|has|no longer|\\p{L}+s)\\b.*)`,
);

/** `isCued` is for the words after /watch. */
export function readWatchRequest(typed: string, isCued = false): WatchRequest | undefined {
  if (isCued)
    return [typed, `watch ${typed}`, `tell me when ${typed}`]
      .map((each) => readWatchRequest(each))
      .find(Boolean);

  const { isRead, request } = requestIn(typed) ?? {};

  return isRead ? request : undefined;
}

/** Whether it asks to be told of something at an address, or on "this page", be that understood or not. */
export function mayAskForWatch(typed: string): boolean {
  const { isRead, request } = requestIn(typed) ?? {};

  return isRead
    ? request?.condition !== undefined && !request.name
    : request?.address !== undefined && ASKS_TO_HEAR.test(typed);
}

function requestIn(typed: string): { request: WatchRequest; isRead: boolean } | undefined {
  if (!SIGNS.test(typed)) return undefined;

  const { address, text } = withoutAddress(typed);
  if (text.length > LONGEST) return undefined;

  const named = SELECTOR.exec(text) ?? BARE_SELECTOR.exec(text);
  const selector = named?.slice(1).find(Boolean);
  const { time, rest } = withoutTime(named ? text.replace(named[0], " ") : text);
  const sentence = tidy(
    rest.replace(
      new RegExp(`(?:\\b(?:of|on|at|for|in|from|to) )?${LINK}(?:['’]s)?(?: ?[:–—-](?= |$))?`, "i"),
      " ",
    ),
  );

  const found = REQUESTS.map((form) => form.exec(sentence)).find(Boolean);
  const words = found?.groups?.condition;
  const condition = words === undefined ? undefined : readCondition(words);

  const isOpen = address && !condition && !(found && !words);
  const loose = isOpen ? (looseCondition(sentence) ?? wishedCondition(sentence)) : undefined;
  if (loose)
    return {
      request: { address, name: undefined, condition: loose, selector, time, isLoose: true },
      isRead: true,
    };

  const name = address || !words ? undefined : SUBJECT.exec(words)?.groups?.name;

  return found
    ? { request: { address, name, condition, selector, time }, isRead: Boolean(condition || !words) }
    : undefined;
}

function looseCondition(sentence: string): Condition | undefined {
  const limit = BARE_LIMIT.exec(sentence)?.groups?.limit;
  if (limit) return readCondition(`below ${limit}`);

  const contains = BARE_WORDS.exec(sentence)?.groups?.words;
  return contains && !wholeTime(contains) ? { contains } : undefined;
}

/** Beside an address, any words may lead up to the wish, as long as the condition itself is understood. */
function wishedCondition(sentence: string): Condition | undefined {
  const { lead = sentence, clause } = AT_WHEN.exec(sentence)?.groups ?? {};
  const isTimed = lead.split(" ").some((word) => (/^\d/.test(word) ? clause : wholeTime(word)));
  if (isTimed || OTHER_ERRAND.test(lead)) return undefined;

  const awaited = clause?.replace(WISH_AT_END, "");
  const isWished = lead.search(WISHES) >= 0 || awaited !== clause;
  if (awaited && !/^it (?:is|does)$/i.test(awaited))
    return isWished || lead === "" ? readCondition(awaited) : undefined;

  // With no "when", these ask for an answer now, or only pass a link on.
  if (!isWished || (!clause && /\b(?:tell|check|watch|track|monitor|heads|shout)\b/i.test(lead)))
    return undefined;

  const rest = tidy(lead.replace(WISHES, " ")).replace(EDGES, "");
  return rest ? readCondition(rest) : /\b(?:keep|notif)/i.test(lead) ? {} : undefined;
}

function withoutAddress(typed: string): { address: string | undefined; text: string } {
  // A word in quotes, such as “Node.js”, is no address.
  const address =
    linkIn(typed) ??
    BARE_ADDRESS.exec(typed.slice(0, 2500).replace(/(?:says?|mentions?|contains?|selector) .*/i, ""))?.[0];
  const text = address ? typed.replace(address, LINK) : typed;

  return { address, text: text.length > LONGEST ? text : tidy(text) };
}

function tidy(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replaceAll(" ,", ",")
    .replace(/^[\s,]+|[\s,]+$/g, "")
    .replace(OPENING, "")
    .replace(CLOSING, "");
}

/** Takes out "check every hour", wherever it stands outside quotes. */
function withoutTime(text: string): { time: string | undefined; rest: string } {
  const words = text.split(" ");

  for (const [start, word] of words.entries()) {
    const before = words.slice(0, start).join(" ");
    const isQuoted = (before.match(/["“”]/g)?.length ?? 0) % 2 === 1;
    if (isQuoted || !OPENS_TIME.test(word.replace(/^\(|[,)]$/g, ""))) continue;

    for (let end = Math.min(words.length, start + MOST_TIME_WORDS); end > start; end -= 1) {
      const time = words
        .slice(start, end)
        .join(" ")
        .replace(/^\(|[,.)]$/g, "");
      const parts = wholeTime(time);
      const lead = before.replace(/(?<=.)[,.;]? (?:and |but |\()?check(?:ing)?(?: it)?$|[,.;]$/i, "");

      if (parts && repeats(parts)) return { time, rest: [lead, ...words.slice(end)].join(" ") };
    }
  }

  return { time: undefined, rest: text };
}

const NAME = `(?:${IT}|(?<name>.+?))`;
const SET = "make|change|set|lower|raise|drop|update";
const LIMIT = "(?:price|limit|threshold|target)";

const STOPS = pattern(
  `(?:(?:stop|quit) (?:watching|monitoring|tracking|checking)|unwatch|(?:don['’]?t|do not|no need to) (?:watch|track|monitor))(?: ${NAME})??(?: any ?more| now)?`,
);
const HAS_IT = pattern(
  "(?:i(?:['’]?ve)? )?(?:just )?(?:(?:bought|ordered|booked) (?:it|them|one)|(?:got|bought|ordered|booked) .{1,40}?,? (?:so |you can )?stop(?: watching)?(?: it| now)?)",
);
const ONLY_IF = pattern(`(?:only|just) (?:${WHEN}) (?<condition>.+)`);
const LOOKS = pattern(
  `(?:what(?:['’]?s| is) the (?:current )?price of|how much is|is(?= .+ (?:cheaper|in stock|on sale))) ${NAME}(?: (?:any )?cheaper| (?:back )?in stock| on sale)?(?: now| today| yet)?`,
);
const RETIMES = pattern(
  `(?:only )?(?:check|watch|poll|look at)(?: ${NAME})??(?: only)?(?: instead)?|only|is enough`,
);
const ADDRESSES = pattern(
  `(?:watch|use|check) ${LINK} instead|(?:change|set) (?:the|its) (?:address|link|url|page)(?: (?:of|for) ${NAME})? to ${LINK}`,
);
const SELECTORS = pattern(
  `(?:(?:use|with|set|change) )?(?:the |its )?(?:(?:css )?selector|json ?path)(?: to| is|:)? (?<selector>.+?)(?: instead)?|(?:(?:only |just )?(?:watch|use|check|look at)(?: only| just)? )?(?<bare>(?:\\.[a-z]|\\$[.[])\\S*|(?<= )#[a-z]\\S*)(?: instead)?`,
);
const WHOLE_PAGE = pattern(
  "(?:watch|use|check) the (?:whole|entire|full) page(?: instead)?|(?:remove|clear|drop) the selector",
);
const LIMITS = [
  pattern(`(?:(?:${SET}) (?:${IT}|(?:the|its) ${LIMIT})(?: to)? )?(?<value>.+?)(?: instead)?`),
  pattern(
    `(?:${SET}) (?:the ${LIMIT} (?:of|for|on) )?(?<name>.+?)(?:(?:['’]s)? ${LIMIT})?(?: to)? (?<value>(?:(?:below|under|above|over) )?\\S*\\d\\S*(?: \\p{L}+)??)(?: instead)?`,
  ),
];

/** The ways to read the text as a change to a watch. Only a chat that has one asks. */
export function readWatchChanges(typed: string): WatchChange[] {
  const { address, text } = withoutAddress(typed);
  if (text.length > LONGEST) return [];

  const nameIn = ({ groups }: RegExpExecArray): string | undefined =>
    groups?.name?.replace(LINK, address ?? "");

  const stop = STOPS.exec(text);
  if (stop) return [{ does: "stop", name: nameIn(stop) }];

  if (HAS_IT.test(text)) return [{ does: "stop", name: undefined, isLoose: true }];

  const narrowed = readCondition(ONLY_IF.exec(text)?.groups?.condition ?? "");
  if (narrowed) return [{ does: "set", name: undefined, condition: narrowed }];

  const look = LOOKS.exec(text);
  if (look) return [{ does: "look", name: nameIn(look) }];

  const moved = ADDRESSES.exec(text);
  if (moved && address) return [{ does: "set", name: nameIn(moved), address }];
  if (WHOLE_PAGE.test(text)) return [{ does: "set", name: undefined, selector: null }];

  const { selector, bare } = SELECTORS.exec(text.replace(LINK, address ?? ""))?.groups ?? {};
  const part = (selector ?? bare)?.replace(/^[`"“](.+)[`"”]$/, "$1");
  if (part) return [{ does: "set", name: undefined, selector: part }];

  const { time, rest } = withoutTime(text);
  const retime = time && RETIMES.exec(tidy(rest));
  if (retime) return [{ does: "set", name: nameIn(retime), time }];

  return LIMITS.flatMap((form): WatchChange | [] => {
    const found = form.exec(tidy(rest).replace(/,? and$/, ""));
    const value = found?.groups?.value ?? "";
    const condition =
      readLimit(value) ?? (/^(?:below|under|above|over) /i.test(value) && readCondition(value));

    return found && condition ? { does: "set", name: nameIn(found), condition, ...(time && { time }) } : [];
  }).flat();
}

const LISTS = pattern(
  "(?:what|which)(?: (?:pages|sites|prices|links))? (?:am i|are (?:you|we)) (?:watching|monitoring)|(?:(?:show|list)(?: me)? )?(?:all )?(?:my |our |the )?(?:(?:page |price )?watches|watched pages)|(?:what|which) watches do (?:i|we) have|what(?:['’]?s| is) being watched",
);

const ANY_PAGE = pattern(`(?!check)(?:${WATCH}) an? (?:(?:web ?)?(?:page|site)|price|link|url)`);

/** "Can you watch a page for me?" */
export const asksHowToWatch = (text: string): boolean => text.length < 60 && ANY_PAGE.test(tidy(text));

export const asksForWatches = (text: string): boolean => text.length < 60 && LISTS.test(tidy(text));
