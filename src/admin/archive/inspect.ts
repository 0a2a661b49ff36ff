import { existsSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { messageOf, UserError } from "../../base/errors.ts";
import { schemaVersion } from "../../db/migrate.ts";

/** Only reads, since closing a connection that can write folds the log into the file. */
export function readDatabase<Result>(path: string, read: (sqlite: Sqlite.Database) => Result): Result {
  const sqlite = new Sqlite(path, { readonly: true, fileMustExist: true });

  try {
    return read(sqlite);
  } finally {
    sqlite.close();
  }
}

/** The file's format, which is 0 for an empty or a missing one. A newer or foreign one is refused. */
export function formatOf(path: string): number {
  if (!existsSync(path)) return 0;

  return readDatabase(path, (sqlite) => {
    const version = schemaVersion(drizzle(sqlite));
    const isEmpty = version === 0 && tablesOf(sqlite).length === 0;
    if (!isEmpty && !isTickler(sqlite)) {
      throw new UserError(`${path} is not a Tickler database. Move it away, or set another DATA_DIR.`);
    }

    return version;
  });
}

export function isTickler(sqlite: Sqlite.Database): boolean {
  const tables = tablesOf(sqlite);

  return (
    Number(sqlite.pragma("user_version", { simple: true })) > 0 &&
    ["workspaces", "tasks", "outbox"].every((name) => tables.includes(name))
  );
}

function tablesOf(sqlite: Sqlite.Database): unknown[] {
  return sqlite.prepare("select name from sqlite_schema where type = 'table'").pluck().all();
}

/** The first fault that a reading of every page finds, or null. */
export function firstFault(sqlite: Sqlite.Database): string | null {
  try {
    const verdict = String(sqlite.pragma("integrity_check(1)", { simple: true }));

    return verdict === "ok" ? null : (verdict.split("\n").at(-1) ?? verdict);
  } catch (error) {
    if (isDamage(error)) return messageOf(error);
    throw error;
  }
}

export function isDamage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;

  return ("code" in error && /^SQLITE_(CORRUPT|NOTADB)/.test(String(error.code))) || isDamage(error.cause);
}
