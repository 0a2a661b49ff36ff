import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { and, eq, gte, inArray, lt } from "drizzle-orm";
import { LIMITS } from "../../base/limits.ts";
import { statement } from "../../db/layout.ts";
import { episodes, outbox } from "../../db/tables.ts";
import { episodeFolder } from "../../engine/audio-folders.ts";
import type { Core } from "../../engine/core.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import type { Steps } from "../../engine/slices.ts";
import { localDate } from "../../time/local.ts";
import { DAY } from "../../time/units.ts";
import { CHORES, type Chore, doing, EXPIRED, finding, MINE } from "./chores.ts";
import { deleteNotes } from "./notes.ts";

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
    twoYears: now - LIMITS.answerDays * DAY,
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

/** Gives up on episodes that have lain failed or cancelled since `cutoff`. */
export function* pruneEpisodes(scope: Scope, cutoff: number): Steps {
  const { core } = scope;
  const stopped = and(inArray(episodes.status, ["failed", "cancelled"]), lt(episodes.createdAt, cutoff));

  for (const { id } of scope.rows(episodes).all(stopped)) {
    yield;
    const episode = scope.rows(episodes).first(and(eq(episodes.id, id), stopped));
    if (!episode) continue;

    // Retry and Resume start a new progress message, which dates the last try.
    const triedSince = and(eq(outbox.id, episode.progressId ?? 0), gte(outbox.createdAt, cutoff));
    if (scope.rows(outbox).count(triedSince) > 0) continue;

    if (episode.readyAt === null) {
      scope.rows(episodes).delete(eq(episodes.id, episode.id));
    } else {
      // It was being spoken again, and keeps its script and Telegram's copy.
      scope
        .rows(episodes)
        .update(episode.id, { status: "ready", error: null, bytes: null, progressId: null });
      core.afterCommit(() => rmSync(episodeFolder(core, episode), { recursive: true, force: true }));
    }
  }
}
