import { groupBy } from "../../../base/group-by.ts";
import { folded } from "../../../base/text/words.ts";
import { tasks } from "../../../db/tables.ts";
import { sameTimes } from "../../../engine/identity.ts";
import type { Scope } from "../../../engine/scope.ts";
import type { Plan } from "../../../io/parsing/imports/plan.ts";
import { fieldsOf } from "./keys.ts";
import type { Match } from "./plans.ts";

/** As src/admin/archive/export/calendar.ts writes it: the chat, the time of creation, the row and the rule. */
const OWN_UID = /^(-?\d+)\.(\d+)\.(\d+)\.\d+@tickler$/;

/** Finds what is here under no key of this file: Tickler's own export, or the same thing from elsewhere. */
export function twinFinder(scope: Scope, matches: Match[]): (plan: Plan) => boolean {
  const inFile = new Set(matches.map(({ before }) => before?.task.id));
  const all = scope.rows(tasks).all();
  const own = new Set(
    all.flatMap(({ createdAt, id, title }) => [`${createdAt} ${id}`, `${createdAt} ${folded(title)}`]),
  );
  const open = all.filter(
    ({ id, deletedAt, status }) => !inFile.has(id) && deletedAt === null && status !== "done",
  );
  const byTitle = groupBy(open, ({ title }) => folded(title));

  return (plan) => {
    const [, chatId, createdAt, id] = OWN_UID.exec(plan.family ?? "") ?? [];

    // A move to another data folder may renumber the rows.
    const isOwn = own.has(`${createdAt} ${id}`) || own.has(`${createdAt} ${folded(plan.title)}`);
    if (isOwn && Number(chatId) === scope.workspace.chatId) return true;

    return (byTitle.get(folded(fieldsOf(plan).title)) ?? []).some(
      (task) =>
        (task.kind === "reminder") === (plan.kind === "event") &&
        // Two projects may each have a "Review".
        (plan.list === null || task.importKey === null) &&
        task.client === (plan.client ?? null) &&
        sameTimes(scope, task, plan) &&
        // This very import may have moved it to the trash since.
        scope.rows(tasks).get(task.id)?.deletedAt === null,
    );
  };
}
