import { z } from "zod";
import { blame, UserError } from "../../../src/base/errors.ts";
import { inEnglish, word } from "../../../src/base/text/t.ts";
import { narrowed, needsYes } from "../../../src/chat/bulk/apply.ts";
import { destination, editMany } from "../../../src/chat/bulk/edit.ts";
import { perItem } from "../../../src/chat/bulk/receipt.ts";
import { redrawRings } from "../../../src/chat/bulk/rings.ts";
import { select } from "../../../src/chat/bulk/select.ts";
import { undoBulk } from "../../../src/chat/bulk/undo.ts";
import { editOrRefuse, Undecided } from "../../../src/chat/edits/choices.ts";
import type { ItemRef } from "../../../src/chat/edits/item.ts";
import { changes } from "../../../src/db/tables.ts";
import type { StoredChange } from "../../../src/engine/changes/change.ts";
import { findItem } from "../../../src/engine/changes/items.ts";
import { changesOfBulk } from "../../../src/engine/changes/long-bulk.ts";
import { changesIn, together } from "../../../src/engine/changes/together.ts";
import { longMap } from "../../../src/engine/patience.ts";
import { type Scope, zoneOf } from "../../../src/engine/scope.ts";
import type { Timed } from "../../../src/engine/timers/timed.ts";
import type { Edit } from "../../../src/language/edit.ts";
import { editRequest } from "../../../src/language/edit-request.ts";
import { editAsked } from "../../../src/language/index.ts";
import type { Selection } from "../../../src/language/selection.ts";
import { defineEndpoint, type Endpoint } from "../endpoint.ts";
import { idField, undoId, withId } from "../fields.ts";
import { requireZone, spanIn, spanInput } from "../times.ts";
import { scheduleView, scheduleViewOf } from "./schedules.ts";
import { taskView, taskViewOf } from "./task-view.ts";

const { action, when, on, reach, title } = editRequest.shape;

const editInput = z.object({
  action: action.describe(
    "Of a repeat, finish and skip are for one time. warn and nag are not for schedules",
  ),
  when: when.describe(
    "English or ISO. move: the new time or repeat. later, earlier: “2 hours”. skip, pause: “Friday”, “until Monday”, " +
      "“2030-05-03 to 2030-05-07”, “holidays”. resume: the first day back, or “holidays”. end: the last day, or “after 3 times”. " +
      "finish: the time that is done. warn, unwarn: “1 day before”. nag: “every 10 minutes”",
  ),
  on: on.describe("For a move, the day or time of a repeat that moves"),
  reach: reach.describe("For a move, whether it is one time of a repeat or all"),
  title: title.describe("For rename"),
  choice: z.string().optional().describe("After a refusal that lists choices, the one that is meant"),
});

const ids = z.array(idField).max(1000).optional();

const selectionInput = z.object({
  taskIds: ids.describe("Of reminders and tasks"),
  scheduleIds: ids,
  of: editMany.input.shape.selection.shape.of.describe("Without it or ids, reminders and tasks"),
  state: editMany.input.shape.selection.shape.state.describe("Without it, those that are open"),
  client: z.string().min(1).optional(),
  ...spanInput.shape,
});

const changed = z.array(z.object({ kind: z.string(), id: z.number().int() }));

const refsOf = (made: StoredChange[]): z.infer<typeof changed> =>
  perItem(made).map(({ kind, itemId }) => ({ kind, id: itemId }));

function editIn(scope: Scope, request: z.output<typeof editInput>, item?: Timed): Edit {
  const edit = editAsked(request, zoneOf(scope, item));
  const namesTime = request.on || (request.when && edit.kind !== "shift" && edit.kind !== "nag");
  if (namesTime && !item?.timezone) requireZone(scope);

  return edit;
}

function editEndpoint(kind: ItemRef["kind"]): Endpoint {
  return defineEndpoint(`post /${kind}s/{id}/edit`, {
    name: `edit_${kind}`,
    summary: `Moves, finishes, skips, pauses, resumes, ends or renames a ${kind === "task" ? "reminder or task" : kind}, and keeps all that is not named. What could mean several things is refused, with the choices.`,
    isTool: true,
    isDestructive: true,
    input: withId.extend(editInput.shape),
    output: z.object({ [kind]: kind === "task" ? taskView : scheduleView, undoId }) as z.ZodObject,
    handle(scope, { id, ...request }) {
      const item = findItem(scope, kind, id);
      const edit = editIn(scope, request, item);
      const { bulkId } = together(scope, () => editOrRefuse(scope, item, edit, request.choice));
      redrawRings(scope, changesOfBulk(scope, bulkId));

      const after = findItem(scope, kind, id, { orDeleted: true });
      const view = "title" in after ? taskViewOf(scope, after) : scheduleViewOf(scope, after);

      return { reply: { [kind]: view, undoId: bulkId } };
    },
  });
}

function selectionIn(scope: Scope, input: z.output<typeof selectionInput>): Selection {
  const { taskIds, scheduleIds, of, state, client } = input;
  const refs = (kind: ItemRef["kind"], given: number[] = []): ItemRef[] =>
    longMap(scope, given, (id) => ({ kind, id: findItem(scope, kind, id).id }));
  const items = (taskIds ?? scheduleIds) && [...refs("task", taskIds), ...refs("schedule", scheduleIds)];
  const span = spanIn(scope, input, state === "done" || state === "overdue");

  return { of, state, client, items, due: span && { from: span.from, until: span.to } };
}

/** All of them go to one time, so it has to have one reading. */
function checkDestination(scope: Scope, edit: Edit): void {
  if (edit.kind !== "move" || (edit.to && edit.reach === "all")) return;
  if (!edit.to) throw new UserError("Give the new day or time.");

  const reading = destination(scope, edit.to);
  if (reading.kind === "question")
    throw new UserError([reading.question, ...reading.choices.map(({ label }) => label)].join(" · "));
}

export const editEndpoints = [
  editEndpoint("task"),
  editEndpoint("schedule"),

  defineEndpoint("post /edits", {
    name: "edit_many",
    summary:
      "Makes one edit to several: those with the ids, or all that fit of, state, client and the days. Of a repeat, one time moves unless reach is all. Deleting many, or changing everything, is refused until it is confirmed.",
    isTool: true,
    isDestructive: true,
    input: selectionInput.extend(editInput.omit({ title: true }).shape),
    output: z.object({
      changed,
      refused: z.array(z.object({ name: z.string(), reason: z.string() })).describe("These are as they were"),
      undoId,
    }),
    handle(scope, input) {
      const edit = editIn(scope, input);
      blame("when", () => checkDestination(scope, edit));

      const selection = narrowed(scope, selectionIn(scope, input), edit);
      const picks = select(scope, selection);
      const yes = `Yes, all ${picks.length}`;
      if (picks.length > 0 && needsYes(selection, picks, edit) && input.choice !== yes)
        throw new Undecided(`That would ${input.action} ${picks.length}.`, [yes]);

      const { bulkId, refused } = editMany(scope, { selection, edit });

      return {
        reply: {
          changed: refsOf(changesOfBulk(scope, bulkId)),
          refused: refused.map(({ name, reason }) => ({ name, reason: inEnglish(() => word(reason)) })),
          undoId: bulkId,
        },
      };
    },
  }),

  defineEndpoint("post /edits/{id}/undo", {
    name: "undo_edit",
    summary: "Takes back all that one call changed. The id is that call's undoId.",
    isTool: true,
    isDestructive: true,
    input: withId,
    output: z.object({ restored: changed, left: changed.describe("These have been changed since") }),
    handle(scope, { id }) {
      if (scope.rows(changes).count(changesIn(id)) === 0)
        throw new UserError("There is no such edit, or it is too old to undo.", { kind: "missing" });

      const { restored, left } = undoBulk(scope, { id });

      return { reply: { restored: refsOf(restored), left: refsOf(left) } };
    },
  }),
];
