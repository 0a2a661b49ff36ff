import { parseInput } from "../../../engine/operation.ts";
import { entryKey, onlyAsks, wishesFor } from "../../../language/index.ts";
import { listQuestion, listToolInput } from "../tools/list.ts";
import type { Caution } from "../tools/tool.ts";
import { type Heard, isSaid } from "./heard.ts";

/** A list takes only items that the message names, and loses all of them only at a press. */
export function doubtAboutList(heard: Heard): Caution | null {
  const input = parseInput(listToolInput, heard.args);
  const { action, items = [], newName } = input;
  const { text, clauses } = heard.said;
  if (action === "show" || (action === "remove" && isPutBack(heard, input))) return null;

  const isNamed = [...items, ...(newName ? [newName] : [])].every((words) => isSaid(heard, words));
  const removes = action === "remove" || action === "clear_ticked";
  // In a language that no pack reads, only adding is safe to do unasked.
  const isAsked = clauses
    ? !onlyAsks(text) && (!removes || wishesFor(text, "remove") || wishesFor(text, "clear"))
    : action === "add";

  return isNamed && isAsked && action !== "empty" && action !== "delete" ? null : listQuestion(input);
}

/** "Make it three lemons" may come as a removal and then an addition, which together lose nothing. */
function isPutBack(heard: Heard, { list, items = [] }: { list?: string; items?: string[] }): boolean {
  const added = (heard.next ?? []).flatMap(({ tool, args }) => {
    const input = listToolInput.safeParse(args).data;
    const isAdding = tool === heard.tool && input?.action === "add" && input.list === list;

    return isAdding && !doubtAboutList({ ...heard, args }) ? (input.items ?? []).map(entryKey) : [];
  });

  return items.every((item) => added.includes(entryKey(item)));
}
