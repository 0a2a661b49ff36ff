import type { Clock } from "../src/clock/clock.ts";
import { migrate } from "../src/db/migrate.ts";
import { type Db, databasePath, openDatabase } from "../src/db/open.ts";

/** For the process that holds the folder's lock. */
export async function openUpToDate(dataDir: string, _clock: Clock): Promise<Db> {
  const db = openDatabase(databasePath(dataDir));

  try {
    migrate(db);
  } catch (error) {
    db.$client.close();
    throw error;
  }

  return db;
}
