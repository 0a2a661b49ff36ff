// Sentences about lists and checklists. Each gives every way to read it, and what is stored decides between them.
import type { ListDeed, ListEdit, ListWords } from "../../list-words.ts";
import { isUsualList, itemsIn, listName } from "../phrases/entries.ts";

type Target = Omit<ListWords, "deed">;

const OPENING =
  /^(?:(?:please|pls|hey|ok|okay|oh|and|also|just|(?:can|could|would|will) (?:you|u|we)|let['’]?s),? ){1,4}/i;
const CLOSING = /(?:,? (?:please|pls|thanks|thank you|too|as well)){0,2} ?[.!?]{0,3}$/i;

const OWNER = /^(?:the|my|our|this|that) /i;
const TASKS = /^(?:todos?|tasks?|reminders?|things to do|jobs)$/i;
/** These belong to a sentence around a list, or name one of the bot's own. */
const NO_NAME =
  /[:,?/@#]|\d ?[ap]m\b|\b(?:the|an?|my|our|your|me|i|you|it|is|and|about|today|tomorrow|overdue|notes?|feeds?|rules?|schedules?)\b/i;

const UNNAMED: Target = { name: "", noun: null, mayBeNew: false };

function targetIn(words: string): Target {
  const bare = words.replace(OWNER, "").replace(/^(?:a new|a|new) /i, "");
  if (/^(?:it|this|that|here)$/i.test(bare)) return UNNAMED;

  const first = /^(?:(check ?list|steps) (?:of|for|on|in)|list (?:of|called|named)) (.+)$/i.exec(bare);
  const last = /^(?:(.+?) )??(?:(check ?list|steps)|list)$/i.exec(bare);
  const typed = first?.[2] ?? (last ? (last[1] ?? "") : bare);
  const name = typed.replace(OWNER, "").replace(/^["“](.+)["”]$/, "$1");
  const isFit = name !== "" && name.split(" ").length <= 4 && !NO_NAME.test(name);

  if (TASKS.test(name)) return { name, noun: "todo", mayBeNew: false };
  if (first?.[1] ?? last?.[2]) return { name, noun: "checklist", mayBeNew: isFit };
  if (!first && !last && !/^(?:wish|watch)list$/i.test(name))
    return { name, noun: null, mayBeNew: isUsualList(name) };

  return { name, noun: name === "" && /^my /i.test(words) ? "own" : "list", mayBeNew: isFit };
}

const TICKED =
  "(?:all )?(?:the )?(?:ticked|checked|crossed|struck|done|bought|completed|finished)(?:[ -](?:off|out))?(?: items| things| ones| stuff)?";
const ALL = "(?:everything|all(?: (?:the )?items| of (?:it|them))?|(?:it|them) all)";
const FROM = "(?: (?:off of|off|from|on|in) (?<list>.+))?";
const TICK = "(?:tick|check|cross|strike|scratch)";
const GOT = "(?:(?:i|we)(?:['’]ve| have)? )?(?:just |already )?(?:got|bought|picked up|packed)";

const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`, "is");

/** Sentences about a whole list. The first that fits is the only reading. */
const OF_WHOLE: [RegExp, ListDeed][] = [
  [whole(`(?:clear|remove|delete|drop)(?: out| away)? ${TICKED}${FROM}`), { clear: true }],
  [whole("clear|(?:clean|tidy)(?: up)? (?<list>.*list)|(?:clean|tidy) up"), { clear: true }],
  [whole(`(?:untick|uncheck|unmark) ${ALL}${FROM}`), { all: "untick" }],
  [whole("(?:reset|untick|uncheck)(?: (?<list>.*list|it))?"), { all: "untick" }],
  [whole(`(?:${TICK}(?: off)?|${GOT}) ${ALL}(?: off)?${FROM}`), { all: "tick" }],
  [whole(`${ALL} (?:is )?(?:done|bought|packed)`), { all: "tick" }],
  [whole(`(?:clear|remove|delete|take) ${ALL}${FROM}`), { all: "remove" }],
  [whole("(?:empty|clear|wipe)(?: out)? (?<list>(?!.* (?:from|off) ).+)"), { all: "remove" }],
  [whole("(?:delete|remove|drop|trash|get rid of) (?<list>(?!.* (?:from|off|on) ).+)"), "delete"],
  [
    whole(
      "what(?:['’]?s| is| do (?:we|i) (?:have|need)| else is)(?: still| left)? (?:on|in|from) (?<list>.+)",
    ),
    "show",
  ],
  [
    whole("what(?:['’]?s| is| else is)(?: still)? left|(?:is|are) .+ (?:already |still )?on (?<list>.*list)"),
    "show",
  ],
  [whole("(?:is there )?anything(?: left)? on (?<list>.+)"), "show"],
  [
    whole(
      "(?:show|open|view|see|send|give|bring (?:up|back)|pull up|where(?:['’]?s| is))(?: me| us)? (?<list>.+?)(?: again)?",
    ),
    "show",
  ],
  [
    whole(
      "(?:make|create|start|add|new)(?: me| us)?(?<! add) (?<list>(?:a |new |(?<=new ))(?!.* (?:to|on) )[^:\\n]*list(?: (?:of|called|named) [^:\\n]+)?)",
    ),
    {},
  ],
];

/** Sentences about items, each with the words that may stand between them and their list. */
const OF_ITEMS: [RegExp, "add" | "tick" | "untick" | "remove", string][] = [
  [whole("(?:put|add) (.+?) back((?: (?:on|to|onto) .+)?)"), "add", "to|on|onto"],
  [whole("(?:add|put|stick|pop|write|throw|chuck|include)[ \\n](.+)"), "add", "to|on|onto|on to|in|into"],
  [whole("(?:we|i) need (?!to )(.+ on .*list)"), "add", "on"],
  [whole("(?:untick|uncheck|unmark|uncross) (.+)"), "untick", "from|on|in"],
  [whole(`${TICK} (?:off |out )?(.+?)(?: off| out)?`), "tick", "off of|off|from|on|in"],
  [whole("mark (.+?) (?:as )?(?:done|bought|ticked|packed)((?: (?:on|in) .+)?)"), "tick", "on|in"],
  [whole(`${GOT} (.+)`), "tick", "from|on|off"],
  [whole("(.{1,150}?)(?: (?:is |are )?(?:done|bought|packed)| ?[✓✔✅]\uFE0F?)"), "tick", "on"],
  [
    whole("(?:remove|delete|drop|clear|(?:we |i )?(?:don['’]?t|no longer) need) (.+?)(?: any ?more)?"),
    "remove",
    "off of|off|from|on",
  ],
  [whole("take (.+ off(?: .+)?)"), "remove", "off of|off"],
];

const STEP =
  /^(?:(?:an? |another |the |these )?(?:new )?(?:steps?|sub-?tasks?))(?::\s*| (?:called |to (?=.* to ))?|\n)/i;
/** "Add a task to sort the mailing list" adds nothing to a list. */
const OTHER_THING =
  /^(?:(?:an?|another|the) )?(?:new )?(?:tasks?|to-?dos?|reminders?|notes?|rules?|schedules?|alarms?|feeds?)(?::|$| (?:to|that|for|about|at|on|in|every|tomorrow)\b)/i;

const LABELLED = whole(
  "(?:(?:add|put)(?: these| this)? (?:to|on) |(?:make|create|start) |(?:for|on) )?(?<list>[^:\\n]{1,60}?)(?::|(?<=list)(?:\\n| [-–—] | with ))\\s*(?<items>.+)",
);
const LIST_FIRST = whole("add to (?<list>.{0,60}?list),? (?<items>.+)");
const STEP_LAST = whole(
  "add (?:an? |another )?(?:new )?(?:steps?|sub-?tasks?) (?:to|for|on) (?<list>[^:\\n]{1,100})[:\\n]\\s*(?<items>.+)",
);
const SERIES_LAST = whole("(?<list>(?:shopping|grocery) list) (?<items>(?!is |for |at |on ).+, .+)");
const REPLACING = whole(
  "(?:change|replace|swap) (?<old>.{1,150}?) (?:to|with|for) (?<fresh>.{1,150}?)(?: (?:on|in) (?<list>.*list))?",
);
const ARROW = whole(
  "(?!add |put )(?<old>[^\\s:,]+(?: [^\\s:,]+){0,2}?) ?(?:->|=>|→) ?(?<fresh>[^\\n]{1,150})",
);
const RENAMING = whole(
  "(?:rename|change the name of) (?:(?<list>.{1,80}?) )?(?:to|as) (?<name>.+)|call (?<called>it|this list|the list) (?<as>.+)",
);

const tidied = (text: string): string =>
  text
    .replace(/[^\S\n]+/g, " ")
    .replace(OPENING, "")
    .replace(CLOSING, "")
    .replace(/\bto[- ]do(?=s? list\b|s$)|\bto-do$/gi, "todo");

/** The likeliest reading comes first. */
export function readListWords(typed: string): ListWords[] {
  const text = tidied(typed);

  const renamed = RENAMING.exec(text)?.groups;
  if (renamed) {
    const name = listName((renamed.name ?? renamed.as ?? "").replace(/^["“](.+)["”]$/, "$1"));

    return [{ ...targetIn(renamed.list ?? renamed.called ?? "it"), deed: { name } }];
  }

  const { old, fresh, list = "it" } = (REPLACING.exec(text) ?? ARROW.exec(text))?.groups ?? {};
  if (old && fresh)
    return [{ ...targetIn(list), mayBeNew: false, deed: { remove: [old], add: itemsIn(fresh) } }];

  const named =
    /^(?:new|(?:create|make|start)(?: a)?(?: new)?) list:? (?!of |called |named |with )([^:\n,]+)$/i.exec(
      text,
    )?.[1];
  if (named) return [{ ...targetIn(`${named.replace(/^for /i, "")} list`), deed: {} }];

  const [ofWhole] = OF_WHOLE.flatMap(([pattern, deed]): ListWords | [] => {
    const found = pattern.exec(text);
    return found ? { ...targetIn(found.groups?.list ?? "it"), deed } : [];
  });
  // "Delete milk" has the shape of "delete shopping".
  if (ofWhole && (ofWhole.noun !== null || ofWhole.name === "" || / (?:from|off|on|in) /i.test(text)))
    return [ofWhole];

  const ways = [...labelled(text), ...ofItems(text), ...(ofWhole ? [ofWhole] : [])];
  const alone = targetIn(text);

  return ways.length === 0 && alone.noun === "list" ? [{ ...alone, mayBeNew: false, deed: "show" }] : ways;
}

function labelled(text: string): ListWords[] {
  const ofStep = STEP_LAST.exec(text)?.groups;
  const { list, items } =
    ofStep ?? LABELLED.exec(text)?.groups ?? (LIST_FIRST.exec(text) ?? SERIES_LAST.exec(text))?.groups ?? {};
  if (!list || !items) return [];

  const target = ofStep ? asChecklist(targetIn(list)) : targetIn(list);
  // The tasks have a reader of their own for a label, and "shopping: 5pm" starts no list.
  if (target.noun === "todo" && !/^add /i.test(text)) return [];

  const mayBeNew =
    target.mayBeNew && target.noun !== null && !/^(?:add|put|remind|check|update)\b/i.test(list);
  return [{ ...target, mayBeNew, deed: { add: itemsIn(items) }, typed: items }];
}

const asChecklist = (target: Target): Target => ({ ...target, noun: "checklist", mayBeNew: false });

function ofItems(text: string): ListWords[] {
  const [pattern, action, links] = OF_ITEMS.find(([each]) => each.test(text)) ?? [];
  const said = pattern?.exec(text)?.slice(1).join("") ?? "";
  if (!action || OTHER_THING.test(said)) return [];

  const rest = said.replace(STEP, "");
  const way = (typed: string, target: Target): ListWords => ({
    ...(rest === said ? target : asChecklist(target)),
    deed: { [action]: itemsIn(typed) },
    typed,
  });

  // An item and a name may both hold such a word: "add things to read to the books to buy list".
  const splits = [...rest.matchAll(new RegExp(`\\s(?=((?:${links}) )(.{1,100})$)`, "gi"))]
    .map(({ index, 2: list = "" }) => ({ items: rest.slice(0, index), list }))
    .reverse();
  const owned = splits.filter(({ list }) => OWNER.test(list));
  const ways = [...new Set([...owned, ...splits])].map(({ items, list }) => way(items, targetIn(list)));

  // "Write to Dana on the budget" adds nothing, so these verbs need the word "list".
  if (action === "add" && !/^(?:add|put)\s/i.test(text)) return ways.filter(({ noun }) => noun !== null);

  // With no list named, only "add" is plainly about one: "put the bins out" is not.
  const standsAlone = owned.length === 0 && (action !== "add" || /^add\s| back$/i.test(text));
  return standsAlone ? [...ways, way(rest.replace(/ off$/i, ""), UNNAMED)] : ways;
}

/** "Add eggs to the shopping list and socks to the packing list" is two requests, and so are two such lines. */
export function listClausesIn(typed: string): string[] {
  const clauses = tidied(typed).split(/(?<=\blist)(?:[.,]?\n|,? and (?:also )?|\. )/i);
  const verb = /^(?:add|put) /i.exec(clauses[0] ?? "")?.[0];
  const lacksVerb = (clause: string): boolean =>
    /\blist$/i.test(clause) && readListWords(clause).every(({ deed }) => deed === "show");

  return clauses.map((clause) => (verb && lacksVerb(clause) ? verb + clause : clause));
}

export const asksForLists = (text: string): boolean =>
  /^(?:(?:show|list|see|view)(?: me)? |what are )?(?:all )?(?:my |our |the )?lists$|^(?:what|which) lists (?:do (?:i|we) have|are there)$/i.test(
    tidied(text),
  );

const NEEDED =
  /^(?:(?:we|i)(?:['’]?re|['’]?m| are| am|['’]ve| have)? )?(?:also )?(?:need(?! to\b)|(?:ran |run |nearly |almost )?out of|(?:running )?low on) /i;

/** What "we're out of milk" asks of the shopping list, or "what do we need to buy". */
export function shoppingIn(typed: string): ListDeed | undefined {
  const text = tidied(typed);
  if (/^what do (?:we|i) (?:need|have) (?:to buy|from the (?:shops?|store|supermarket))$/i.test(text))
    return "show";

  if (/^do we (?:still )?need (?!to )/i.test(text)) return "show";

  const isNeed = NEEDED.test(text) && !/^i need|^need/i.test(text) && !typed.endsWith("?");
  return isNeed ? { add: itemsIn(text.replace(NEEDED, "")) } : undefined;
}

const HOUR =
  /\d ?[ap]\.?m\b|\d:\d\d|\b(?:at|in) \d+(?:$| (?:min|hour|day|week))|^(?:tomorrow|tonight|every)\b/i;
const FIELD =
  /^[#@!~]|^(?:an? |the |another )?(?:[\d.]+ ?(?:h|m|d|mins?|minutes?|hours?|days?|weeks?)$|hour$|day$|week$|(?:deadline|due date|warning|nag|nagging|tag|client|estimate|priority|note|reminder|description|details|follow[- ]up)s?\b)/i;

/** Whether what follows "add" is a time or a field of a task, and so no item. */
export const addsDetail = ({ add = [] }: ListEdit): boolean =>
  add.some((item) => HOUR.test(item) || FIELD.test(item));

// In a group, a reply is also the way to say anything else to the bot.
const OTHER_REQUEST =
  /^(?:(?:what|whats|when|where|who|why|how|did|is|are|show|move|postpone|reschedule|snooze|skip|pause|resume|cancel|delete|remove|rename|remember|remind|spent|paid|subscribe|add|i|im|we|you|it|that|this|thank|thanks|lol|haha|nice|perfect|great(?=$|,)|good(?=$|,)|cool(?=$|,)|ok|okay|sure|sorry|change|will do|on it|got it)(?:['’]\w+)?(?:[ ,]|$)|(?:note|task|to-?do)s?\b ?:)/i;

/** The items of a reply that has nothing else. Null for a remark, a question or another request. */
export function bareItemsIn(typed: string): string[] | null {
  const text = tidied(typed)
    .replace(NEEDED, "")
    .replace(/^(?:buy|get|plus) (?!well\b)/i, "");
  const isOther =
    (typed.endsWith("?") && !/^(?:can|could) (?:you|u|we) (?:get|buy) /i.test(typed)) ||
    OTHER_REQUEST.test(text) ||
    // "No eggs" may ask for some, or for none.
    /^no (?:more )?\S+(?: left)?$/i.test(text) ||
    /\b(?:the|my|our) (?:\S+ )?list$/i.test(text) ||
    HOUR.test(text) ||
    !/\p{L}/u.test(text);

  return isOther ? null : itemsIn(text);
}
