import { z } from "zod";
import { orRefusal, UserError } from "../../../base/errors.ts";
import { type Message, message } from "../../../base/text/message.ts";
import { dotted } from "../../../base/text/rich.ts";
import { t, word } from "../../../base/text/t.ts";
import { oneLine } from "../../../base/text/words.ts";
import { itemFinder, type Named } from "../../../engine/named.ts";
import { type Scope, zoneOf } from "../../../engine/scope.ts";
import { nameOf } from "../../../engine/timers/timed.ts";
import type { Edit } from "../../../language/edit.ts";
import { editRequest } from "../../../language/edit-request.ts";
import { editAsked, selectionAsked } from "../../../language/index.ts";
import type { Selection } from "../../../language/selection.ts";
import { applyToMany } from "../../bulk/apply.ts";
import { select } from "../../bulk/select.ts";
import { applyEdit } from "../../edits/apply.ts";
import { refOf } from "../../edits/item.ts";
import { itemsInMind } from "../../requests/in-mind.ts";
import { itemLookups } from "../../requests/lookups.ts";
import { askWhichItem } from "../../requests/which.ts";
import { titlesFor } from "../titles.ts";
import { defineTool, type ToolOutcome } from "./tool.ts";

const TITLE_BYTES = 800;
const MOST_DELETED_UNASKED = 1;

const { action, when, on, reach, title } = editRequest.shape;

export const changeInput = z.object({
  action: z.enum([...action.options, "urgent", "not_urgent"]),
  items: z.array(z.string()).max(30).optional().describe("Titles"),
  all: z.string().optional().describe("Instead of items: overdue, tasks today…"),
  when,
  on: on.describe("The day of a repeat that moves"),
  reach: reach.describe("Only if said: this once, or always"),
  title: title.describe("For rename"),
});

type Args = z.output<typeof changeInput>;

export const changeTool = defineTool({
  name: "change_item",
  describe: () =>
    "Changes, finishes or deletes an existing reminder, task or schedule. move sets a new time or repeat, later and earlier shift it, " +
    "skip drops some days, pause stops it until resume, end sets its last day, warn adds a ring before it, nag repeats it until done.",
  input: changeInput,
  nameOf: () => "",

  // Moving, skipping or finishing silences a reminder as surely as deleting it.
  caution(scope, args) {
    const edit = editOf(args, zoneOf(scope));
    const { items } = itemsMeant(scope, args);
    if (items.length === 0) return null;

    return {
      verb: edit.kind === "delete" ? "delete" : "change",
      what: oneLine([...new Set(items.map(nameOf))].join(", "), 300),
      details: edit.kind !== "delete" && dotted(actionLabel(args), args.on, args.when, args.title),
    };
  },

  run(scope, args): ToolOutcome {
    const change = prepared(scope, args);
    const card = orRefusal(() => scope.core.transaction(change));

    // What an item refuses is worded for the user, and may quote a title that someone else wrote.
    return card instanceof UserError
      ? { shown: message(`⚠️ ${word(card.wording)}`), result: "Nothing changed. The user has been told why." }
      : { card, result: "The user sees the result, or a question. Do nothing more about it in this turn." };
  },
});

export function editOf({ action, ...request }: Args, zone: string): Edit {
  if (action === "urgent" || action === "not_urgent")
    return { kind: "priority", priority: action === "urgent" ? "high" : "normal" };

  return editAsked({ action, ...request }, zone);
}

/** Throws what the model can correct, and returns the change itself. */
function prepared(scope: Scope, args: Args): () => Message {
  const edit = editOf(args, zoneOf(scope));
  const toMany = (selection: Selection) => () => applyToMany(scope, selection, edit, MOST_DELETED_UNASKED);
  if (args.all) return toMany(selectionOf(scope, args));

  const { items, isSure } = itemsMeant(scope, args);
  const [first, second] = items;
  if (!isSure) {
    const offered = items.map((item) => ({ ...refOf(item), name: nameOf(item), awaitsDone: true }));

    return () => askWhichItem(scope, { kind: "whichItem", edit, items: offered });
  }

  return first && !second
    ? () => applyEdit(scope, refOf(first), editOf(args, zoneOf(scope, first)))
    : toMany({ items: items.map(refOf) });
}

function selectionOf(scope: Scope, { all = "", items = [] }: Args): Selection {
  if (items.length > 0) throw new UserError("Pass items or all, not both.");

  const { of, state, days } = selectionAsked(all);
  const due = days && itemLookups(scope, undefined).spanOf(days);
  if (due === null) throw new UserError("all: name one day or stretch, such as Friday or next week.");

  return { of, state, due };
}

/** With no name, it is what was last made, changed or shown. Unless `isSure`, the user picks one. */
export function itemsMeant(scope: Scope, args: Args): { items: Named[]; isSure: boolean } {
  if (args.all)
    return { items: select(scope, selectionOf(scope, args)).map(({ item }) => item), isSure: true };

  const { items: names = [] } = args;
  if (names.length === 0) {
    const { items, isSure } = itemsInMind(scope, undefined);
    if (items.length === 0) throw new UserError("Pass items: the title of what to change.");

    return { items, isSure: isSure && items.length === 1 };
  }

  const find = itemFinder(scope);
  const found = names.map((name) => {
    const { fitting, near } = find(name);
    if (fitting.length + near.length === 0) throw nothingCalled(scope, name);
    if (names.length > 1 && fitting.length !== 1)
      throw new UserError(`Nothing was changed. "${name}" names no one item, so call for it alone.`);

    return { items: fitting.length > 0 ? fitting : near, isSure: fitting.length === 1 };
  });

  return {
    items: [...new Set(found.flatMap(({ items }) => items))],
    isSure: found.every(({ isSure }) => isSure),
  };
}

/** The user may have used another word, or another language, than the title has. */
function nothingCalled(scope: Scope, name: string): UserError {
  const titles = titlesFor(scope, name, TITLE_BYTES);

  return new UserError(
    `Nothing is called "${name}". If it is new, call add_reminder. If it plainly means one of these, call again: ${titles || "none"}.`,
  );
}

function actionLabel({ action }: Args): string {
  return t(
    "{action, select, move {Move} later {Later} earlier {Earlier} finish {Done} skip {Skip} pause {Pause} resume {Resume} end {End} rename {Rename} warn {Add a warning} unwarn {Remove warnings} nag {Nag} unnag {Stop nagging} urgent {High priority} not_urgent {Normal priority} other {Delete}}",
    { action },
  );
}
