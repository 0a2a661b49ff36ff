import Sqlite from "better-sqlite3";
import { and, eq } from "drizzle-orm";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { layoutOf, statement } from "../../../db/layout.ts";
import { NOT_ERASED } from "../../../db/schema/workspaces.ts";
import { type User, users, workspaces } from "../../../db/tables.ts";
import { CHAT_TABLES, type ExportedChat, type ExportedRow, type TableName } from "../format.ts";
import { PARKED } from "../import/hidden.ts";

/** The database as it stood at one moment, whoever is writing to it meanwhile. */
export interface Snapshot {
  /** None when the snapshot is of one chat. */
  people: User[];
  chats: StoredChat[];
}

/** `where` and `orderBy` are SQL. */
export interface StoredChat extends ExportedChat {
  rows<Name extends TableName>(name: Name, where?: string, orderBy?: string): Iterable<ExportedRow<Name>>;
  /** The value of an aggregate, such as `count(*)`. */
  total(name: TableName, aggregate: string, where: string): number;
}

export const LIVE = "deleted_at is null";

// Each row is read once or twice, so a larger cache would only take memory.
const CACHE_KB = 2000;

export async function withSnapshot<Result>(
  path: string,
  chatId: number | undefined,
  work: (snapshot: Snapshot) => Promise<Result>,
): Promise<Result> {
  const sqlite = new Sqlite(path, { readonly: true, fileMustExist: true });
  const db = drizzle(sqlite);
  const reading = new Set<IterableIterator<unknown>>();

  function* rows<Name extends TableName>(
    workspaceId: number,
    name: Name,
    where = "1",
    orderBy = "id",
  ): Generator<ExportedRow<Name>> {
    const { name: table, all, toRow } = layoutOf(CHAT_TABLES[name]);
    // Only the ids are sorted, since the rows may hold gigabytes.
    const ids = `select id from ${table} where workspace_id = ? and ${where}`;
    const text = `select ${all} from ${table} where id in (${ids}) order by ${orderBy}`;
    const found = statement(db, text).iterate(workspaceId);
    reading.add(found);

    for (const values of found) {
      const { workspaceId: _, ...row } = toRow(values as unknown[]);
      // An import that has just ended may still have some of its timers parked.
      if (name === "timers") row.dueAt = Number(row.dueAt) % PARKED;

      yield row as ExportedRow<Name>;
    }
    reading.delete(found);
  }

  function total(workspaceId: number, name: TableName, aggregate: string, where: string): number {
    const text = `select ${aggregate} from ${layoutOf(CHAT_TABLES[name]).name} where workspace_id = ? and ${where}`;

    return (statement(db, text).get(workspaceId) as [number | null])[0] ?? 0;
  }

  try {
    sqlite.pragma(`cache_size = -${CACHE_KB}`);
    sqlite.exec("begin");

    const chosen = chatId === undefined ? undefined : eq(workspaces.chatId, chatId);
    const chats = db.select().from(workspaces).where(and(NOT_ERASED, chosen)).orderBy(workspaces.id).all();

    return await work({
      people: chosen ? [] : db.select().from(users).orderBy(users.createdAt).all(),
      chats: chats.map((workspace) => ({
        workspace,
        rows: (name, where, orderBy) => rows(workspace.id, name, where, orderBy),
        total: (name, aggregate, where) => total(workspace.id, name, aggregate, where),
      })),
    });
  } finally {
    // A connection cannot be closed in the middle of a query.
    for (const found of reading) found.return?.();
    sqlite.close();
  }
}
