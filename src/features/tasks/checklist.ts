import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { phrase } from "../../base/text/t.ts";
import { folded } from "../../base/text/words.ts";
import { type ChecklistItem, checklistItemSchema, markOf } from "../../db/shapes/task.ts";
import type { Change } from "../../engine/changes/change.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { entryFinder, onlyEntry } from "../../language/entries.ts";
import { findTask, saveTask } from "./operations.ts";

const steps = z.array(checklistItemSchema.shape.text).max(LIMITS.listItems).default([]);

/** Changes some steps and keeps the rest. One that is there is given by its words, or by its number from 1. */
export const changeSteps = defineOperation(
  "task.steps",
  byId.extend({ add: steps, remove: steps, tick: steps, untick: steps }),
  (scope, { id, add, remove, tick, untick }): Change<"task"> => {
    const task = findTask(scope, id);
    const find = entryFinder(task.checklist);
    const named = (words: string): ChecklistItem => {
      const exact = find(words, true);
      const numbered = exact.length === 0 && task.checklist[Number(words) - 1];

      return numbered || onlyEntry(find(words), words, task.title);
    };
    const [removed, ticked, unticked] = [remove.map(named), tick.map(named), untick.map(named)];

    const checklist = task.checklist
      .filter((step) => !removed.includes(step))
      .map((step) => ({ ...step, done: ticked.includes(step) || (step.done && !unticked.includes(step)) }));

    for (const text of add) {
      const same = checklist.find((step) => folded(step.text) === folded(text));

      if (same) same.done = false;
      else checklist.push({ text, done: false });
    }

    return saveTask(scope, { id, checklist });
  },
);

/** For a button, whose `mark` keeps it from removing another step that has taken that place. */
export const removeStep = defineOperation(
  "task.unstep",
  byId.extend({ index: z.number().int().min(0), mark: z.number().int().min(0) }),
  (scope, { id, index, mark }): Change<"task"> => {
    const { checklist } = findTask(scope, id);
    const step = checklist[index];
    if (!step || markOf(step) !== mark)
      throw new UserError(phrase("That step is no longer on the checklist."));

    return saveTask(scope, { id, checklist: checklist.toSpliced(index, 1) });
  },
);
