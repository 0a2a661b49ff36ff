// Whether the user's message is about the items that a call would change.
import { desc, isNull } from "drizzle-orm";
import { eachInSteps } from "../../../base/steps.ts";
import { ITEM_TABLES, type Item, type ItemKind } from "../../../engine/changes/change.ts";
import { lastAct } from "../../../engine/changes/last.ts";
import { namesOf, openItems } from "../../../engine/named.ts";
import { longRead } from "../../../engine/patience.ts";
import type { Scope } from "../../../engine/scope.ts";
import { feedName } from "../../../features/feeds/check.ts";
import { isCommonVerb, pointsBack } from "../../../language/index.ts";
import { tellingWords, wordsSharedWith } from "../../../language/mentions.ts";
import type { Names } from "../../../language/names.ts";
import { freshRing } from "../../edits/item.ts";
import { itemsInMind } from "../../requests/in-mind.ts";
import { lastChanged } from "../context.ts";
import type { Said } from "./heard.ts";

export type AnyItem = Item<ItemKind>;

export interface Mention {
  item: AnyItem;
  title: string;
  /** The message's words that are in its names. */
  words: string[];
  /** They are all of its title. */
  isWhole: boolean;
}

export interface Aim {
  /** The message names each of the items, or names nothing and goes on from them. */
  isSure: boolean;
  isNamed: boolean;
  /** The other items that it has a word for. */
  rivals: Mention[];
}

const NEWEST_COMPARED = 300;
const NOTE_LENGTH_COMPARED = 300;

const isSame = (one: AnyItem, other: AnyItem): boolean =>
  one.id === other.id && "jobType" in one === "jobType" in other;

export const hasJustRung = (scope: Scope, item: AnyItem): boolean =>
  "dueAt" in item && freshRing({ scope, item }) !== undefined;

export function namesOfItem(scope: Scope, item: AnyItem): Names {
  if ("jobType" in item || "dueAt" in item) return namesOf(scope, item);
  if ("merchant" in item) return { title: item.merchant, also: "" };
  if ("trigger" in item || "entries" in item || "senderId" in item) return { title: item.name, also: "" };
  if ("text" in item) return { title: item.text.slice(0, NOTE_LENGTH_COMPARED), also: item.tags.join(" ") };

  return { title: feedName(item), also: item.url.replace(/^\w+:\/\/(www\.)?/, "") };
}

/** The items that one of this kind could be mistaken for. */
export function itemsLike(scope: Scope, kind: ItemKind): AnyItem[] {
  if (kind === "task" || kind === "schedule") return openItems(scope);

  const table = ITEM_TABLES[kind];
  return scope
    .rows(table)
    .all(isNull(table.deletedAt), { orderBy: [desc(table.id)], limit: NEWEST_COMPARED });
}

/** Those of `items` that the message has a word for. */
export function mentioned(scope: Scope, said: Said, items: AnyItem[]): Mention[] {
  const shared = wordsSharedWith(
    said.isCorrection ? `${said.text} ${said.before}` : said.text,
    !said.clauses,
  );

  const finding = eachInSteps(items, (item): Mention | [] => {
    const { title, also } = namesOfItem(scope, item);
    const words = shared(`${title} ${also}`);
    const isWhole = words.length > 0 && shared(title).length >= tellingWords(title).length;
    // Many titles have a verb such as "call". In a language that is not read, a short word may be an article.
    const isTelling = (word: string): boolean =>
      said.clauses ? !isCommonVerb(word) : !/^[a-z\p{sc=Hiragana}]{1,3}$/u.test(word);

    const isMeant = isWhole || words.some(isTelling) || (words.length > 0 && hasJustRung(scope, item));

    return isMeant ? { item, title, words, isWhole } : [];
  });

  return longRead(scope, "mentions", finding);
}

export function aimOf(
  scope: Scope,
  said: Said,
  kind: ItemKind,
  picked: AnyItem[],
  all = itemsLike(scope, kind),
): Aim {
  const isPicked = (item: AnyItem): boolean => picked.some((each) => isSame(each, item));
  const rest = all.filter((item) => !isPicked(item));
  const own = mentioned(scope, said, picked);
  const rivals = mentioned(scope, said, rest);

  const inMind =
    kind === "task" || kind === "schedule"
      ? itemsInMind(scope, said.repliedTo).items.map(isPicked)
      : lastChanged(scope)
          .filter((change) => change.kind === kind)
          .slice(0, 1)
          .map(({ itemId }) => picked.some(({ id }) => id === itemId));
  const isRinging = picked.every((item) => hasJustRung(scope, item));
  const areInMind = isRinging || (inMind.length === picked.length && inMind.every(Boolean));

  // "The bank call" is not "call Olga", and "the call" may be either.
  const covers = (one: Mention, other: Mention): boolean =>
    other.words.every((word) => one.words.includes(word));
  const beats = (rival: Mention, mention: Mention): boolean =>
    covers(rival, mention) && !(covers(mention, rival) && (areInMind || (mention.isWhole && !rival.isWhole)));
  const areNamed =
    own.length === picked.length && own.every((mention) => !rivals.some((rival) => beats(rival, mention)));

  const goesOn = isRinging || said.repliedTo !== undefined || rest.length === 0 || seemsToGoOn(scope, said);
  const isOnlyOfItsKind = rest.length === 0 && kind !== "task";

  return {
    isSure: areNamed || (rivals.length === 0 && ((areInMind && goesOn) || isOnlyOfItsKind)),
    isNamed: areNamed,
    rivals,
  };
}

/** The one item that the message names or goes on from, if there is one. */
export function likeliest<Each extends AnyItem>(
  scope: Scope,
  said: Said,
  kind: ItemKind,
  all: Each[],
): Each | undefined {
  const [best] = mentioned(scope, said, all).toSorted(
    (one, other) =>
      other.words.length - one.words.length ||
      Number(hasJustRung(scope, other.item)) - Number(hasJustRung(scope, one.item)),
  );
  const [last] = kind === "task" || kind === "schedule" ? itemsInMind(scope, said.repliedTo).items : all;
  const guess = all.find((item) => [best?.item ?? last].some((each) => each && isSame(each, item)));

  return guess && aimOf(scope, said, kind, [guess], all).isSure ? guess : undefined;
}

/** What the model last made, or the user answered, is titled in the user's language, so a message about another item would name that one. */
function seemsToGoOn(scope: Scope, said: Said): boolean {
  if (said.clauses) return pointsBack(said.text);

  const act = lastAct(scope);
  return act !== undefined && (!("change" in act) || act.change.caller === "model");
}
