import { notes } from "../../db/tables.ts";
import type { Core } from "../../engine/core.ts";
import type { Scope } from "../../engine/scope.ts";
import type { NotePage } from "./operations.ts";
import { searchOffThread } from "./search-thread.ts";
import type { Hits } from "./search-worker.ts";

export type { Hits };

export const NO_HITS: Hits = { ids: [], total: 0 };

/** With its `vector`, meaning counts too. */
export interface Search {
  query: string;
  vector?: number[] | undefined;
}

/** It may read every note of the chat, so it is awaited before the transaction that shows its result. */
export async function searchNotes(
  { db, embeddingModel: model }: Core,
  workspaceId: number,
  { query, vector }: Search,
  { limit, offset }: { limit: number; offset: number },
): Promise<Hits> {
  if (!query) return NO_HITS;

  const meaning = model && vector ? { model, vector } : undefined;
  return searchOffThread({ path: db.$client.name, workspaceId, query: query.trim(), meaning, limit, offset });
}

/** Without any that was deleted since the search. */
export function notesFound(scope: Scope, { ids, total }: Hits): NotePage {
  const found = ids.flatMap((id) => scope.rows(notes).get(id) ?? []);

  return { notes: found.filter(({ deletedAt }) => deletedAt === null), total };
}
