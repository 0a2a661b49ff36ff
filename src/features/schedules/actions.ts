import { z } from "zod";
import { defineAction, flag, id, page } from "../../engine/cards/action.ts";

export const schedulesPage = defineAction("schedules", page);
export const watchesPage = defineAction("watches", page);
export const openSchedule = defineAction("schedule", id);
export const forceRun = defineAction("run.force", id);
export const switchSchedule = defineAction("schedule.on", id, flag);
export const editSchedule = defineAction("schedule.edit", id);
export const dropSchedule = defineAction("schedule.delete", id).styled("danger");
/** The one that stays, then the one that goes. */
export const replaceSchedule = defineAction("schedule.replace", id, id);
export const newSchedule = defineAction("schedule.new");
export const historyPage = defineAction("history", id, page);
export const openRun = defineAction("history.run", id);
export const jobButton = defineAction("job", z.string(), z.string());
export const listenRun = defineAction("listen.run", id);
