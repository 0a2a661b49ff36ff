// The reminders, tasks and schedules that some typed words name.

import { and, isNull, ne } from "drizzle-orm";
import { type Schedule, schedules, type Task, tasks } from "../db/tables.ts";
import { siteOf } from "../io/net/links.ts";
import { KIND_NAMES } from "../language/index.ts";
import { type Finder, type Names, nameFinder } from "../language/names.ts";
import { longRead, longRows } from "./patience.ts";
import type { Scope } from "./scope.ts";

export type Named = Task | Schedule;

/** Searches `among`, or else all that is neither done nor deleted. Keep it for several searches. */
export function itemFinder<Item extends Named = Named>(
  scope: Scope,
  among = openItems(scope) as Item[],
): Finder<Item> {
  return nameFinder(
    among,
    (item) => namesOf(scope, item),
    (name, steps) => longRead(scope, name, steps),
  );
}

/** Soonest first, and then the schedules. */
export function openItems(scope: Scope): Named[] {
  return [
    ...longRows(scope, tasks, and(ne(tasks.status, "done"), isNull(tasks.deletedAt))).sort(
      (one, other) => (one.dueAt ?? 0) - (other.dueAt ?? 0),
    ),
    ...scope.rows(schedules).all(isNull(schedules.deletedAt)),
  ];
}

export function namesOf({ core }: Scope, item: Named): Names {
  if ("title" in item)
    return {
      title: item.title,
      also: `${item.client ?? (item.sentTo ?? item.sentBy)?.name ?? ""} ${KIND_NAMES[item.kind]}`,
    };

  const words = core.jobTypes.find(({ type }) => type === item.jobType)?.words ?? [];
  const site = typeof item.config.url === "string" ? siteOf(item.config.url) : "";

  return { title: item.name, also: [...words, site, KIND_NAMES.schedule].join(" ") };
}
