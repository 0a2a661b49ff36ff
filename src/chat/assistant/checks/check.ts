// The model may be weak, so each call is compared with the user's own message before it runs:
// - A time is what the grammar reads in the message.
// - A change reaches only an item that the message names or goes on from, and does only what it speaks for.
// Where either is in doubt, or several items would change at once, the call waits for a button press.
import { dotted } from "../../../base/text/rich.ts";
import { oneLine } from "../../../base/text/words.ts";
import type { ItemKind } from "../../../engine/changes/change.ts";
import { findItem } from "../../../engine/changes/items.ts";
import { itemFinder, type Named, openItems } from "../../../engine/named.ts";
import { parseInput } from "../../../engine/operation.ts";
import { type Scope, zoneOf } from "../../../engine/scope.ts";
import { nameOf } from "../../../engine/timers/timed.ts";
import { goesOnFromLast, onlyAsks, saysNotDone, wholeTime, wishesFor } from "../../../language/index.ts";
import { mentions } from "../../../language/mentions.ts";
import { namesDay, repeats as namesRepeat } from "../../../language/time/parts.ts";
import { localDate } from "../../../time/local.ts";
import { repeats } from "../../../time/occurrences.ts";
import { changeInput, changeTool, itemsMeant } from "../tools/change.ts";
import { describeProposal } from "../tools/proposal.ts";
import type { Args, Caution, Tool } from "../tools/tool.ts";
import { changedIn, deedOfEdit, deedOfFields } from "./deeds.ts";
import { checkEditTime, readEdit } from "./edit-time.ts";
import { keepsFigures } from "./figures.ts";
import {
  asksSomething,
  type Checked,
  contains,
  type Heard,
  isSaid,
  readIfLikely,
  subjectOf,
  textOf,
} from "./heard.ts";
import { type AnyItem, aimOf, hasJustRung, mentioned, namesOfItem } from "./items.ts";
import { doubtAboutList } from "./list.ts";
import { mended, mendedChange } from "./mend.ts";
import { checkNewTime, retimes, targetOf } from "./new-time.ts";
import { isWanted, ownClauses } from "./wanted.ts";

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
const UNSHOWN = ["action", "operation", "id", "when", "cron", "rrule", "preset", "jobType", "trigger"];

export function checkCall(scope: Scope, tool: Tool, call: Heard): Verdict {
  const given = { ...call, said: readIfLikely(call.said) };
  if (tool === changeTool) return checkChange(scope, { ...given, args: mendedChange(scope, given) });
  if (tool.name === "manage_list") return { args: given.args, doubt: doubtAboutList(given) };
  // Nobody would see a wrong count until the box is empty, so a model only proposes one.
  if (tool.name === "log_and_stock") return { args: given.args, doubt: tool.caution(scope, given.args) };
  if (given.args.action === "hold_all" || given.args.markAllRead)
    return { args: given.args, doubt: tool.caution(scope, given.args) };

  const kind =
    tool.name === "manage_money" && given.args.action === "change" ? "subscription" : KINDS[tool.name];
  if (!kind) return { args: given.args };

  const heard = { ...given, args: mended(scope, given, kind) };
  const { said } = heard;
  const parsed: Args = parseInput(tool.input, heard.args);
  const action = textOf(parsed.operation ?? parsed.action);
  if (!keepsFigures(heard)) {
    const what = textOf([heard.args.amount, heard.args.currency, subjectOf(heard)]);

    return {
      args: heard.args,
      doubt: {
        verb: action === "edit" || (kind !== "note" && parsed.id) ? "change" : "add",
        what: oneLine(what, 300),
      },
    };
  }
  if (HARMLESS.includes(action) || (kind === "note" && action === "save")) return { args: heard.args };

  const item = typeof parsed.id === "number" ? findItem(scope, kind, parsed.id) : undefined;
  if (!item && action !== "upsert") return { args: heard.args };

  const stored: Args = { ...item };
  const name = item ? namesOfItem(scope, item).title : "";
  const timed = item && "timing" in item && (stored.trigger ?? "cron") === "cron" ? item : undefined;
  const isTimed = action === "upsert" && (kind !== "rule" || (parsed.trigger ?? stored.trigger) === "cron");
  const time = isTimed ? checkNewTime(scope, heard, timed, name) : { args: heard.args, isSure: true };
  const { args } = time;

  const isMeant = item ? isChangeMeant(scope, { ...heard, args }, kind, item) : isNew(scope, heard);
  if (time.isSure && isMeant && !(said.clauses && onlyAsks(said.text))) return { args };

  if (kind === "rule") return { args, doubt: tool.caution(scope, args) };

  const what = name || subjectOf(heard);
  const values = changedIn(args, stored).flatMap(([field, value]) =>
    UNSHOWN.includes(field) ? [] : textOf(value),
  );
  const verb = (["delete", "enable", "disable", "run"] as const).find((each) => each === action);

  return {
    args,
    doubt: {
      verb: verb ?? (item ? "change" : "add"),
      what: oneLine(what, 200),
      details:
        !verb &&
        dotted(
          isTimed && describeProposal(scope, args, targetOf(scope, { ...heard, args }, timed)),
          ...values.filter((value) => !contains(what, value)).map((value) => oneLine(value, 200)),
        ),
    },
  };
}

/** Whether the message gives the call's names and title, and is not about an item that exists. */
function isNew(scope: Scope, heard: Heard): boolean {
  const { said, args } = heard;
  const { client, merchant }: Args = { ...(args.condition as Args) };
  if ([client, merchant].some((name) => typeof name === "string" && !isSaid(heard, name))) return false;

  const title = textOf(args.title);
  if (!title || said.repliedTo !== undefined) return true;
  if (!isSaid(heard, title)) return false;

  if (!said.clauses || wishesFor(said.text, "add")) return true;

  const items = openItems(scope);
  const elsewhere = heard.others.map(subjectOf).join(" ");
  const isMove = wishesFor(said.text, "moved") || (wishesFor(said.text, "move") && goesOnFromLast(said.text));

  return (
    !(isMove && items.length > 0) &&
    itemFinder(scope)(title).fitting.length === 0 &&
    mentioned(scope, said, items).every(
      (old) => mentions(elsewhere, old.title) && !mentions(title, old.title),
    )
  );
}

/** For a call that changes an item by its id. */
function isChangeMeant(scope: Scope, heard: Heard, kind: ItemKind, item: AnyItem): boolean {
  const { said, args } = heard;
  const aim = aimOf(scope, said, kind, [item]);
  const isRepeat = "timing" in item && repeats(item.timing);
  const date = "spentAt" in item && localDate(item.spentAt, zoneOf(scope));
  const deed = deedOfFields(args, { ...item, date }, isRepeat);

  if ("dueAt" in item && (args.action === "delete" || args.status === "done")) {
    const ending = { ...heard, args: { action: "delete" } };
    const { args: picked, isSure } = checkEditTime(scope, ending, [item], ownClauses(heard, item.title, aim));
    if (!isSure || picked.when) return false;
  }
  if (!("timing" in item && retimes(scope, heard, item))) return isWanted(scope, heard, item, aim, deed);

  // This call changes every time of a repeat, and the message may be about one.
  const parts = wholeTime(textOf(args.when)) ?? {};
  const mayBeOne = namesDay(parts) || wishesFor(said.text, "once") || hasJustRung(scope, item);
  if (isRepeat && mayBeOne && !namesRepeat(parts)) return false;

  return isWanted(scope, heard, item, aim, { ...deed, wishes: [...deed.wishes, "move"] });
}

function checkChange(scope: Scope, heard: Heard): Verdict {
  const parsed = parseInput(changeInput, heard.args);
  const { items, isSure: isFound } = itemsMeant(scope, parsed);
  const [item, another] = items;
  if (!item) return { args: heard.args };

  const isOne = isFound && !another && !parsed.all;
  const { args, isSure } = isOne
    ? checkChangeOf(scope, heard, item)
    : checkEditTime(scope, heard, items, heard.said.clauses ?? []);
  // The user is asked anyway before several are deleted, and picks between several that fit.
  const asksAnyway = isFound
    ? another && readEdit(scope, args)?.kind === "delete"
    : args.when === undefined || isSure;
  if (asksAnyway || (isOne && isSure)) return { args };

  // By the time of the press, "it" may be something else.
  const pinned =
    parsed.all || parsed.items?.length || !isFound ? args : { ...args, items: items.map(nameOf) };

  return { args: pinned, doubt: changeTool.caution(scope, pinned) };
}

function checkChangeOf(scope: Scope, given: Heard, item: Named): Checked {
  const { said } = given;
  const aim = aimOf(scope, said, "jobType" in item ? "schedule" : "task", [item]);
  const isRinging = hasJustRung(scope, item);
  // "At 6pm then" may put off only this ring. Unlike move, later asks before it changes a whole repeat.
  const isPutOff = isRinging && said.clauses && given.args.action === "move";
  const heard = isPutOff ? { ...given, args: { ...given.args, action: "later" } } : given;

  const { args, isSure } = checkEditTime(scope, heard, [item], ownClauses(heard, nameOf(item), aim));
  const edit = readEdit(scope, args);
  if (!isSure || !edit) return { args, isSure };

  // Any words may mean that what has just rung is done or must wait: "omw", "give it 20".
  const isSnooze =
    args.action === "later" && (!said.clauses || edit.kind === "shift" || ("to" in edit && edit.to?.offset));
  const isAnswer = isSnooze || (edit.kind === "finish" && !saysNotDone(said.text));
  if (isRinging && isAnswer && !asksSomething(said.text)) {
    // A snooze stores no change by which a second one could be told.
    const isAgain =
      said.isActedOn &&
      heard.others.some(
        (other) =>
          other.tool === heard.tool && (!other.args.items || mentions(subjectOf(other), nameOf(item))),
      );

    return { args: { reach: "one", ...args }, isSure: aim.isSure && !isAgain };
  }

  // "Resume on Monday" would pause what is not paused.
  if (edit.kind === "resume" && item.enabled && item.breaks.length === 0) return { args, isSure: false };

  return {
    args,
    isSure: isWanted(scope, { ...heard, args }, item, aim, deedOfEdit(edit, repeats(item.timing))),
  };
}
