// What a table of sentences is made of. The notation is that of language/intent/sentence.ts.
import type { Edit } from "../../../../edit.ts";
import type { ChangeWords } from "../../../../intent/change-words.ts";
import { type Filled, type Pattern, patternOf } from "../../../../intent/sentence.ts";
import type { SLOTS } from "../slots.ts";

export type EditOf = (slots: Filled<typeof SLOTS>) => Edit | undefined;

export interface Rule extends Pick<ChangeWords, "force" | "isOrder"> {
  pattern: Pattern;
  edit: EditOf;
}

const rules =
  (force: Rule["force"], isOrder: boolean) =>
  (edit: EditOf, ...patterns: string[]): Rule[] =>
    patterns.map((pattern) => ({ pattern: patternOf(pattern), edit, force, isOrder }));

export const orders = rules("plain", true);
export const looseOrders = rules("loose", true);
export const statements = rules("plain", false);
export const looseStatements = rules("loose", false);
export const hints = rules("hint", false);

// What several tables use.
export const MOVE = "move|mv|mvoe|moev|change|shift|switch|set|put|update|edit|make";
export const DELETE = "delete|del|delte|remove|erase|trash_the|trash_my|get_rid_of";
export const STOP = "stop|end|discontinue";
export const I = "i|ive|i_have|we|weve|we_have";
export const IS = "is|are|was|were|has|have|has_been|have_been|got|has_got|is_being|been";
export const ABOUT = "about|of|to|for";
export const THE_LIST = "my_list|the_list|my_tasks|my_reminders|my_todo_list|my_to-do_list|my_to_do_list";

export const rename: EditOf = ({ text }) => (text ? { kind: "rename", title: text } : undefined);
export const end: EditOf = ({ day, count }) => ({ kind: "end", after: day, count });
