import { z } from "zod";
import { defineAction, flag, id, whole } from "../../engine/cards/action.ts";

// These carry the reminder or task.
export const peopleMenu = defineAction("people", id);
/** With Telegram's id of the member. */
export const switchPerson = defineAction("people.person", id, whole, flag);
export const switchEveryone = defineAction("people.all", id, flag);
export const chooseTurns = defineAction("people.turns", id, z.enum(["calendar", "done", "none"]));
/** With the member whose turn it is to be, so that a second press does not swap back. */
export const swapTurn = defineAction("people.swap", id, whole);

// These are pressed in a private chat, and carry the group's workspace first.
/** With the item and its time, and then the list and its place. */
export const groupDone = defineAction("g.ok", id, id, whole, id, whole);
/** With the bulk. */
export const groupUndo = defineAction("g.undo", id, id);

/** The zone of whoever presses it. */
export const chooseOwnZone = defineAction("people.zone", z.string());
