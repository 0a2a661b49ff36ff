// The model may be weak, so there is one rule: a call runs at once only if code finds its item, its deed and its
// time in the user's own words. Any other is shown as a proposal, and waits for a button press.
import { and, eq, gte } from "drizzle-orm";
import { folded, wordsIn } from "../../../base/text/words.ts";
import { changes } from "../../../db/tables.ts";
import type { ItemKind } from "../../../engine/changes/change.ts";
import { findItem } from "../../../engine/changes/items.ts";
import { itemFinder, openItems } from "../../../engine/named.ts";
import { parseInput } from "../../../engine/operation.ts";
import { type Scope, zoneOf } from "../../../engine/scope.ts";
import { nameOf, type Timed } from "../../../engine/timers/timed.ts";
import type { Clause } from "../../../language/clause.ts";
import { saysRemind } from "../../../language/foreign.ts";
import { goesOnFromLast, onlyAsks, wholeTime, wishesFor } from "../../../language/index.ts";
import { namesDay, namesHour, repeats as namesRepeat } from "../../../language/time/parts.ts";
import { localDate } from "../../../time/local.ts";
import { repeats } from "../../../time/occurrences.ts";
import { changeInput, changeTool, itemsMeant } from "../tools/change.ts";
import { ringAlike } from "../tools/proposal.ts";
import type { Args, Caution, Tool } from "../tools/tool.ts";
import { askedChanges, EXTRAS, isRequest } from "./asked-changes.ts";
import { doubtAbout } from "./doubt.ts";
import { areFieldsAsked } from "./fields.ts";
import { keepsFigures } from "./figures.ts";
import {
  type Checked,
  type Heard,
  hasTime,
  isSaid,
  partsOf,
  type Said,
  textOf,
  timesIn,
  untimed,
} from "./heard.ts";
import { type Aim, type AnyItem, aimsOf, hasJustRung, isSame } from "./items.ts";
import { doubtAboutList } from "./list.ts";
import { mended, mendedChange } from "./mend.ts";
import { checkNewTime, checkZone, readingOf, targetOf } from "./new-time.ts";
import { occasionsIn } from "./occasions.ts";
import { isPlainlyAsked, plainPartOf } from "./plain.ts";
import { keepsQuestion } from "./question.ts";

export interface Verdict {
  /** What the call is to run with. */
  args: Args;
  /** What to ask the user first. */
  doubt?: Caution | null;
}

const KINDS: Record<string, ItemKind> = {
  add_reminder: "task",
  add_task: "task",
  manage_reminder: "task",
  manage_task: "task",
  manage_schedule: "schedule",
  manage_note: "note",
  manage_feed: "feed",
  manage_rule: "rule",
  manage_money: "transaction",
};

const HARMLESS = ["list", "get", "search", "test", "subscriptions", "refresh", "subscribe", "remember"];

/** Where the message has a time, these are one deed to the model, and the words tell which. */
const ALIKE = [
  ["move", "later", "earlier"],
  ["skip", "pause", "delete", "end"],
];

export function checkCall(scope: Scope, tool: Tool, given: Heard): Verdict {
  if (tool === changeTool) return checkChange(scope, given);
  if (tool.name === "manage_list") return { args: given.args, doubt: doubtAboutList(given) };
  // Nobody would see a wrong count until the box is empty, so a model only proposes one.
  if (tool.name === "log_and_stock") return { args: given.args, doubt: tool.caution(scope, given.args) };
  // Code reads the usual sentences about calendars itself, so a model only proposes.
  if (tool.name === "manage_calendar") return { args: given.args, doubt: tool.caution(scope, given.args) };
  if (given.args.action === "hold_all" || given.args.markAllRead)
    return { args: given.args, doubt: tool.caution(scope, given.args) };

  const kind =
    tool.name === "manage_money" && given.args.action === "change" ? "subscription" : KINDS[tool.name];
  if (!kind) return { args: given.args };

  const aims = aimsOf(scope, given.said, kind);
  const heard = { ...given, args: mended(scope, given, kind, aims) };
  const parsed: Args = parseInput(tool.input, heard.args);
  const action = textOf(parsed.operation ?? parsed.action);
  const isKept = HARMLESS.includes(action) || (kind === "note" && action === "save");
  const item = !isKept && typeof parsed.id === "number" ? findItem(scope, kind, parsed.id) : undefined;

  const stored: Args = { ...item };
  const isTimed = action === "upsert" && (kind !== "rule" || (parsed.trigger ?? stored.trigger) === "cron");
  const zone = isTimed ? checkZone(scope, heard) : { args: heard.args, isSure: true };
  const zoned = { ...heard, args: zone.args };

  const { args, isSure } = item
    ? checkEdit(scope, zoned, item, aims)
    : action === "upsert"
      ? checkNew(scope, zoned, aims, isTimed)
      : zone;
  if (isSure && zone.isSure && keepsFigures(heard) && namesItsPeople(heard) && keepsQuestion(heard, stored))
    return { args };
  if (kind === "rule") return { args, doubt: tool.caution(scope, args) };

  return { args, doubt: doubtAbout(scope, { ...heard, args }, item, isTimed) };
}

/** What reaches another person's chat needs their name in this very message. */
function namesItsPeople({ said, args }: Heard): boolean {
  const typed = wordsIn(folded(said.text));

  return wordsIn(folded(textOf([args.to, args.tell]))).every((word) => typed.includes(word));
}

/** The clauses that ask for no change to an item that exists. */
export function clausesForNew(scope: Scope, said: Said, aims: Aim[]): Clause[] {
  const taken = aims
    .filter((aim) =>
      askedChanges(scope, said, aim).some(({ action, when }) => when || !EXTRAS.includes(textOf(action))),
    )
    .flatMap(({ clauses, asides }) => [...clauses, ...asides]);

  return (said.clauses ?? []).filter((clause) => !taken.includes(clause));
}

/** Whether those clauses may be about an item that exists, though code cannot tell what they ask of it. */
export function mayBeChange(scope: Scope, said: Said, aims: Aim[], clauses: Clause[]): boolean {
  const rest = textOf(clauses.map(({ text }) => text));
  if (!said.clauses) return !saysRemind(said.text) && aims.some(({ isNamed }) => isNamed);
  if (wishesFor(rest, "add")) return false;

  const isUnplaced = aims.some((aim) => aim.clauses.every((clause) => clauses.includes(clause)));
  // "He can only do 11:45" may call an item by another name. What is new has its day and its hour, or a deadline.
  const isPartial = occasionsIn(clauses).some(({ times }) => {
    const parts = partsOf(times) ?? {};
    const isWhole =
      namesRepeat(parts) || parts.offset || (namesDay(parts) && (namesHour(parts) || parts.periods));

    return !isWhole && !times.some(({ isCued }) => isCued) && !wishesFor(rest, "task");
  });

  return isUnplaced || ((isPartial || wishesFor(rest, "moved")) && openItems(scope).length > 0);
}

function checkNew(scope: Scope, heard: Heard, all: Aim[], isTimed: boolean): Checked {
  const { said, others } = heard;
  const title = textOf(heard.args.title);
  const { client, merchant }: Args = { ...(heard.args.condition as Args) };
  const isWorded = [client, merchant, said.repliedTo === undefined && title].every(
    (words) => !words || typeof words !== "string" || isSaid(heard, words),
  );

  // What this message has made itself is no rival.
  const isMade = (name: string): boolean => others.some(({ args }) => args.title === name);
  const aims = all.filter((aim) => !isMade(aim.title));
  const clauses = clausesForNew(scope, said, aims);
  const { args, isSure } = isTimed ? checkNewTime(scope, heard, clauses) : { args: heard.args, isSure: true };

  const rest = textOf(clauses.map(({ text }) => text));
  const exists =
    title && !isMade(title) && said.clauses && !wishesFor(rest, "ring") && itemFinder(scope)(title).isWhole;
  // "Might as well have that weekly" has words for something new, and only points at the last item.
  const pointsAtLast =
    aims.some(({ isNamed }) => !isNamed) &&
    goesOnFromLast(said.text) &&
    !wishesFor(rest, "ring") &&
    !wishesFor(rest, "task");
  const isNew =
    !(said.clauses && (rest === "" || onlyAsks(said.text))) &&
    !(isTimed && ((said.clauses && pointsAtLast) || mayBeChange(scope, said, aims, clauses))) &&
    !exists;

  return { args, isSure: isSure && isWorded && isNew };
}

/** By the tools that take an id, with the action of change_item that does the same. */
function sameAction({ action, status, enabled }: Args, { enabled: was }: Timed): string | undefined {
  if (action === "delete" || status === "done") return action === "delete" ? "delete" : "finish";
  if (action === "disable" || (enabled === false && was)) return "pause";

  return action === "enable" || (enabled === true && !was) ? "resume" : undefined;
}

/** For a call that changes an item by its id. */
function checkEdit(scope: Scope, heard: Heard, item: AnyItem, aims: Aim[]): Checked {
  const { said, args } = heard;
  const aim = aims.find((each) => isSame(each.item, item));
  if (!aim || !isRequest(said, aim)) return { args, isSure: false };

  const date = "spentAt" in item && localDate(item.spentAt, zoneOf(scope));
  const isAsked = (fields: Args): boolean =>
    [aim, args.waitingFor ? aim : plainPartOf(scope, aim, textOf(fields))].every((each) =>
      areFieldsAsked(said, each, { ...fields, timezone: undefined }, { ...item, date }),
    );
  if (!("timing" in item)) return { args, isSure: isAsked(args) && !(said.isActedOn && !aim.isNamed) };

  if (isChangedAlready(scope, said, aim)) return { args, isSure: false };

  const asked = askedChanges(scope, said, aim);
  const isPlain = (change: Args): boolean => isPlainlyAsked(scope, said, aim, change);
  const action = !("trigger" in item) && sameAction(args, item);
  const fields = action ? { ...args, action: undefined, status: undefined, enabled: undefined } : args;
  const isSure =
    isAsked(fields) &&
    (!action || asked.some((each) => each.action === action && !each.when && isPlain(each)));
  if (!hasTime(args)) return { args, isSure: isSure && !args.timezone };

  // This call changes every time of a repeat, so the message must not be about one.
  const move = asked.find((each) => each.action === "move") ?? {};
  const { when, on, reach } = move;
  const parts = wholeTime(textOf(when)) ?? {};
  const mayBeOne =
    repeats(item.timing) && (on || reach === "one" || (namesDay(parts) && !namesRepeat(parts)));
  if (when && !mayBeOne && !parts.offset)
    return { args: { ...untimed(args), when }, isSure: isSure && isPlain(move) };

  const target = targetOf(scope, heard, item);
  const present = target.stored && ({ kind: "understood", timing: target.stored } as const);
  // For a schedule, a length may be the value of a setting.
  const isMadeUp = aim.clauses.every(
    ({ times, unread }) =>
      unread.length === 0 && times.every(({ weight }) => weight === "length" && textOf(args.config)),
  );

  return isMadeUp || ringAlike(scope, readingOf(scope, args, target), present, target)
    ? { args: untimed(args), isSure: isSure && !args.timezone }
    : { args, isSure: false };
}

function checkChange(scope: Scope, heard: Heard): Verdict {
  const { said } = heard;
  const aims = aimsOf(scope, said, "task");
  const args = mendedChange(scope, heard, aims);
  const { items, isSure: isFound } = itemsMeant(scope, parseInput(changeInput, args));
  const [item, another] = items;
  if (!item) return { args };

  const aim = isFound && !another && !args.all && aims.find((each) => isSame(each.item, item));
  const asked = aim && askedAs(scope, heard, aim);
  if (asked) {
    if (asked.action === "rename" || isPlainlyAsked(scope, said, aim, asked))
      return { args: { ...asked, items: args.items } };

    const proposed = { ...asked, items: args.items ?? items.map(nameOf) };
    return { args: proposed, doubt: changeTool.caution(scope, proposed) };
  }

  // The user is asked anyway before several are deleted, between several that fit, and for a time that is missing.
  const hasNoTime = !args.when && !args.on && !args.reach;
  const lacksTime = args.action === "move" && timesIn(said.clauses ?? []).length === 0;
  if (hasNoTime && (!isFound || (another ? args.action === "delete" : lacksTime && !args.all)))
    return { args };

  // By the time of the press, "it" may be something else.
  const pinned = args.all || args.items || !isFound ? args : { ...args, items: items.map(nameOf) };

  return { args: pinned, doubt: changeTool.caution(scope, pinned) };
}

/** The change that the message asks for, if the model's action is that one. */
function askedAs(scope: Scope, { said, args }: Heard, aim: Aim): Args | undefined {
  const action = textOf(args.action);
  if (!EXTRAS.includes(action) && isChangedAlready(scope, said, aim)) return undefined;

  if (action === "rename") {
    const renamed = { action, title: args.title };
    const plain = plainPartOf(scope, aim, textOf(args.title));

    return isRequest(said, aim) && areFieldsAsked(said, plain, renamed, {}) ? renamed : undefined;
  }

  const alike = ALIKE.find((actions) => actions.includes(action)) ?? [];
  return askedChanges(scope, said, aim).find(
    (asked) => asked.action === action || (asked.when && alike.includes(textOf(asked.action))),
  );
}

/** A second change would read the message against the item's new time, or take "it" for another item. */
function isChangedAlready(scope: Scope, said: Said, { item, isNamed }: Aim): boolean {
  const isOfItem = and(
    eq(changes.kind, "jobType" in item ? "schedule" : "task"),
    eq(changes.itemId, item.id),
  );
  const isOfTurn = and(eq(changes.caller, "model"), gte(changes.createdAt, scope.saidAt));

  // A snooze stores no change.
  return (
    said.isActedOn &&
    (!isNamed || hasJustRung(scope, item) || scope.rows(changes).count(and(isOfItem, isOfTurn)) > 0)
  );
}
