// In a large group Telegram sends no notice of a leaver, who would otherwise keep their turns for ever.
import { and, isNull, ne, sql } from "drizzle-orm";
import { tasks } from "../../db/tables.ts";
import { isMember } from "../../engine/access/members.ts";
import { askAbout } from "../../engine/access/membership.ts";
import { readRows } from "../../engine/patience.ts";
import type { Scope } from "../../engine/scope.ts";
import { readInSlices } from "../../engine/slices.ts";
import { turnsOf } from "./turns.ts";

export const IN_TURNS = and(
  sql`${tasks.assignment} ->> 'kind' = 'turns'`,
  ne(tasks.status, "done"),
  isNull(tasks.deletedAt),
);

/** Part of the nightly upkeep, so that no ring waits for Telegram's answer. */
export async function dropSilentLeavers(scope: Scope, stopping: AbortSignal): Promise<void> {
  if (!scope.workspace.isGroup) return;

  const items = await readInSlices(scope, readRows(scope, tasks, IN_TURNS));

  for (const userId of new Set(items.flatMap((task) => turnsOf(task)?.userIds ?? []))) {
    if (stopping.aborted) return;
    if (isMember(scope, userId) && (await askAbout(scope, userId)) === "unreachable") return;
  }
}
