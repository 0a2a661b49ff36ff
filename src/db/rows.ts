import { and, count, eq, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Db } from "./open.ts";

export type OwnedTable = SQLiteTable & { id: SQLiteColumn; workspaceId: SQLiteColumn };

type Row<Table extends OwnedTable> = Table["$inferSelect"];
type Condition = SQL | undefined;

export type NewRow<Table extends OwnedTable> = Omit<Table["$inferInsert"], "workspaceId">;
export type Patch<Table extends OwnedTable> = Partial<Omit<Row<Table>, "id" | "workspaceId">>;

export interface Page {
  orderBy?: (SQL | SQLiteColumn)[];
  limit?: number;
  offset?: number;
}

/** One workspace's part of a table. No condition passed in can widen it. */
export interface Rows<Table extends OwnedTable> {
  get(id: number): Row<Table> | undefined;
  first(where: Condition, ...orderBy: (SQL | SQLiteColumn)[]): Row<Table> | undefined;
  all(where?: Condition, page?: Page): Row<Table>[];
  count(where?: Condition): number;
  insert(values: NewRow<Table>): Row<Table>;
  update(id: number, patch: Patch<Table>): Row<Table>;
  updateAll(where: Condition, patch: Patch<Table>): number;
  delete(where: Condition): number;
}

export function rowsOf<Table extends OwnedTable>(db: Db, owned: Table, workspaceId: number): Rows<Table> {
  // Drizzle cannot infer rows for a table that is a type parameter; `Rows` restores the types.
  const table: OwnedTable = owned;
  const mine = (where: Condition): Condition =>
    and(eq(table.workspaceId, workspaceId), where && sql`(${where})`);

  const all = (where?: Condition, page: Page = {}): Row<Table>[] =>
    db
      .select()
      .from(table)
      .where(mine(where))
      .orderBy(...(page.orderBy ?? [table.id]))
      .limit(page.limit ?? Number.MAX_SAFE_INTEGER)
      .offset(page.offset ?? 0)
      .all();

  return {
    all,
    get: (id) => all(eq(table.id, id))[0],
    first: (where, ...orderBy) => all(where, { orderBy, limit: 1 })[0],
    count: (where) => db.select({ total: count() }).from(table).where(mine(where)).get()?.total ?? 0,
    insert: (values) =>
      only(
        db
          .insert(table)
          .values({ ...values, workspaceId })
          .returning()
          .all(),
      ),
    update: (id, patch) =>
      only(
        db
          .update(table)
          .set(patch)
          .where(mine(eq(table.id, id)))
          .returning()
          .all(),
      ),
    updateAll: (where, patch) => db.update(table).set(patch).where(mine(where)).run().changes,
    delete: (where) => db.delete(table).where(mine(where)).run().changes,
  };
}

function only<Found>([row]: Found[]): Found {
  if (!row) throw new Error("The row is gone.");

  return row;
}
