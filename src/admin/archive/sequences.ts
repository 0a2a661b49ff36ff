import type Sqlite from "better-sqlite3";

/** More ids than a table can have used in the life of a database that is no longer at hand. */
export const UNSEEN_IDS = 1_000_000;

/** The highest id that the table has ever given out. */
export function lastId(sqlite: Sqlite.Database, table: string): number {
  return Number(sqlite.prepare("select seq from sqlite_sequence where name = ?").pluck().get(table) ?? 0);
}

/** Keeps new rows off ids that buttons in a chat may still carry. */
export function reserveIds(sqlite: Sqlite.Database, table: string, through: number): void {
  if (through <= lastId(sqlite, table)) return;

  sqlite.prepare("delete from sqlite_sequence where name = ?").run(table);
  sqlite.prepare("insert into sqlite_sequence (name, seq) values (?, ?)").run(table, BigInt(through));
}
