import { desc, isNotNull, isNull } from "drizzle-orm";
import { z } from "zod";
import type { Steps } from "../../base/steps.ts";
import { statement } from "../../db/layout.ts";
import { type Run, rules, runs, schedules, tasks } from "../../db/tables.ts";
import { defineOperation } from "../../engine/operation.ts";
import { longRead, longRows } from "../../engine/patience.ts";
import { historyOf } from "../../engine/runs/runs.ts";
import type { Scope } from "../../engine/scope.ts";
import { kindOf, nameOf, type Timed } from "../../engine/timers/timed.ts";
import { nameFinder } from "../../language/names.ts";

interface RecentOccurrences {
  /** The items that the words name. Empty when they name none, and then all items are covered. */
  named: Timed[];
  /** Words of the question that name nothing here. */
  unknown: string[];
  occurrences: { run: Run; item: Timed }[];
}

const TABLES = { schedule: schedules, task: tasks, rule: rules };

const MOST_WORDS = 10;
const MOST_NAMED = 5;
const MOST_SHOWN = 12;
const MOST_OF_ONE_ITEM = 3;

export const recentOccurrences = defineOperation(
  "run.recent",
  z.object({ words: z.array(z.string()).default([]) }),
  (scope, input): RecentOccurrences => {
    const words = input.words.slice(0, MOST_WORDS);
    const named = itemsNamed(scope, words);
    const newest =
      named.length > 0
        ? named.flatMap((item) => runsOfItem(scope, item)).sort(newestFirst)
        : longRead(scope, "runs", newestOfAll(scope));

    const occurrences = newest.slice(0, MOST_SHOWN).flatMap((run) => {
      const item = scope.rows(TABLES[run.subject as keyof typeof TABLES]).get(run.subjectId);

      return item ? [{ run, item }] : [];
    });

    return { named, unknown: named.length > 0 ? [] : words, occurrences };
  },
);

const newestFirst = (one: Run, other: Run): number =>
  other.scheduledAt - one.scheduledAt || other.id - one.id;

function runsOfItem(scope: Scope, item: Timed): Run[] {
  const orderBy = [desc(runs.scheduledAt), desc(runs.id)];

  return scope.rows(runs).all(historyOf(kindOf(item), item.id), { orderBy, limit: MOST_SHOWN });
}

// Each subject is one leap along the index, however many runs it has.
const LATEST_OF_NEXT = `
  select id, scheduled_at, subject_id from runs
  where workspace_id = :workspace and subject = :subject and cause != 'answer' and subject_id = (
    select min(subject_id) from runs
    where workspace_id = :workspace and subject = :subject and subject_id > :after and cause != 'answer'
  )
  order by id desc limit ${MOST_OF_ONE_ITEM}`;

/** Only the newest runs of each item, so that one busy repeat does not crowd out the rest. */
function* newestOfAll(scope: Scope): Steps<Run[]> {
  type Latest = [id: number, scheduledAt: number, subjectId: number];
  // The built-in rules' runs are left out, since /why explains each of their notices instead.
  const monitors = scope.rows(rules).ids(isNotNull(rules.monitor));
  let newest: Latest[] = [];

  for (const subject of Object.keys(TABLES)) {
    for (let after: number | undefined = 0; after !== undefined; yield) {
      const values = { workspace: scope.workspace.id, subject, after };
      const own = statement(scope.core.db, LATEST_OF_NEXT).all(values) as Latest[];

      after = own[0]?.[2];
      if (subject === "rule" && monitors.includes(after ?? 0)) continue;

      newest = [...newest, ...own]
        .sort(([id, at], [otherId, otherAt]) => otherAt - at || otherId - id)
        .slice(0, MOST_SHOWN);
    }
  }

  return newest.flatMap(([id]) => scope.rows(runs).get(id) ?? []);
}

function itemsNamed(scope: Scope, words: string[]): Timed[] {
  if (words.length === 0) return [];

  const items = [
    ...scope.rows(schedules).all(),
    ...scope.rows(rules).all(isNull(rules.monitor)),
    ...longRows(scope, tasks).reverse(),
  ];
  const find = nameFinder(
    items,
    (item) => ({
      title: nameOf(item),
      also: "jobType" in item ? item.jobType : "",
    }),
    (name, steps) => longRead(scope, name, steps),
  );

  // Nothing is changed here, so a title that shares only some of the words will do.
  const { fitting, near } = find(words.join(" "));

  return [...fitting, ...near].slice(0, MOST_NAMED);
}
