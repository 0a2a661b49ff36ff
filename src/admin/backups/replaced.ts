import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { migrate } from "../../db/migrate.ts";
import { type Db, isStorageFault, openDatabase } from "../../db/open.ts";
import { formatOf } from "../archive/inspect.ts";
import { copyWithLog } from "./copy.ts";

/** Runs `read` on the database that a restore replaces. Undefined if that is lost, or damaged where it is read. */
export type ReadReplaced = <Result>(read: (replaced: Db) => Result) => Result | undefined;

/** Opens a copy in `folder`, since the file may need migrating and must be kept as it is. */
export async function withReplaced<Result>(
  path: string,
  folder: string,
  work: (read: ReadReplaced) => Result,
): Promise<Result> {
  const copy = join(folder, "replaced.db");
  if (existsSync(path)) await copyWithLog(path, copy);

  const db = unlessUnreadable(() => (formatOf(copy) > 0 ? openDatabase(copy) : undefined));

  try {
    const current = unlessUnreadable(() => {
      if (db) migrate(db);
      return db;
    });

    return work((read) => current && unlessUnreadable(() => read(current)));
  } finally {
    db?.$client.close();
    rmSync(copy, { force: true });
  }
}

/** A fresh database gives out the same ids again, so an id alone does not identify a row across two of them. */
export function isSameRow(one: { id: number; createdAt: number }, other: typeof one | undefined): boolean {
  return one.id === other?.id && one.createdAt === other.createdAt;
}

function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    // Damage can surface as any error, and must not stop the restore that mends it.
    if (isStorageFault(error)) throw error;
    return undefined;
  }
}
