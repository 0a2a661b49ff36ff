import { z } from "zod";
import { findItem } from "../../../src/engine/changes/items.ts";
import { longMap } from "../../../src/engine/patience.ts";
import { listNames, searchLists } from "../../../src/features/lists/find.ts";
import { deleteList, saveList } from "../../../src/features/lists/operations.ts";
import { changeSteps } from "../../../src/features/tasks/checklist.ts";
import { defineEndpoint } from "../endpoint.ts";
import { instant, iso, sliceOf, withId } from "../fields.ts";
import { resourceEndpoints } from "../resource.ts";

const { name, add, tick, untick, remove, all, clear } = saveList.input.shape;
const POINTED = "Items, by their ids or their words";

const listResource = resourceEndpoints({
  kind: "list",
  creates:
    "Starts a list, such as shopping, or changes the one of that name. Its message in the chat follows.",
  isTool: true,
  fields: z.object({
    name,
    add: add.describe("One that is there already is merged, and unticked"),
    tick: tick.describe(POINTED),
    untick: untick.describe(POINTED),
    remove: remove.describe(POINTED),
    all: all.describe("Does that to every item"),
    clear: clear.describe("Removes the ticked items"),
  }),
  filter: z.object({ q: saveList.input.shape.name.describe("Words of its name or of an item") }),
  view: z
    .object({
      id: z.number().int(),
      name: z.string(),
      items: z.array(z.object({ id: z.number().int(), text: z.string(), done: z.boolean() })),
      createdAt: instant,
    })
    .meta({ id: "List" }),

  viewOf: (_scope, list) => ({ ...list, items: list.entries, createdAt: iso(list.createdAt) }),

  list(scope, { q, ...page }) {
    const { items, total } = sliceOf(
      q ? searchLists(scope, q).map(({ list }) => list) : listNames(scope),
      page,
    );

    return {
      items: longMap(scope, items, ({ id }) => findItem(scope, "list", id, { orDeleted: true })),
      total,
    };
  },

  save: (scope, fields, stored) => saveList(scope, { ...fields, id: stored?.id }),
  remove: deleteList,
});

export const listEndpoints = [
  ...listResource,
  defineEndpoint("post /tasks/{id}/steps", {
    name: "change_steps",
    summary:
      "Adds, removes, ticks or unticks some steps of a task's checklist, by their words, and keeps the rest.",
    isTool: true,
    isDestructive: true,
    input: withId.extend(changeSteps.input.omit({ id: true }).shape),
    output: z.object({ checklist: z.array(z.object({ text: z.string(), done: z.boolean() })) }),
    handle: (scope, input) => ({ reply: { checklist: changeSteps(scope, input).item.checklist } }),
  }),
];
