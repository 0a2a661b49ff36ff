import { z } from "zod";
import { defineAction, id, whole } from "./action.ts";

export const undo = defineAction("undo", id);
/** Here because a ring lists missed schedules with it. */
export const runNow = defineAction("run", id);

const itemKind = z.enum(["task", "schedule"]);

export const skipTime = defineAction("break.skip", itemKind, id, whole);
export const pauseUntil = defineAction("break.pause", itemKind, id);
export const liftBreaks = defineAction("break.lift", itemKind, id);
export const keepDaysOff = defineAction("break.days", itemKind, id);

export const closeCard = defineAction("close");
