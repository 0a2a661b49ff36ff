import { and, desc, eq, isNull, sql } from "drizzle-orm";
import { requestJob } from "../core.ts";
import { type Note, notes, noteVectors } from "../db/tables.ts";
import { clipBytes } from "../text/words.ts";
import type { Scope } from "../workspaces/scope.ts";

// Unrelated texts lie further apart than this with the common models.
const FURTHEST = 0.65;
const MOST_NEAR = 10;

export function noteChanged(scope: Scope): void {
  if (scope.core.embeddingModel) requestJob(scope.core, { kind: "embed", workspaceId: scope.workspace.id });
}

export function embeddedText({ title, text, summary, content, tags }: Note): string {
  return clipBytes([title, text, tags.join(" "), summary, content].filter(Boolean).join("\n"), 2000);
}

/** A trigger drops a note's vector when its words change. */
export function notesWithoutVector(scope: Scope, limit: number): Note[] {
  const embedded = sql`(select note_id from ${noteVectors} where workspace_id = ${scope.workspace.id} and model = ${scope.core.embeddingModel})`;

  return scope.rows(notes).all(and(isNull(notes.deletedAt), sql`${notes.id} not in ${embedded}`), {
    orderBy: [desc(notes.id)],
    limit,
  });
}

export function storeVector(scope: Scope, embedded: Note, vector: number[]): void {
  // The note may have changed, or gone, while the model worked.
  const note = scope.rows(notes).get(embedded.id);
  if (!note || embeddedText(note) !== embeddedText(embedded)) return;

  scope.rows(noteVectors).delete(eq(noteVectors.id, note.id));
  scope
    .rows(noteVectors)
    .insert({ id: note.id, model: scope.core.embeddingModel ?? "", vector: packed(vector) });
}

const packed = (vector: number[]): Buffer => Buffer.from(new Float32Array(vector).buffer);

/** The ids of the notes closest in meaning, nearest first. */
export function nearestNotes(scope: Scope, vector: number[]): number[] {
  const query = packed(vector);

  return scope.core.db
    .all<{ id: number }>(sql`
      select id from (
        select notes.id, vec_distance_cosine(vector, ${query}) as distance
        from note_vectors join notes on notes.id = note_id
        where note_vectors.workspace_id = ${scope.workspace.id} and model = ${scope.core.embeddingModel}
          and length(vector) = ${query.length} and deleted_at is null
        order by distance limit ${MOST_NEAR}
      ) where distance < ${FURTHEST}`)
    .map(({ id }) => id);
}

/** How near each candidate is to the closest of `reads`. Null while there are no vectors to tell. */
export function likenessByVector(
  scope: Scope,
  candidates: number[],
  reads: number[],
): Map<number, number> | null {
  const model = scope.core.embeddingModel;
  if (!model || candidates.length === 0 || reads.length === 0) return null;

  const rows = scope.core.db.all<{ id: number; distance: number }>(sql`
    select unread.note_id as id, min(vec_distance_cosine(unread.vector, seen.vector)) as distance
    from note_vectors unread join note_vectors seen on seen.model = unread.model and length(seen.vector) = length(unread.vector)
    where unread.model = ${model} and length(unread.vector) > 0 and unread.note_id in ${candidates} and seen.note_id in ${reads}
    group by unread.note_id`);

  return rows.length === 0 ? null : new Map(rows.map(({ id, distance }) => [id, 1 - distance]));
}
