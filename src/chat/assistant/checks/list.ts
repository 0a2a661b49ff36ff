import { parseInput } from "../../../engine/operation.ts";
import { entryKey, onlyAsks, wishesFor } from "../../../language/index.ts";
import { listQuestion, listTool, listToolInput } from "../tools/list.ts";
import type { Caution } from "../tools/tool.ts";
import { type Heard, isSaid } from "./heard.ts";

/** A list takes only items that the message names, and loses all of them only at a press. */
export function doubtAboutList(heard: Heard): Caution | null {
  const input = parseInput(listToolInput, heard.args);
  const { action, items = [], newName } = input;
  const { text, clauses } = heard.said;
  if (action === "show") return null;

  const isNamed = [...items, ...(newName ? [newName] : [])].every((words) => isSaid(heard, words));
  const removes = action === "remove" || action === "clear_ticked";
  // In a language that no pack reads, only adding is safe to do unasked.
  const isAsked = clauses
    ? !onlyAsks(text) && (!removes || wishesFor(text, "remove") || wishesFor(text, "clear"))
    : action === "add";

  return isNamed && isAsked && action !== "empty" && action !== "delete" ? null : listQuestion(input);
}

/** "Make it three lemons" may come as a removal and an addition. Adding sets the new amount by itself. */
export function removesWhatIsAdded(heard: Heard): boolean {
  const { action, list, items = [] } = listToolInput.safeParse(heard.args).data ?? {};
  if (heard.tool !== listTool.name || action !== "remove" || items.length === 0) return false;

  const added = heard.others.flatMap(({ tool, args }) => {
    const other = listToolInput.safeParse(args).data;

    return tool === heard.tool && other?.action === "add" && other.list === list ? (other.items ?? []) : [];
  });

  return items.every((item) => added.map(entryKey).includes(entryKey(item)));
}
