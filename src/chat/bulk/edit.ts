import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { phrase } from "../../base/text/t.ts";
import { trashItem } from "../../engine/changes/items.ts";
import { changeEach, changesOfBulk } from "../../engine/changes/long-bulk.ts";
import type { Bulk } from "../../engine/changes/together.ts";
import { defineOperation } from "../../engine/operation.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { deadlineContext } from "../../features/tasks/deadlines.ts";
import type { Edit } from "../../language/edit.ts";
import type { Selection } from "../../language/selection.ts";
import { type Duration, hasOnly, namesDay, type Parts } from "../../language/time/parts.ts";
import type { TimeReading } from "../../language/time/reading.ts";
import { later } from "../../language/time/resolve/calendar.ts";
import { resolve } from "../../language/time/resolve/reading.ts";
import { isSeries, itemRef, refOf } from "../edits/item.ts";
import { dayOf, dropOne, editOne, finishOne, moveOne, partsOf, skipOne, timeOf } from "./one.ts";
import { redrawRings } from "./rings.ts";
import { keyOf, type Picked, select } from "./select.ts";

const refs = z.array(itemRef);

const selectionSchema = z.object({
  of: z.enum(["reminders", "tasks", "schedules"]).optional(),
  state: z.enum(["overdue", "done"]).optional(),
  due: z.object({ from: z.number(), until: z.number() }).optional(),
  client: z.string().optional(),
  items: refs.optional(),
  except: refs.optional(),
}) satisfies z.ZodType<Selection>;

// Its times and lengths come only from the language's readers. What scripts and the model send is an `editRequest`.
const editSchema = z.looseObject({
  kind: z.enum([
    "move",
    "shift",
    "rename",
    "priority",
    "finish",
    "skip",
    "pause",
    "resume",
    "end",
    "cancel",
    "delete",
    "warn",
    "unwarn",
    "nag",
    "unnag",
    "alert",
    "assign",
  ] satisfies Edit["kind"][]),
}) as z.ZodType as z.ZodType<Edit, Edit>;

/** Applies one edit to each selected item, as one bulk. It asks nothing, not even before deleting. */
export const editMany = defineOperation(
  "bulk.edit",
  z.object({ selection: selectionSchema, edit: editSchema }),
  (scope, { selection, edit }): Bulk => editPicks(scope, select(scope, selection), edit, selection),
);

/** With no `selection`, each pick stands for one time of its item. */
export function editPicks(scope: Scope, picks: Picked[], edit: Edit, selection?: Selection): Bulk {
  return changePicks(scope, picks, stepFor(scope, selection, edit));
}

export function changePicks(scope: Scope, picks: Picked[], change: (pick: Picked) => void): Bulk {
  const bulk = changeEach(scope, picks, change);
  redrawRings(scope, changesOfBulk(scope, bulk.bulkId));

  return bulk;
}

/** Whether it picks single times of repeats, and not whole items. */
export const isByTime = ({ state, due }: Selection): boolean =>
  state === "overdue" || (!state && due !== undefined);

function stepFor(scope: Scope, selection: Selection | undefined, edit: Edit): (pick: Picked) => void {
  const asItIs = (pick: Picked): void => editOne(scope, pick, edit);
  const isOfOneHour = ["skip", "cancel"].includes(edit.kind) && "on" in edit && edit.on;
  if (isOfOneHour || ("reach" in edit && edit.reach === "all")) return oncePerItem(asItIs);

  switch (edit.kind) {
    case "rename":
      throw new UserError(phrase("They can't all have one name. Rename them one at a time."));
    case "move":
      return moving(scope, edit.to ?? {}, edit.on);
    case "shift":
      return (pick) => shiftOne(scope, pick, edit.by, edit.on);
    case "finish":
      return edit.on || edit.which === "next" ? oncePerItem(asItIs) : (pick) => finishOne(scope, pick);
    case "skip":
      return edit.days || edit.count ? oncePerItem(asItIs) : inSpan(scope, selection?.due, skipOne);
    case "cancel":
    case "delete":
      if (!selection || isByTime(selection)) return inSpan(scope, selection?.due, dropOne);

      // To cancel a repeat that was named may mean one time of it.
      return edit.kind === "cancel" && (edit.days || selection.items)
        ? asItIs
        : ({ item }) => void trashItem(scope, refOf(item).kind, item.id);
    default:
      return oncePerItem(asItIs);
  }
}

/** Skips a repeat over the whole span in one step, since it may have a hundred times in it. */
function inSpan(scope: Scope, due: Selection["due"], otherwise: typeof skipOne): (pick: Picked) => void {
  const skipAll = oncePerItem((pick) => {
    const [from, until] = [due?.from, due?.until].map((at = 0) =>
      at > scope.now ? partsOf(at, zoneOf(scope, pick.item)) : undefined,
    );

    editOne(scope, pick, { kind: "skip", days: { from, until } });
  });

  return (pick) =>
    due && isSeries(pick.item) && !isLate(scope, pick) ? skipAll(pick) : otherwise(scope, pick);
}

/** A repeat is picked once for each of its times in a span. */
function oncePerItem(step: (pick: Picked) => void): (pick: Picked) => void {
  const seen = new Set<string>();

  return (pick) => {
    const key = keyOf(refOf(pick.item));
    if (!seen.has(key)) step(pick);
    seen.add(key);
  };
}

/** A day with no hour comes back as a whole day. */
export function destination(scope: Scope, to: Parts): TimeReading {
  return to.weeksAhead === 1 && hasOnly(to, "weeksAhead")
    ? { kind: "understood", timing: { kind: "once", at: dayOf(scope, "week") } }
    : resolve(to, deadlineContext(scope));
}

const isLate = (scope: Scope, { at }: Picked): boolean => at !== undefined && at <= scope.now;

function moving(scope: Scope, to: Parts, on: Parts | undefined): (pick: Picked) => void {
  const reading = destination(scope, to);
  if (reading.kind !== "understood" || reading.timing.kind !== "once")
    throw new UserError(phrase("Name one day or time for them all, such as “Friday” or “tomorrow 9am”."));

  // What is still to come keeps its day when only an hour is named, and its weekday when only a week is.
  const { at } = reading.timing;
  const isWhole = namesDay(to) && !hasOnly(to, "weeksAhead");

  return (pick) =>
    !on && (isWhole || isLate(scope, pick))
      ? moveOne(scope, pick, at)
      : editOne(scope, pick, { kind: "move", to, on: on ?? timeOf(scope, pick), reach: "one" });
}

/** What is overdue is put off from now, or it might still be overdue. */
function shiftOne(scope: Scope, pick: Picked, by: Duration, on: Parts | undefined): void {
  const from = by.ms === 0 ? dayOf(scope, "today") : scope.now;
  const to = later(from, by, zoneOf(scope));

  if (!on && isLate(scope, pick) && to > from) moveOne(scope, pick, to);
  else editOne(scope, pick, { kind: "shift", by, on: on ?? timeOf(scope, pick), reach: "one" });
}
