import { existsSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../base/limits.ts";
import { statement } from "../../db/layout.ts";
import type { Core } from "../../engine/core.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { localDate } from "../../time/local.ts";
import { DAY } from "../../time/units.ts";
import { CHORES, type Chore, doing, EXPIRED, finding, MINE } from "./chores.ts";
import { pruneEpisodes } from "./episodes.ts";
import { deleteNotes } from "./notes.ts";
import type { Steps } from "./steps.ts";

const ROWS_PER_STEP = 50;

/** A chat's nightly upkeep. Returns how much it took out of the trash for good. */
export function* purge(scope: Scope): Steps<Record<string, number>> {
  const { core, workspace, now } = scope;
  const quarter = now - LIMITS.historyDays * DAY;
  const values = {
    workspace: workspace.id,
    now,
    yesterday: now - DAY,
    month: now - LIMITS.trashDays * DAY,
    quarter,
    quarterDay: localDate(quarter, zoneOf(scope)),
  };

  const counts: Record<string, number> = {
    notes: yield* deleteNotes(core, `${MINE} and ${EXPIRED}`, values),
  };
  yield* pruneEpisodes(scope, values.month);

  for (const chore of CHORES) {
    const count = yield* perform(core, chore, values);
    if (chore.countsAs) counts[chore.countsAs] = count;
  }

  // The signal starts a scan of all audio folders, so it is sent only for a chat that has one.
  if (existsSync(join(core.audio.folder, String(workspace.id))))
    core.afterCommit(() => core.signals.emit("audio"));

  return counts;
}

function* perform({ db }: Core, chore: Chore, values: object): Steps<number> {
  const found = statement(db, finding(chore)).all(values).flat();
  let count = 0;
  yield;

  for (let at = 0; at < found.length; at += ROWS_PER_STEP) {
    const ids = JSON.stringify(found.slice(at, at + ROWS_PER_STEP));

    count += statement(db, doing(chore)).run({ ...values, ids }).changes;
    yield;
  }

  return count;
}
