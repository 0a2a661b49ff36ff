import { and, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { notes } from "../db/tables.ts";
import { LIMITS } from "../limits.ts";
import { defineOperation } from "../operation.ts";
import type { Scope } from "../workspaces/scope.ts";
import { NEWEST_FIRST, type NotePage, pageInput } from "./operations.ts";

type Page = z.infer<typeof pageInput>;

/** Any text is a valid query: its words are quoted, so none is FTS5 syntax. */
export const searchNotes = defineOperation(
  "note.search",
  pageInput.extend({ query: z.string().trim() }),
  (scope, { query, ...page }): NotePage => {
    const words = query.match(/[\p{L}\p{M}\p{N}]+/gu)?.slice(0, LIMITS.searchWords) ?? [];
    const terms = words.map((word) => (word.length > 1 ? `("${word}" OR "${word}"*)` : `"${word}"`));

    // Emoji and scripts without spaces form no words of their own, so they are looked for as typed.
    for (const attempt of [
      () => byWords(scope, terms.join(" AND "), page),
      () => asTyped(scope, query, page),
      () => byWords(scope, terms.filter((_, index) => (words[index]?.length ?? 0) > 3).join(" OR "), page),
    ]) {
      const found = attempt();
      if (found.total > 0) return found;
    }

    return { notes: [], total: 0 };
  },
);

function byWords(scope: Scope, match: string, { limit, offset }: Page): NotePage {
  if (!match) return { notes: [], total: 0 };

  const hits = scope.core.db.all<{ id: number; total: number }>(sql`
    select notes.id, count(*) over () as total
    from notes_search cross join notes on notes.id = notes_search.rowid
    where notes_search match ${match} and workspace_id = ${scope.workspace.id} and deleted_at is null
    order by notes_search.rank, notes.id desc
    limit ${limit} offset ${offset}
  `);

  return { notes: hits.flatMap(({ id }) => scope.rows(notes).get(id) ?? []), total: hits[0]?.total ?? 0 };
}

function asTyped(scope: Scope, query: string, page: Page): NotePage {
  const where = and(isNull(notes.deletedAt), sql`instr(${notes.text}, ${query})`);

  return {
    notes: scope.rows(notes).all(where, { ...page, orderBy: NEWEST_FIRST }),
    total: scope.rows(notes).count(where),
  };
}
