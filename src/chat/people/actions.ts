import { defineAction, id, whole } from "../../engine/cards/action.ts";

// These carry the stored question.
/** With Telegram's id of the member. */
export const choosePerson = defineAction("who", id, whole);
export const chooseSelf = defineAction("who.me", id);
export const keepName = defineAction("who.name", id);
