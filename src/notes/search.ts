import { and, eq, isNull, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { notes } from "../db/tables.ts";
import { LIMITS } from "../limits.ts";
import { defineOperation } from "../operation.ts";
import { nearestNotes } from "../reading/embeddings.ts";
import { wordsIn } from "../text/words.ts";
import type { Scope } from "../workspaces/scope.ts";
import { NEWEST_FIRST, type NotePage, pageInput } from "./operations.ts";

// The usual constant of reciprocal rank fusion, which needs no common scale for the two lists.
const FUSION = 60;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** Any text is a valid query: its words are quoted, so none is FTS5 syntax. With its `vector`, meaning counts too. */
export const searchNotes = defineOperation(
  "note.search",
  pageInput.extend({ query: z.string().trim(), vector: z.array(z.number()).optional() }),
  (scope, { query, vector, limit, offset }): NotePage => {
    // Half-width and full-width forms are the same letters.
    const spellings = [...new Set([query, query.normalize("NFKC")])];
    const hits = spellings.flatMap((spelling) =>
      UNSPACED.test(spelling) ? byCharacters(scope, spelling) : byWords(scope, spelling),
    );
    const ids = fused([...new Set(hits)], vector ? nearestNotes(scope, vector) : []);

    return {
      notes: ids.slice(offset, offset + limit).flatMap((id) => scope.rows(notes).get(id) ?? []),
      total: ids.length,
    };
  },
);

function fused(...rankings: number[][]): number[] {
  const scores = new Map<number, number>();

  for (const ranking of rankings) {
    for (const [place, id] of ranking.entries()) scores.set(id, (scores.get(id) ?? 0) + 1 / (FUSION + place));
  }

  return [...scores].sort(([, one], [, other]) => other - one).map(([id]) => id);
}

function firstWithHits(...attempts: (() => number[])[]): number[] {
  return attempts.reduce<number[]>((hits, attempt) => (hits.length > 0 ? hits : attempt()), []);
}

function byWords(scope: Scope, query: string): number[] {
  const words = query.match(/[\p{L}\p{M}\p{N}]+/gu)?.slice(0, LIMITS.searchWords) ?? [];
  const term = (word: string): string => (word.length > 1 ? `("${word}" OR "${word}"*)` : `"${word}"`);

  return firstWithHits(
    () => [...matching(scope, words.map(term).join(" AND ")), ...insideUnspaced(scope, words)],
    // An emoji is no word.
    () => containing(scope, [query], and),
    () =>
      matching(
        scope,
        words
          .filter((word) => word.length > 3)
          .map(term)
          .join(" OR "),
      ),
  );
}

/** The index splits at spaces, which these scripts do not use, so their words are looked for in the text itself. */
function byCharacters(scope: Scope, query: string): number[] {
  const words = wordsIn(query).slice(0, LIMITS.searchWords);

  return firstWithHits(
    () => containing(scope, query.split(/\s+/).slice(0, LIMITS.searchWords), and),
    () => containing(scope, words, and),
    () =>
      containing(
        scope,
        words.filter((word) => word.length > 1),
        or,
      ),
  );
}

/** To the index, a Latin name inside Japanese text is the middle of one long word. */
function insideUnspaced(scope: Scope, words: string[]): number[] {
  // The range runs from the kana through the common Han characters.
  const hasUnspaced = sql`${notes.text} || coalesce(${notes.title}, '') glob '*[぀-鿿]*'`;

  return containing(scope, words, (...conditions) => and(hasUnspaced, ...conditions));
}

function matching(scope: Scope, match: string): number[] {
  if (!match) return [];

  // The weights are of text, tags, title, summary and content.
  return scope.core.db
    .all<{ id: number }>(sql`
      select notes.id from notes_search cross join notes on notes.id = notes_search.rowid
      where notes_search match ${match} and workspace_id = ${scope.workspace.id} and deleted_at is null
      order by bm25(notes_search, 4, 4, 6, 2, 1), notes.id desc`)
    .map(({ id }) => id);
}

function containing(scope: Scope, parts: string[], combine: typeof and): number[] {
  if (parts.length === 0) return [];

  const anywhere = (part: string): SQL | undefined =>
    or(
      ...[notes.text, notes.tags, notes.title, notes.summary, notes.content].map(
        (column) => sql`instr(lower(${column}), lower(${part}))`,
      ),
    );

  return scope.core.db
    .select({ id: notes.id })
    .from(notes)
    .where(
      and(
        eq(notes.workspaceId, scope.workspace.id),
        isNull(notes.deletedAt),
        combine(...parts.map(anywhere)),
      ),
    )
    .orderBy(...NEWEST_FIRST)
    .all()
    .map(({ id }) => id);
}
