import { and, desc, inArray, not, or, type SQL } from "drizzle-orm";
import { z } from "zod";
import { kindOf, type Timed } from "../clock/arming.ts";
import { type Run, runs, schedules, tasks } from "../db/tables.ts";
import { defineOperation } from "../operation.ts";
import { folded } from "../text/words.ts";
import type { Scope } from "../workspaces/scope.ts";
import { beyondNewest, runsOf } from "./runs.ts";

export interface RecentOccurrences {
  /** The items that the words name. Empty when they name none, and then all items are covered. */
  named: Timed[];
  /** Words of the question that name nothing here. */
  unknown: string[];
  occurrences: { run: Run; item: Timed }[];
}

const MOST_NAMED = 5;
const MOST_SHOWN = 12;
const MOST_OF_ONE_ITEM = 3;

// Words of the question itself, which say nothing about the item.
const FILLER = new Set(
  "why did didn didnt does not get got the was wasn were what happened with and today yesterday morning reminder remind receive send sent you come arrive about for late".split(
    " ",
  ),
);

export const nameOf = (item: Timed): string => ("title" in item ? item.title : item.name);

export const recentOccurrences = defineOperation(
  "run.recent",
  z.object({ about: z.string().default("") }),
  (scope, { about }): RecentOccurrences => {
    const words = (folded(about).match(/[\p{L}\p{N}]{3,}/gu) ?? [])
      .filter((word) => !FILLER.has(word))
      .slice(0, 10);
    const named = itemsNamed(scope, words);
    const subjects =
      named.length > 0 ? or(...named.map((item) => runsOf(kindOf(item), item.id))) : newestOfEach(scope);

    const occurrences = scope
      .rows(runs)
      .all(and(inArray(runs.subject, ["schedule", "task"]), subjects), {
        orderBy: [desc(runs.scheduledAt), desc(runs.id)],
        limit: MOST_SHOWN,
      })
      .flatMap((run) => {
        const item =
          run.subject === "task"
            ? scope.rows(tasks).get(run.subjectId)
            : scope.rows(schedules).get(run.subjectId);

        return item ? [{ run, item }] : [];
      });

    return { named, unknown: named.length > 0 ? [] : words, occurrences };
  },
);

/** So that one busy repeat does not crowd out the rest. */
function newestOfEach(scope: Scope): SQL {
  return not(beyondNewest(scope, MOST_OF_ONE_ITEM));
}

function itemsNamed(scope: Scope, words: string[]): Timed[] {
  if (words.length === 0) return [];

  const scored = [
    ...scope.rows(schedules).all(),
    ...scope.rows(tasks).all(undefined, { orderBy: [desc(tasks.id)] }),
  ].map((item) => {
    const name = folded("jobType" in item ? `${item.name} ${item.jobType}` : item.title);

    return { item, score: words.filter((word) => name.includes(word)).length };
  });
  const best = scored.reduce((most, { score }) => Math.max(most, score), 1);

  return scored
    .filter(({ score }) => score === best)
    .map(({ item }) => item)
    .slice(0, MOST_NAMED);
}
