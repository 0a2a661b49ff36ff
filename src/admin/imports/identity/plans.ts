import { isNotNull } from "drizzle-orm";
import { groupBy } from "../../../base/group-by.ts";
import { folded } from "../../../base/text/words.ts";
import { tasks } from "../../../db/tables.ts";
import type { Scope } from "../../../engine/scope.ts";
import { type Plan, withSteps } from "../../../io/parsing/imports/plan.ts";
import { digest, type ImportKey, keyOf, ownerId, parseKey } from "./keys.ts";
import {
  hasSameTitle,
  type Imported,
  isRenamedProject,
  isSameCalendar,
  isUnchanged,
  type Pair,
  signsOf,
} from "./likeness.ts";

/** A task or an event of the file, and what it is in this chat. */
export interface Match {
  plan: Plan;
  /** What to store with it. */
  key: ImportKey;
  /** The row that it is, and that the file may change. */
  before?: Imported;
  /** Another calendar has the very same entry, so it is neither added nor changed. */
  isCopy?: boolean;
  /** An open row has its UID and title, but could not be told to be it. */
  hasLookalike?: boolean;
  /** The rows of its moved times and further reminders that the file no longer has. */
  strays: Imported[];
}

interface Here {
  byId: Map<string, Imported[]>;
  byList: Map<string, Imported[]>;
}

/** Also finds what is done or in the trash, so that an import does not bring it back. */
export function matchPlans(scope: Scope, plans: Plan[]): Match[] {
  const rows = scope
    .rows(tasks)
    .all(isNotNull(tasks.importKey))
    .map((task) => ({ task, key: parseKey(task.importKey ?? "") }));
  const here = { byId: groupBy(rows, ({ key }) => key.id), byList: groupBy(rows, ({ key }) => key.list) };

  const matches = plans
    .flatMap((plan) => withTasksKept(plan, here))
    .map((plan): Match => ({ plan, key: keyOf(plan), strays: [] }));
  const projects = new Set(matches.flatMap(({ plan, key }) => (plan.calendar ? [] : key.list)));

  const claims = [...groupBy(matches, ({ plan }) => plan.file ?? "").values()].flatMap((file) =>
    claimsOf(file, here, projects),
  );

  // Each row matches at most one item of the file, and the likeliest match wins.
  const free = new Set(rows);
  for (const { match, before } of claims.sort((one, other) => other.weight - one.weight)) {
    if (match.before || !free.delete(before)) continue;

    match.before = before;
    match.key.list = before.key.list;
  }

  findStrays(matches, [...free]);
  return matches;
}

/** The rows that each item of one file could be, which are only those of its own project or calendar. */
function claimsOf(
  file: Match[],
  here: Here,
  projects: Set<string>,
): { match: Match; before: Imported; weight: number }[] {
  const pairs = file.flatMap((match) =>
    (here.byId.get(match.key.id) ?? []).map((before) => ({
      plan: match.plan,
      key: match.key,
      before,
      match,
    })),
  );
  const lists = listsOf(file, pairs, here, projects);

  for (const { key } of file) key.list = lists[0] ?? key.list;

  return pairs.flatMap((pair) => {
    const { plan, match, before } = pair;
    const isOwn = lists.includes(before.key.list) && (!plan.calendar || signsOf(pair) > 0);
    if (isOwn) return { match, before, weight: isUnchanged(pair) ? Number.MAX_SAFE_INTEGER : signsOf(pair) };

    if (plan.calendar) {
      match.isCopy ||= isUnchanged(pair);
      match.hasLookalike ||=
        hasSameTitle(pair) && before.task.deletedAt === null && before.task.status !== "done";
    }
    return [];
  });
}

/** The lists here that a file is an export of or, if there is none, a new one. */
function listsOf(file: Match[], pairs: Pair[], here: Here, projects: Set<string>): string[] {
  const plans = file.map(({ plan }) => plan).filter(({ belongsTo }) => belongsTo === undefined);
  const project = file[0]?.key.list;
  if (project && here.byList.has(project)) return [project];

  const shared = groupBy(
    pairs.filter(({ plan }) => plan.belongsTo === undefined),
    ({ before }) => before.key.list,
  );
  const same = [...shared]
    .filter(([list, ofList]) =>
      project
        ? !projects.has(list) && isRenamedProject(ofList, [plans.length, here.byList.get(list)?.length ?? 0])
        : isSameCalendar(ofList, plans),
    )
    .map(([list]) => list);

  return same.length > 0 ? same : [project || digest(file.map(({ key }) => key))];
}

/** A subtask that is here as a task stays one, and does not become a step as well. */
function withTasksKept(plan: Plan, { byId }: Here): Plan[] {
  const { steps = [] } = plan;
  const kept = steps.filter((step) =>
    byId.get(keyOf(step).id)?.some(({ task }) => folded(task.title) === folded(step.title)),
  );
  if (kept.length === 0) return [plan];

  const rest = steps.filter((step) => !kept.includes(step));
  return [withSteps(plan, rest), ...kept];
}

function findStrays(matches: Match[], free: Imported[]): void {
  const parts = free.filter(({ key }) => key.id !== key.family);
  const byFamily = groupBy(parts, ({ key }) => `${key.list} ${key.family}`);
  const byOwner = groupBy(parts, ({ key }) => `${key.list} ${ownerId(key)}`);

  for (const match of matches) {
    const { list, family, id } = match.key;

    match.strays = (id === family ? byFamily : byOwner).get(`${list} ${id}`) ?? [];
  }
}
