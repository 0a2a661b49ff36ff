import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import { dotted } from "../../../base/text/rich.ts";
import { t } from "../../../base/text/t.ts";
import { clipBytes, oneLine } from "../../../base/text/words.ts";
import { findItem } from "../../../engine/changes/items.ts";
import { listCard, listsCard } from "../../../features/lists/cards.ts";
import { listMeant, listNames } from "../../../features/lists/find.ts";
import { deleteList, saveList } from "../../../features/lists/operations.ts";
import type { ListEdit } from "../../../language/list-words.ts";
import { type Caution, confirmed, defineTool, type ToolOutcome } from "./tool.ts";

const MOST_BYTES = 1500;

export const listToolInput = z.object({
  action: z.enum(["add", "show", "tick", "untick", "remove", "clear_ticked", "empty", "rename", "delete"]),
  list: z.string().optional(),
  items: z.array(z.string()).optional(),
  newName: z.string().optional(),
});

type Input = z.output<typeof listToolInput>;

export function listQuestion({ action, list = "", items = [], newName }: Input): Caution {
  const verb =
    action === "add" ? "add" : ["remove", "empty", "delete"].includes(action) ? "delete" : "change";
  const what = oneLine(items.join(", "), 300);

  const name = `📋 ${oneLine(list, 100)}`;
  const deed = newName
    ? `→ ${oneLine(newName, 100)}`
    : ["tick", "untick", "clear_ticked", "empty"].includes(action) &&
      t(
        "{action, select, tick {Tick off} untick {Put back} empty {Remove all its items} other {Clear the ticked items}}",
        { action },
      );

  return what ? { verb, what, details: dotted(deed, name) } : { verb, what: name, details: deed };
}

function editOf({ action, items, newName }: Input): ListEdit {
  if (action === "clear_ticked") return { clear: true };
  if (action === "empty") return { all: "remove" };
  if (action === "rename" ? !newName : action !== "add" && !items?.length)
    throw new UserError(`This action needs ${action === "rename" ? "newName" : "items"}.`);

  return action === "rename" ? { name: newName } : { [action]: items };
}

export const listTool = defineTool({
  name: "manage_list",
  describe: () =>
    "Shared lists, such as shopping. Not for to-dos. list is its name, untranslated; add starts it if need be. " +
    "One thing in each of items, with its amount. show with no list names them all.",
  input: listToolInput,
  nameOf: () => "",
  caution: (_scope, input) =>
    ["show", "add", "tick", "untick"].includes(input.action) ? null : listQuestion(input),

  run(scope, input): ToolOutcome {
    const { action, list: name } = input;
    const all = listNames(scope);
    const names = clipBytes(all.map((each) => each.name).join(", "), MOST_BYTES) || "none";
    if (action === "show" && !name)
      return { result: { lists: names }, shown: listsCard(scope, false, 0), outsideText: true };

    const id = (name ? listMeant(all, name) : all.length === 1 ? all[0] : undefined)?.id;
    if (id === undefined) {
      if (action !== "add" || !name) throw new UserError(`Give list as one of: ${names}.`);

      return confirmed(scope, saveList(scope, { name, add: input.items }), { name });
    }
    if (action === "delete") return confirmed(scope, deleteList(scope, { id }), { id });
    if (action !== "show") return confirmed(scope, saveList(scope, { ...editOf(input), id }), { id });

    const list = findItem(scope, "list", id);
    const texts = (done: boolean): string =>
      clipBytes(
        list.entries.flatMap((entry) => (entry.done === done ? entry.text : [])).join("; "),
        MOST_BYTES / 2,
      );

    // Anyone in the chat, and any script, may have written an item.
    return {
      result: { open: texts(false), ticked: texts(true) },
      shown: listCard(scope, list),
      outsideText: true,
    };
  },
});
