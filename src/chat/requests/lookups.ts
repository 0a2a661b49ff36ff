// What the readers of changes ask about a chat's items.

import { and, desc, isNotNull, isNull, ne, sql } from "drizzle-orm";
import { orRefusal, UserError } from "../../base/errors.ts";
import type { Message } from "../../base/text/message.ts";
import { changes, runs, schedules, tasks } from "../../db/tables.ts";
import { lastAct } from "../../engine/changes/last.ts";
import { itemFinder, type Named } from "../../engine/named.ts";
import { longRows } from "../../engine/patience.ts";
import { readingContext, type Scope } from "../../engine/scope.ts";
import { nameOf } from "../../engine/timers/timed.ts";
import { finishedAs } from "../../features/log/twice.ts";
import type { Days } from "../../language/edit.ts";
import { mayBeSameUnit } from "../../language/index.ts";
import type { InView, Situation } from "../../language/intent/situation.ts";
import type { NamedItem } from "../../language/intent.ts";
import type { Finder } from "../../language/names.ts";
import type { AskedDays } from "../../language/query.ts";
import { spansOf } from "../../language/spans.ts";
import { repeats } from "../../time/occurrences.ts";
import { numberedList } from "../bulk/numbered.ts";
import { isAsListed, selectionOf } from "../bulk/rest.ts";
import { keyOf, select } from "../bulk/select.ts";
import { refOf } from "../edits/item.ts";
import { isJustConfirmed, itemsInMind } from "./in-mind.ts";
import { inView } from "./in-view.ts";

const MOST_DELETED = 200;
const WITH_STOCK = and(isNotNull(tasks.stock), isNull(tasks.deletedAt), ne(tasks.status, "done"));

type Lookups = Pick<
  Situation,
  | "itemsNamed"
  | "inMind"
  | "withStock"
  | "inView"
  | "dueDuring"
  | "spanOf"
  | "justChanged"
  | "listed"
  | "whyUnlisted"
  | "isAsListed"
  | "wholeList"
  | "deletionOf"
  | "finishedAs"
>;

/** For one message. The chat's titles are read at most once, however many ways there are to read the message. */
export function itemLookups(scope: Scope, repliedTo: number | undefined): Lookups {
  const described = new Map<Named, NamedItem>();
  let find: Finder<Named> | undefined;
  let listed: Message["numbered"] | UserError;
  let inMind: ReturnType<typeof itemsInMind> | undefined;
  let viewed: InView | undefined;

  function describe(row: Named): NamedItem {
    const item = described.get(row) ?? namedItem(scope, row);
    described.set(row, item);

    return item;
  }

  function list(): Message["numbered"] {
    listed ??= orRefusal(() => numberedList(scope, repliedTo));

    return listed instanceof UserError ? undefined : listed;
  }

  return {
    itemsNamed(words, suits) {
      find ??= itemFinder(scope);
      const { fitting, near, isWhole } = find(words, suits);

      return { fitting: fitting.map(describe), near: near.map(describe), isWhole };
    },
    inMind() {
      inMind ??= itemsInMind(scope, repliedTo);

      return { ...inMind, items: inMind.items.map(describe) };
    },
    inView: () => (viewed ??= inView(scope, repliedTo)),
    withStock: (unit) =>
      longRows(scope, tasks, WITH_STOCK)
        .filter(({ stock }) => mayBeSameUnit(unit, stock?.unit))
        .map(describe),
    dueDuring(items, days) {
      const due = spanOf(scope, days);
      const picked = new Set(due ? select(scope, { due, items }).map(({ item }) => keyOf(refOf(item))) : []);

      return items.filter((item) => picked.has(keyOf(item)));
    },
    listed: () => list()?.rows ?? [],
    whyUnlisted: () => (!list() && listed instanceof UserError ? listed.wording : null),
    isAsListed: (row) => isAsListed(scope, row),
    wholeList() {
      const more = list()?.more;

      return more && selectionOf(scope, more);
    },
    finishedAs: (words, suits) => finishedAs(scope, words, suits)?.id,
    deletionOf: (words) => deletionOf(scope, words),
    spanOf: (days) => spanOf(scope, days),
    justChanged: () => isJustConfirmed(scope, lastAct(scope)),
  };
}

function deletionOf(scope: Scope, words: string): number | undefined {
  const deletions = and(isNull(changes.undoneAt), sql`${changes.after} ->> 'deletedAt' is not null`);
  const byItem = new Map<Named, number>();

  for (const { id, kind, itemId } of scope
    .rows(changes)
    .all(deletions, { orderBy: [desc(changes.id)], limit: MOST_DELETED })) {
    const item =
      kind === "task"
        ? scope.rows(tasks).get(itemId)
        : kind === "schedule" && scope.rows(schedules).get(itemId);
    if (item && item.deletedAt !== null) byItem.set(item, id);
  }

  // Of several with the same title, the last to go is meant.
  const { fitting } = itemFinder(scope, [...byItem.keys()])(words);

  return fitting[0] && new Set(fitting.map(nameOf)).size === 1 ? byItem.get(fitting[0]) : undefined;
}

function namedItem(scope: Scope, row: Named): NamedItem {
  return {
    ...refOf(row),
    name: nameOf(row),
    timing: row.timing,
    jobType: "jobType" in row ? row.jobType : undefined,
    // A word may fit thousands, and this is seldom asked.
    get awaitsDone() {
      if (!("title" in row)) return false;
      if (!repeats(row.timing)) return true;

      const lastRun = scope.rows(runs).get(row.lastRunId ?? 0);
      return lastRun !== undefined && lastRun.answer !== "done";
    },
  };
}

function spanOf(scope: Scope, days: Days): ReturnType<Situation["spanOf"]> {
  const asked = askedDays(days);
  const found = asked && orRefusal(() => spansOf(asked, readingContext(scope), false).spans);
  const [span, other] = !found || found instanceof UserError ? [] : found;

  return span && !other ? { from: span.from, until: span.to } : null;
}

function askedDays(days: Days): AskedDays | undefined {
  if (!("on" in days)) return days.until && { from: days.from, until: days.until };

  // A question about an hour is answered with what is around it too, which is too much for a change.
  const [day, other] = days.on;

  return day && !other && !day.clocks && !day.recurs && !day.daysOff ? { from: day, until: day } : undefined;
}
