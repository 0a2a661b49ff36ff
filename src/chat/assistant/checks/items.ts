// Which items the user's message is about, and in which of its clauses.

import { desc, isNull } from "drizzle-orm";
import { eachInSteps } from "../../../base/steps.ts";
import { ITEM_TABLES, type Item, type ItemKind } from "../../../engine/changes/change.ts";
import { namesOf, openItems } from "../../../engine/named.ts";
import { longRead } from "../../../engine/patience.ts";
import type { Scope } from "../../../engine/scope.ts";
import { calendarName } from "../../../features/calendars/events.ts";
import { feedName } from "../../../features/feeds/check.ts";
import type { Clause } from "../../../language/clause.ts";
import { goesOnFromLast, isCommonVerb, namesThing, topicIn, wishesFor } from "../../../language/index.ts";
import { mentions as hasWordOf, tellingWords, wordsSharedWith } from "../../../language/mentions.ts";
import type { Names } from "../../../language/names.ts";
import { freshRing } from "../../edits/item.ts";
import { itemsInMind } from "../../requests/in-mind.ts";
import { lastChanged } from "../context.ts";
import type { Said } from "./heard.ts";

export type AnyItem = Item<ItemKind>;

export interface Aim {
  item: AnyItem;
  title: string;
  /** Otherwise the message only goes on from it. */
  isNamed: boolean;
  clauses: Clause[];
  /** Clauses beside those that have a subject of their own, and may give the reason: "the pool is shut on Friday". */
  asides: Clause[];
}

interface Mention {
  item: AnyItem;
  title: string;
  /** The message's words that are in its names. */
  words: string[];
  /** They are all of its title. */
  isWhole: boolean;
}

const MOST_MENTIONS = 30;
const NEWEST_COMPARED = 300;
const NOTE_LENGTH_COMPARED = 300;

const isTimed = (kind: ItemKind): boolean => kind === "task" || kind === "schedule";

export const isSame = (one: AnyItem, other: AnyItem): boolean =>
  one.id === other.id && "jobType" in one === "jobType" in other;

export const hasJustRung = (scope: Scope, item: AnyItem): boolean =>
  "dueAt" in item && freshRing({ scope, item }) !== undefined;

export function namesOfItem(scope: Scope, item: AnyItem): Names {
  if ("jobType" in item || "dueAt" in item) return namesOf(scope, item);
  if ("addressKey" in item) return { title: calendarName(item), also: item.site };
  if ("merchant" in item) return { title: item.merchant, also: "" };
  if ("trigger" in item || "entries" in item || "senderId" in item) return { title: item.name, also: "" };
  if ("text" in item) return { title: item.text.slice(0, NOTE_LENGTH_COMPARED), also: item.tags.join(" ") };

  return { title: feedName(item), also: item.url.replace(/^\w+:\/\/(www\.)?/, "") };
}

/** The items that one of this kind could be mistaken for. */
function itemsLike(scope: Scope, kind: ItemKind): AnyItem[] {
  if (isTimed(kind)) return openItems(scope);

  const table = ITEM_TABLES[kind];
  return scope
    .rows(table)
    .all(isNull(table.deletedAt), { orderBy: [desc(table.id)], limit: NEWEST_COMPARED });
}

/** Those of `items` that the message has a word for. */
function mentioned(scope: Scope, said: Said, items: AnyItem[]): Mention[] {
  const shared = wordsSharedWith(
    said.isCorrection ? `${said.text} ${said.before}` : said.text,
    !said.clauses,
  );

  const finding = eachInSteps(items, (item): Mention | [] => {
    const { title, also } = namesOfItem(scope, item);
    const words = shared(`${title} ${also}`);
    const isWhole = words.length > 0 && shared(title).length >= tellingWords(title).length;
    // Many titles start with a verb such as "call". In a language that is not read, a short word may be an article.
    const isTelling = (word: string): boolean =>
      said.clauses
        ? !(isCommonVerb(word) && hasWordOf(word, tellingWords(title)[0] ?? ""))
        : !/^[a-z\p{sc=Hiragana}]{1,3}$/u.test(word);

    const isMeant = isWhole || words.some(isTelling) || (words.length > 0 && hasJustRung(scope, item));

    return isMeant ? { item, title, words, isWhole } : [];
  });

  return longRead(scope, "mentions", finding)
    .toSorted((one, other) => other.words.length - one.words.length)
    .slice(0, MOST_MENTIONS);
}

/** The items that the message names beyond doubt. If it has a word for none, the one that it goes on from. */
export function aimsOf(scope: Scope, said: Said, kind: ItemKind): Aim[] {
  const all = itemsLike(scope, kind);
  const mentions = mentioned(scope, said, all);
  const last = inMind(scope, said, kind, all);
  const { clauses = [] } = said;

  if (mentions.length === 0) {
    const isAboutLast = said.isCorrection || said.repliedTo !== undefined;
    // "That blog" is no reminder, whatever came last.
    const isOtherKind = isTimed(kind) && (topicIn(said.text) ?? "details") !== "details";
    const goesOn = said.clauses && goesOnFromLast(said.text) && !isOtherKind;
    if (!last || !(isAboutLast || hasJustRung(scope, last) || goesOn)) return [];

    // Beside a ring, "the plumber comes at 6pm" is about something else.
    const own = clauses.filter(
      ({ text }) => !wishesFor(text, "another") && (goesOn || isAboutLast || !namesThing(text)),
    );
    return [{ item: last, title: namesOfItem(scope, last).title, isNamed: false, clauses: own, asides: [] }];
  }

  // "The bank call" is not "call Olga", and "the call" may be either.
  const covers = (one: Mention, other: Mention): boolean =>
    other.words.every((word) => one.words.includes(word));
  const winsTie = (one: Mention, other: Mention): boolean =>
    (one.isWhole && !other.isWhole) ||
    (one.isWhole === other.isWhole && hasJustRung(scope, one.item) && !hasJustRung(scope, other.item));
  const named = mentions.filter((one) =>
    mentions.every(
      (other) => other === one || !covers(other, one) || (covers(one, other) && winsTie(one, other)),
    ),
  );

  return named.map((mention) => aimAt(mention, named, mentions, clauses));
}

/** A clause is about the one item that it names. One that names none goes on from the clause before. */
function aimAt(mention: Mention, named: Mention[], mentions: Mention[], clauses: Clause[]): Aim {
  const aim: Aim = { item: mention.item, title: mention.title, isNamed: true, clauses: [], asides: [] };
  const within = ({ text }: Clause, among: Mention[]): Mention[] => {
    const typed = tellingWords(text);

    return among.filter(({ words }) =>
      words.some((word) => typed.includes(word) && (!isCommonVerb(word) || words.every(isCommonVerb))),
    );
  };

  const first = clauses.findIndex((clause) => within(clause, mentions).length > 0);
  let isOwn = within(clauses[first] ?? { text: "", times: [], unread: [] }, named).includes(mention);

  for (const [at, clause] of clauses.entries()) {
    const isNaming = within(clause, mentions).length > 0;
    const [only, another] = within(clause, named);
    const isForAnother = !isNaming && wishesFor(clause.text, "another");

    if (isNaming) isOwn = only === mention && !another;
    else if (isForAnother && at > first) isOwn = false;

    const isAside = !isNaming && (namesThing(clause.text) || (at < first && clause.times.length > 0));
    if (isOwn && !isForAnother) (isAside ? aim.asides : aim.clauses).push(clause);
  }

  // An edited message may name the item only as it was before.
  return first < 0 ? { ...aim, clauses } : aim;
}

/** What was last made, changed or shown, or else the only one there is. */
function inMind(scope: Scope, said: Said, kind: ItemKind, all: AnyItem[]): AnyItem | undefined {
  const change = lastChanged(scope).find((each) => each.kind === kind);
  const items = isTimed(kind)
    ? itemsInMind(scope, said.repliedTo).items
    : all.filter(({ id }) => id === change?.itemId);
  const [only, another] = items.length > 0 || said.repliedTo !== undefined ? items : all;

  return another ? undefined : only;
}
