import { defineAction, id, page, whole } from "../../engine/cards/action.ts";

export const logsPage = defineAction("logs", page);
/** The second number is how many of the newest entries are left out. */
export const openLog = defineAction("log", id, whole);

// These carry the run, and where its page starts.
export const logDone = defineAction("log.done", id, whole);
export const logUndo = defineAction("log.undo", id, whole);
