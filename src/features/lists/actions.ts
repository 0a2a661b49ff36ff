import { defineAction, flag, id, page } from "../../engine/cards/action.ts";

export const listsPage = defineAction("lists", flag, page);
/** Makes the message that it is on the list's own. */
export const openList = defineAction("lists.open", id);
/** With the item's id, and what it is to become. So two who tick it at once do not untick it. */
export const tickEntry = defineAction("lists.tick", id, id, flag);
export const turnList = defineAction("lists.page", id, page);
export const clearTicked = defineAction("lists.clear", id);
/** With the change. Unlike the usual Undo, it leaves the list in its message. */
export const undoOnList = defineAction("lists.undo", id);
export const bringBackList = defineAction("lists.restore", id);
/** With the question, and the list or 0 for a task. */
export const pickList = defineAction("lists.pick", id, id);
