import { z } from "zod";
import { prioritySchema } from "../../db/shapes/task.ts";
import { defineAction, flag, id, whole } from "../../engine/cards/action.ts";

const field = z.enum(["title", "client", "estimate", "steps", "waiting", "policy", "details", "tags"]);
export type TaskField = z.infer<typeof field>;

const forAll = z.enum(["done", "today", "tomorrow"]);
export type ForAll = z.infer<typeof forAll>;

/** The second value is the stored question that holds the list's search words, or 0. */
export const tasksPage = defineAction("tasks", z.enum(["active", "waiting", "done"]), id, whole);
export const newTask = defineAction("task.new");
/** With the question that holds the text. */
export const keepAsTask = defineAction("task.keep", id);
export const openTask = defineAction("task", id, z.enum(["card", "edit", "policy"]));
/** From a message that stays as it is. */
export const showTask = defineAction("task.show", id);
/** With the step's place and its mark. */
export const tickTask = defineAction("task.tick", id, whole, whole, flag);
export const addSteps = defineAction("task.step.add", id);
export const chooseStepToDrop = defineAction("task.step.menu", id);
/** With the step's place and its mark. */
export const dropStep = defineAction("task.step.drop", id, whole, whole);
/** With the deadline that the card showed, or 0. */
export const finishTask = defineAction("task.done", id, whole).styled("success");
export const showTaskFile = defineAction("task.file", id);
export const reopenTask = defineAction("task.reopen", id);
export const editTask = defineAction("task.edit", id, field);
export const retimeTask = defineAction("task.time", id, z.enum(["due", "followUp"]));
export const rankTask = defineAction("task.priority", id, prioritySchema);
export const choosePolicy = defineAction("task.policy", id, z.enum(["automatic", "none"]));

// These carry the nudge's outbox row.
export const nudgeDone = defineAction("nudge.done", id).styled("success");
export const nudgeAll = defineAction("nudge.all", id, forAll);
export const nudgeUndo = defineAction("nudge.undo", id, id);

export const activityPage = defineAction("activity", whole);

/** With the time at which the list was drawn, so that what has become overdue since is left alone. */
export const clearOverdue = defineAction("overdue.all", forAll, z.enum(["all", "tasks"]), whole);
export const startTriage = defineAction("triage");

export const switchRaising = defineAction("monitor.raise", flag);
export const lowerPriorities = defineAction("monitor.lower");
