// A change to several in a chat: its receipt, or the question that must come first.

import { UserError } from "../../base/errors.ts";
import { inRows, type Message, message } from "../../base/text/message.ts";
import { lines } from "../../base/text/rich.ts";
import { phrase, t } from "../../base/text/t.ts";
import { capitalised } from "../../base/text/words.ts";
import { bulkUnderWay } from "../../engine/changes/long-bulk.ts";
import { ask, closeQuestion, findQuestion } from "../../engine/questions/question.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { nameOf } from "../../engine/timers/timed.ts";
import { formatDue } from "../../features/tasks/deadlines.ts";
import type { Edit } from "../../language/edit.ts";
import type { Selection } from "../../language/selection.ts";
import { dismissQuestion } from "../actions.ts";
import { type Editable, isSeries, refOf } from "../edits/item.ts";
import { itemLookups } from "../requests/lookups.ts";
import { chooseEdit } from "./actions.ts";
import { destination, editMany, isByTime } from "./edit.ts";
import { dayOf, partsOf } from "./one.ts";
import { bulkReceipt, named } from "./receipt.ts";
import { keyOf, type Picked, select } from "./select.ts";

const MOST_DELETED_UNASKED = 5;

export function applyToMany(
  scope: Scope,
  said: Selection,
  edit: Edit,
  mostUnasked = MOST_DELETED_UNASKED,
  asksFirst = false,
): Message {
  // "Did everything" is about what was due, and not about next month's appointments.
  const isAllDone = edit.kind === "finish" && !said.of && isEverything(said);
  const selection = isAllDone ? { ...said, state: "overdue" as const } : narrowed(scope, said, edit);
  const picks = select(scope, selection);
  // After a crash, those that are left are changed with no further question.
  if (bulkUnderWay(scope) !== null) return editWithReceipt(scope, selection, edit);
  if (picks.length === 0)
    return message(
      selection.state === "overdue"
        ? t("Nothing like that is overdue.")
        : t("I found none, so nothing was changed."),
    );

  return (
    askForDay(scope, selection, picks, edit) ??
    (asksFirst || isAllDone || needsYes(selection, picks, edit, mostUnasked)
      ? askFirst(scope, selection, picks, edit)
      : null) ??
    editWithReceipt(scope, selection, edit)
  );
}

function editWithReceipt(scope: Scope, selection: Selection, edit: Edit): Message {
  return { ...bulkReceipt(scope, editMany(scope, { selection, edit })), edit };
}

export function askHowToClear(scope: Scope): Message {
  const selection = { state: "overdue" } as const;
  const picks = select(scope, selection);
  if (picks.length === 0) return message(t("Nothing like that is overdue."));

  const options: Option[] = [
    [t("✓ Done"), { kind: "finish" }],
    [t("Drop them"), { kind: "delete" }],
  ];

  return question(scope, selection, picks, options, (count) =>
    t(
      "❓ {count, plural, one {Is it done, or should I drop it?} other {Are these # done, or should I drop them?}}",
      { count },
    ),
  );
}

/** "Cancel everything on Friday" is for those that have something on Friday. */
export function narrowed(scope: Scope, selection: Selection, edit: Edit): Selection {
  const days = edit.kind === "cancel" || edit.kind === "skip" ? edit.days : undefined;
  const isStanding = days && "on" in days && days.on.some(({ daysOff, recurs }) => daysOff || recurs);
  if (!days || selection.items || selection.due) return selection;
  if (isStanding && edit.kind === "skip")
    return { ...selection, items: itemsIn(select(scope, selection)).filter(isSeries).map(refOf) };

  const { spanOf } = itemLookups(scope, undefined);
  const items = ("on" in days ? days.on.map((day) => ({ on: [day] })) : [days]).flatMap((each) => {
    const due = spanOf(each);
    if (!due) throw new UserError(phrase("Name one day or stretch, such as “Friday” or “next week”."));

    return select(scope, { ...selection, due }).map(({ item }) => refOf(item));
  });

  return { ...selection, items };
}

export function answerBulk(scope: Scope, questionId: number, index: number): Message {
  const { selection, edits } = findQuestion(scope, questionId, "bulk");
  const edit = edits[index];
  if (!edit) throw new UserError(phrase("That button is out of date."));

  closeQuestion(scope, questionId);
  return editWithReceipt(scope, selection, edit);
}

/** A typed answer. It may name a day that no button has, and that needs asking about in turn. */
export function answerBulkWith(scope: Scope, questionId: number, edit: Edit): Message {
  const { selection } = findQuestion(scope, questionId, "bulk");

  closeQuestion(scope, questionId);
  return (
    askForDay(scope, selection, select(scope, selection), edit) ?? editWithReceipt(scope, selection, edit)
  );
}

function askForDay(scope: Scope, selection: Selection, picks: Picked[], edit: Edit): Message | null {
  if (edit.kind !== "move" || (edit.to && edit.reach === "all")) return null;

  const reading = edit.to && destination(scope, edit.to);
  if (reading?.kind === "understood") return null;

  const offered = (reading?.choices ?? []).flatMap(({ timing }) =>
    timing.kind === "once" && timing.at > scope.now ? timing.at : [],
  );
  const usual = (["today", "tomorrow", "week"] as const).map((day) => dayOf(scope, day));
  const options = [...new Set(offered.length > 0 ? offered : usual)].map(
    (at): Option => [capitalised(formatDue(scope, at)), { ...edit, to: partsOf(at, zoneOf(scope)) }],
  );

  return question(scope, selection, picks, options, (count) =>
    t("❓ {count, plural, one {When should it be?} other {When should these # be?}}", { count }),
  );
}

/** Before deleting many, and before anything that reaches all that there is. */
export function needsYes(
  selection: Selection,
  picks: Picked[],
  edit: Edit,
  mostUnasked = MOST_DELETED_UNASKED,
): boolean {
  const isMild = ["pause", "resume", "skip", "rename"].includes(edit.kind);

  return !isMild && (isEverything(selection) || (removes(edit) && itemsIn(picks).length > mostUnasked));
}

const isEverything = ({ state, due, client, items }: Selection): boolean =>
  !(state || due || client || items);

const removes = ({ kind }: Edit): boolean => ["delete", "cancel", "end"].includes(kind);

function askFirst(scope: Scope, selection: Selection, picks: Picked[], edit: Edit): Message {
  const isOfDays = isByTime(selection) || (edit.kind === "cancel" && edit.days !== undefined);
  const deed = removes(edit) && edit.kind !== "end" ? (isOfDays ? "drop" : "delete") : edit.kind;
  const sure = edit.kind === "cancel" && !selection.items ? ({ kind: "delete" } as const) : edit;
  const label = t("{deed, select, delete {Delete them} drop {Drop them} other {Yes, all of them}}", { deed });

  return question(scope, selection, picks, [[label, sure]], (count) =>
    t(
      "❓ {deed, select, delete {Delete all {count}?} drop {Drop all {count}? A repeat loses only that time.} finish {Mark all {count} as done?} end {End all {count}?} move {Move all {count}?} shift {Move all {count}?} other {Change all {count}?}}",
      { deed, count },
    ),
  );
}

function itemsIn(picks: Picked[]): Editable[] {
  return [...new Map(picks.map(({ item }) => [keyOf(refOf(item)), item])).values()];
}

type Option = [label: string, edit: Edit];

function question(
  scope: Scope,
  selection: Selection,
  picks: Picked[],
  options: Option[],
  asking: (count: number) => string,
): Message {
  // The answer is for those that were counted, and not for any that are made meanwhile.
  const items = itemsIn(picks);
  const edits = options.map(([, edit]) => edit);
  const id = ask(scope, { kind: "bulk", selection: { ...selection, items: items.map(refOf) }, edits });
  const action = edits.some(({ kind }) => kind === "delete" || kind === "cancel")
    ? chooseEdit.styled("danger")
    : chooseEdit;

  return message(
    lines(asking(items.length), named(items.map(nameOf)), t("Nothing is changed yet.")),
    ...inRows(
      [
        ...options.map(([label], index) => action.button(label, id, index)),
        dismissQuestion.button(t("Cancel"), id),
      ],
      2,
    ),
  );
}
