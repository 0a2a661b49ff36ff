import { and, eq, inArray } from "drizzle-orm";
import { chapters, episodes } from "../../db/tables.ts";
import type { Scope } from "../../engine/scope.ts";
import { requestWork } from "./jobs.ts";

/** Wakes the episodes that wait for this note. If it turned out to be another note's twin, they follow. */
export function noteWasRead(scope: Scope, noteId: number, twinId: number | null): void {
  const ids = scope
    .rows(chapters)
    .all(eq(chapters.noteId, noteId))
    .map(({ episodeId }) => episodeId);
  if (ids.length === 0) return;

  if (twinId !== null) scope.rows(chapters).updateAll(eq(chapters.noteId, noteId), { noteId: twinId });
  for (const episode of scope
    .rows(episodes)
    .all(and(inArray(episodes.id, ids), eq(episodes.status, "working"))))
    requestWork(scope, episode);
}
