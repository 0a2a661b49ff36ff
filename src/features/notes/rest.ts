import { z } from "zod";
import { type Note, notes } from "../../db/tables.ts";
import { findItem } from "../../engine/changes/items.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import { type Scope, zoneOf } from "../../engine/scope.ts";
import { startOfDay } from "../../time/local.ts";

// After a note is resurfaced it rests: it is not picked again for some days.
// They are whole local days, so that a weekly run finds last week's notes rested.
const SHORTEST_REST_DAYS = 7;
const LONGEST_REST_DAYS = 730;

/** The verdict scales the rest but is stored apart from it, so pressing twice scales it once. */
function restAfter({ restDays, verdict }: Pick<Note, "restDays" | "verdict">): number {
  const factor = verdict === "sooner" ? 0.5 : verdict === "later" ? 3 : 1;
  const days = Math.round((restDays ?? SHORTEST_REST_DAYS) * factor);

  return Math.min(Math.max(days, SHORTEST_REST_DAYS), LONGEST_REST_DAYS);
}

export function beginRest(scope: Scope, noteId: number): void {
  const note = scope.rows(notes).get(noteId);
  if (!note || note.verdict === "never") return;

  const restDays = restAfter(note);
  scope.rows(notes).update(noteId, {
    surfacedAt: scope.now,
    restDays,
    verdict: null,
    restsUntil: startOfDay(scope.now, zoneOf(scope), restDays),
  });
}

/** Returns when the note can come back, or null for never. */
export const reviewNote = defineOperation(
  "note.review",
  byId.extend({ verdict: z.enum(["sooner", "later", "never"]) }),
  (scope, { id, verdict }): number | null => {
    const note = findItem(scope, "note", id);
    const restsUntil = startOfDay(
      note.surfacedAt ?? scope.now,
      zoneOf(scope),
      restAfter({ ...note, verdict }),
    );

    scope.rows(notes).update(id, { verdict, restsUntil });
    return verdict === "never" ? null : restsUntil;
  },
);
