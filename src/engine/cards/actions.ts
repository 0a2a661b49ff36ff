import { defineAction, id } from "./action.ts";

export const undo = defineAction("undo", id);
/** Here because a ring lists missed schedules with it. */
export const runNow = defineAction("run", id);
export const closeCard = defineAction("close");
