// Readers of sentences about watching a page. They decide which page, or which watch, is meant.

import { phrase } from "../../base/text/t.ts";
import {
  asksForWatches,
  asksHowToWatch,
  mayAskForWatch,
  readTime,
  readWatchChanges,
  readWatchRequest,
} from "../index.ts";
import type { Intent } from "../intent.ts";
import { CONDITIONS, type Condition, type WatchChange } from "../watch.ts";
import type { Reader, Situation, Watched } from "./situation.ts";

type Wish = Omit<Extract<WatchChange, { does: "set" }>, "does" | "name">;

// To watch one of these is to sit down and look at it.
const VIDEO =
  /(?:^|[/.])(?:youtube\.com|youtu\.be|vimeo\.com|netflix\.com|twitch\.tv|tiktok\.com|ted\.com)\b|\.(?:mp4|webm|mov)\b/i;

const SEVERAL: Intent = {
  kind: "refuse",
  reason: phrase("Several watches fit, so nothing is changed. Open one from /watches, and say it again."),
};

/** `isCued` is for the words after /watch. */
export function watchRequest(text: string, situation: Situation, isCued = false): Intent | null {
  if (asksHowToWatch(text)) return { kind: "command", name: "watch", text: "" };
  if (asksForWatches(text)) return { kind: "command", name: "watches", text: "" };

  const said = situation.file ? undefined : readWatchRequest(text, isCued);
  if (!said) return null;

  const { condition, selector, time } = said;
  const wish = { ...(condition && { condition }), ...(selector && { selector }), ...(time && { time }) };
  const shown = said.address ? [] : watchesInMind(situation);
  const named = said.name
    ? watchesMeant({ does: "look", name: said.name }, situation.watches(), situation)
    : [];
  const [meant, other] = said.name && !named.some((watch) => shown.includes(watch)) ? named : shown;
  const link = said.address || shown.length > 0 ? null : situation.linkInView();

  if (other && !link) return SEVERAL;
  if (meant && !link) return Object.keys(wish).length > 0 ? setting(wish, meant, situation) : null;

  const address = said.address ?? link;
  if (!address || ((!condition || said.isLoose) && !selector && VIDEO.test(address))) return null;

  return setting({ ...wish, address }, undefined, situation);
}

export const watchChange: Reader = (text, situation) => {
  const all = situation.file ? [] : situation.watches();

  for (const way of all.length > 0 ? readWatchChanges(text) : []) {
    const meant = watchesMeant(way, all, situation);
    const [only, other] = meant;
    if (!only) continue;

    if (way.does === "stop") {
      const items = meant.map(({ id, name }) => ({ kind: "schedule" as const, id, name, awaitsDone: false }));
      const edit = { kind: "delete" } as const;
      const isSure = !other && (way.name !== undefined || watchesInMind(situation).length > 0);

      return isSure
        ? { kind: "edit", edits: items.map((item) => ({ item, edit })) }
        : { kind: "whichItem", edit, items };
    }

    if (way.does === "look") {
      const [priced = other ? undefined : only, another] = meant.filter(isOfNumber);

      return priced && !another
        ? { kind: "runNow", scheduleId: priced.id }
        : { kind: "command", name: "watches", text: "" };
    }

    return other ? SEVERAL : setting(way, only, situation);
  }

  return null;
};

/** It would otherwise be saved as a link, and its sender would wait for a message that never comes. */
export const unreadWatch: Reader = (text) => {
  const reason = phrase(
    "Nothing is watched yet. Give the address and what to wait for: “tell me when example.com/lamp changes”, “…drops below 50” or “…no longer says sold out”.",
  );

  return mayAskForWatch(text) ? { kind: "refuse", reason } : null;
};

/** As a reply to a card, "45" must not be taken for a time. */
export const watchInReply: Reader = (text, situation) =>
  situation.replied?.item ? watchChange(text, situation) : null;

/** With `orEarlier`, also the one that was last changed, though other messages have come since. */
function watchesInMind({ inMind, watches }: Situation, orEarlier = false): Watched[] {
  const { items, isSure } = inMind();
  const [item, other] = isSure || orEarlier ? items : [];

  return item?.kind === "schedule" && !other ? watches().filter(({ id }) => id === item.id) : [];
}

function watchesMeant(way: WatchChange, all: Watched[], situation: Situation): Watched[] {
  if ("isLoose" in way) return watchesInMind(situation);

  const { name } = way;
  const shown = name === undefined ? watchesInMind(situation, !("condition" in way)) : [];
  const atAddress = name && /\w\.\w/.test(name) ? all.filter(({ config }) => config.url?.includes(name)) : [];
  const fitting = name && atAddress.length === 0 ? situation.itemsNamed(name).fitting : [];
  const named = all.filter(({ id }) => fitting.some((item) => item.kind === "schedule" && item.id === id));
  const found = [...shown, ...atAddress, ...named];
  if (way.does === "stop") return name === undefined && found.length === 0 ? all : found;

  if (way.does === "look") return found;

  // The words may as well be about a reminder of that name.
  if (fitting.length > named.length) return [];

  // For a watch that has no limit, a bare number is an hour.
  const isNumber = (way.condition?.limit ?? way.condition?.doubtful) !== undefined;

  return isNumber ? found.filter(isOfNumber) : found;
}

const isOfNumber = ({ config }: Watched): boolean =>
  (config.below ?? config.above ?? config.dropsBy) !== undefined;

function setting(
  { address, condition, selector, time }: Wish,
  stored: Watched | undefined,
  { context }: Situation,
): Intent {
  const { limit, doubtful, ...own }: Condition = condition ?? {};
  const side = stored?.config.above !== undefined ? "above" : stored && isOfNumber(stored) && "below";

  if (doubtful) {
    const reason = phrase(
      "{typed} can be read in two ways, so nothing is set. Say it again with {large} or {small}.",
      {
        typed: doubtful,
        large: doubtful.replace(".", ""),
        small: `${doubtful}0`,
      },
    );
    return { kind: "refuse", reason };
  }
  if (limit !== undefined && !side) {
    const reason = phrase(
      "From which side? Say it again with “drops below {limit}” or “rises above {limit}”.",
      {
        limit: String(limit),
      },
    );
    return { kind: "refuse", reason };
  }

  const config = {
    ...(address && { url: address }),
    ...own,
    ...(side && limit !== undefined && { [side]: limit }),
    ...(selector && { selector }),
  };
  // The price stands in for a selector only while it is the price that is watched.
  const dropsSelector = selector === null || (condition && stored?.config.selector === "price");

  return {
    kind: "watch",
    id: stored?.id,
    config,
    reset: [...(condition ? CONDITIONS : []), ...(dropsSelector ? ["selector"] : [])].filter(
      (key) => !(key in config),
    ),
    reading: time === undefined ? undefined : readTime(time, context),
  };
}
