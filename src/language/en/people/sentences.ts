// Sentences that change whom an item is for, and questions about one person's items.

import type { Agenda, Assigning, Company, Who } from "../../whom.ts";
import { awayIn } from "../answers/pause.ts";
import { readDays, readQuery } from "../questions/read.ts";
import { tokenize } from "../time/tokens.ts";
import { type Named, peopleAt } from "./names.ts";
import { withoutTurns } from "./turns.ts";

const LONGEST = 200;
const POLITE = /^(?:(?:please|ok|okay|actually|can you|could you),? )+|,? (?:please|pls)[.!?]*$|[.!?]+$/gi;
const ONCE =
  /,? (?:just |only )?(?:for )?(?:this (?:time|once|week|month|turn|round)|(?:the )?next (?:time|turn)|once|today|tonight)(?: only)?$/i;
/** What comes before passing a thing on. */
const EXCUSE =
  /^(?:(?:sorry|no(?=,)|not me|(?:i )?can['’]?t|(?:i['’]?m )?(?:busy|out|away))(?: today| tonight)?[,.]? )+/i;
const PASSES =
  /^(?:(?:sorry|no),? )?(?:not me|(?:i )?can['’]?t(?: do it)?)(?: today| tonight| this (?:time|week))?(?:,? sorry)?[.!]*$/i;
const POINTS_BACK = /^(?:it|this|that|th(?:is|at) one|(?:the |my |our )?turns?|)$/i;
const NOBODY = /^(?:nobody|no ?one|no-one)$/i;

/** `{who}` is a list of people, and `{item}` names the item. With `anyName`, a stranger's name is asked about. */
const SENTENCES: [pattern: string, how: Assigning["how"], anyName?: true][] = [
  ["(?:give|assign|re-?assign|hand|hand over|pass) {item}(?: over)? to {who}(?: instead)?", "set", true],
  ["(?:assign|re-?assign) to {who}", "set", true],
  ["(?:give|assign) {who} (?:to )?(?=the |it$|this|that){item}", "set"],
  ["(?:make|set) {item} for {who}(?: instead)?", "set"],
  ["(?:{item}(?: is|['’]s| are) )?for {who}(?: instead)?", "set"],
  ["make {item} {who}['’]s(?: job| task)?", "set"],
  ["unassign(?: {item})?", "set"],
  ["(?:add|put|include) {who}(?: (?:to|on|in) {item})?(?: too| as well)?", "add"],
  ["(?:remove|drop|unassign) {who} from {item}", "remove"],
  ["take {who} (?:off|out of)(?: {item})?", "remove"],
  ["{who}(?:['’]ll| will| can) (?:do|take|cover|handle) {item}", "cover"],
  ["(?:can|could) {who} (?:do|take|cover|handle) {item}", "cover"],
  ["{who},? (?:(?:can|could|will|would) (?:you|u)|please|pls) (?:do|take|cover|handle) {item}", "cover"],
  ["(?:it['’]?s |it is )?{who}['’]?s turn(?: (?:for|on|with|to do) {item})?", "cover"],
  ["over to {who}", "cover"],
  ["skip {who}(?:['’]?s turn)?(?: (?:for|on|at|with) {item})?", "skip"],
  ["{who} (?:does|takes|covers|is doing) {item}", "cover"],
  ["(?:swap|trade)(?: {item})? with {who}", "swap", true],
  ["(?:swap|trade)(?: turns| my turn)? with {who} (?:on|for) {item}", "swap", true],
  ["swap {who} (?:on|for) {item}", "swap"],
  ["swap(?: turns| the turns?| my turn)?(?: on| for)?(?: {item})?", "swap"],
  ["(?:stop taking|no more) turns(?:(?: on| for| at| with) {item})?", "share"],
];

const compiled = (pattern: string): RegExp =>
  new RegExp(`^${pattern.replace("{item}", "(?<item>.+)").replace("{who}", "(?<who>.+?)")}$`, "i");

const ASSIGNING = SENTENCES.map(([pattern, how, anyName]) => ({ pattern: compiled(pattern), how, anyName }));

/** Text that is a list of people and nothing else. */
export function peopleIn(text: string, company: Company): Named | undefined {
  const words = text.replace(POLITE, "");
  const tokens = tokenize(words.slice(0, 1000));

  return peopleAt(words, tokens, 0, company).find(({ to }) => to === tokens.length);
}

const itemWords = (words = ""): string =>
  POINTS_BACK.test(words) ? "" : words.replace(/ (?:rota|rotation|turns?)$/i, "");

/** The several items that "the eggs and the milk" may name. */
export const titlesListedIn = (words: string): string[] => words.split(/,? and |, /i);

/** Each way to read it. Empty `words` mean the item in view. With `cued`, it came after /assign. */
export function readAssignings(
  typed: string,
  company: Company,
  cued = false,
): { words: string; edit: Assigning }[] {
  if (typed.length > LONGEST || typed.includes("\n")) return [];

  // "Bo's turn?" only asks.
  if (/(?:s|\bmy) turn\b.*\?$/i.test(typed)) return [];

  if (!cued && PASSES.test(typed)) return [{ words: "", edit: { kind: "assign", how: "pass", people: [] } }];

  const whole = typed
    .replace(/^(?:me|mine|(?:that|it)['’]?s mine|on it)[.!]*$/i, (said) => (cued ? said : "my turn"))
    .replace(/^(\S+?),? (?:please|pls|plz)[.!?]*$/i, (said, name) =>
      !cued && company.knows(name) ? `over to ${name}` : said,
    )
    .replace(EXCUSE, "")
    .replace(POLITE, "")
    .replace(/^ill /i, "I'll ")
    .replace(/^(?:it['’]?s )?my turn$/i, "I'll do it");
  const turns = withoutTurns(whole, company);
  if (turns) {
    const edit = { kind: "assign", how: "set", people: turns.people ?? [], turns: turns.moves } as const;

    if (!/^stop\b/i.test(whole)) return [{ words: itemWords(turns.text), edit }];
  }

  // "I'll do it tonight" puts a ring off.
  const text = /^i\b.* it (?:today|tonight)$/i.test(whole) ? whole : whole.replace(ONCE, "");
  const wordings = cued ? [text, `give ${text}`, `give it ${text}`, `give it to ${text}`] : [text];
  const [, before, last = ""] = /^(.+) (\S+)$/.exec(text) ?? [];
  if (cued && company.knows(last)) wordings.push(`give ${before} to ${last}`);

  return wordings.flatMap((wording) =>
    ASSIGNING.flatMap(({ pattern, how, anyName }) => {
      const found = pattern.exec(wording);
      const { item, who } = found?.groups ?? {};
      const named = who === undefined || NOBODY.test(who) ? undefined : peopleIn(who, company);
      const isNamed = named
        ? named.isSure || (anyName && (named.isLikely || cued))
        : !who || NOBODY.test(who);
      if (!found || !isNamed) return [];

      const isOnce = how === "set" && text !== whole && named;
      return {
        words: itemWords(item),
        edit: { kind: "assign", how: isOnce ? "cover" : how, people: named?.people ?? [] },
      };
    }),
  );
}

/** Each with the same question as the person would ask it. `$rest` is what follows. */
const ABOUT_PERSON: [pattern: string, own: string][] = [
  ["what (?:does|do) {who} (?:have to do|need to do|have on|have)(?<rest>.*)", "what do I have"],
  ["what(?: has|['’]?s) {who} got(?: on| to do)?(?<rest>.*)", "what do I have"],
  ["what(?: is|['’]?s) {who} doing(?<rest>.*)", "what do I have"],
  ["(?:does|has) {who} (?:have|got) anything(?: on)?(?<rest>.*)", "what do I have"],
  [
    "what(?: is|['’]?s) (?:on|due|there|left|planned|assigned) (?:for|to) {who}(?<rest>(?: .*)?)",
    "what do I have",
  ],
  ["what(?: is|['’]?s) overdue for {who}", "what is overdue"],
  ["(?:(?:show|list)(?: me)? |what(?: is| are|['’]?s)(?: on)? )?{who}['’]s(?<rest> .+)", "show my"],
];

const ASKING = ABOUT_PERSON.map(([pattern, own]) => ({ pattern: compiled(pattern), own }));

/** "What does Bo have today", "Bo's tasks", "what's mine". "What do I have" asks about the whole chat. */
export function readAgendaOf(typed: string, company: Company): { who: Who; agenda: Agenda } | undefined {
  if (typed.length > LONGEST) return undefined;

  const text = typed.replace(POLITE, "").replace(/^what(?: is|['’]?s) mine\b/i, "what is there for me");

  for (const { pattern, own } of ASKING) {
    const { who = "", rest = "" } = pattern.exec(text)?.groups ?? {};
    const named = /^(?:i|we|you)$/i.test(who) ? undefined : peopleIn(who, company);
    const [person, other] = named?.isSure || (named?.isLikely && own !== "show my") ? named.people : [];
    if (!person || other || person.is === "everyone") continue;

    const query = readQuery(
      own +
        rest.replace(/^ (day|week)$/i, (_, span) =>
          span.length === 3 ? " agenda today" : " agenda this week",
        ),
    );
    if (query?.asks === "agenda" && !query.isPast)
      return { who: person, agenda: { days: query.days, only: query.only } };
    if (query?.asks === "overdue") return { who: person, agenda: { only: query.only, isOverdue: true } };
    if (query?.asks === "command" && (query.name === "tasks" || query.name === "reminders"))
      return { who: person, agenda: { only: query.name === "tasks" ? "task" : "reminder" } };
  }

  return undefined;
}

/** After /today or /week: a person, and perhaps other days. */
export function personAndDaysIn(
  text: string,
  company: Company,
): { who: Who; days: Agenda["days"] } | undefined {
  const words = text
    .slice(0, LONGEST)
    .replace(/^for /i, "")
    .replace(/^mine\b/i, "me");
  const tokens = tokenize(words);
  const { people: [who] = [], to = 0 } =
    peopleAt(words, tokens, 0, company).find(({ isLikely }) => isLikely) ?? {};
  const rest = words.slice(tokens[to]?.start ?? words.length);
  const days = readDays(rest, {});

  return who && who.is !== "everyone" && (days || !rest) ? { who, days } : undefined;
}

/** The item that "whose turn is it to do the bins" or "who has the parcel" asks about. Empty if it names none. */
export function whoseIn(text: string): { words: string; isAboutTurns: boolean } | undefined {
  const asked = text
    .slice(0, LONGEST)
    .replace(POLITE, "")
    .replace(ONCE, "")
    .replace(/ (?:next|now)$/i, "");
  const turn =
    /^who(?:se|['’]?s) (?:turn|go)(?: is it| is)?(?: next)?(?:(?: to do| to| for| on| with| at)? (.+))?$/i.exec(
      asked,
    );
  const doer =
    /^who(?: has| does|(?: is|['’]?s) (?:doing|on|next for))(?: got)? (.+)$|^who(?: is|['’]?s) (.+) for$/i.exec(
      asked,
    );
  const found = turn ?? doer;

  return found ? { words: itemWords(found[1] ?? found[2]), isAboutTurns: turn !== null } : undefined;
}

/** "Cy is away till Sunday", with the days worded for `readPause`. */
export function absenteeIn(text: string, company: Company): { who: Who; words: string } | undefined {
  const [, name = "", rest = ""] = /^(.{1,40}?)(?: is|['’]s| will be) (.{1,80})$/i.exec(text) ?? [];
  const words = awayIn(rest);
  const named = words ? peopleIn(name, company) : undefined;
  const [who, other] = named?.isSure ? named.people : [];

  return words && who?.is === "named" && !other ? { who, words } : undefined;
}

/** What may be the place in "I'm in New York". */
export const ownPlaceIn = (text: string): string | undefined =>
  /^(?:i['’]?m|i am|i live|i['’]?m based|my time ?zone is)(?: now)?(?: in| on|(?<=is)) (.{2,60})$/i.exec(
    text,
  )?.[1];

export const forgottenNameIn = (text: string): string | undefined =>
  /^forget who (.{1,40}) is[.!]?$/i.exec(text)?.[1];
