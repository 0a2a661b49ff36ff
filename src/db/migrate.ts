import { eq } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { UserError } from "../base/errors.ts";
import { packagePath } from "../base/package-root.ts";
import { keptAsWholeDay } from "./older-deadlines.ts";
import type { Db } from "./open.ts";
import { tasks, workspaces } from "./tables.ts";

export const MIGRATIONS = readMigrationFiles({ migrationsFolder: packagePath("drizzle") });

/** How many migrations the database has had. One from a newer release is refused. */
export function schemaVersion(db: Db): number {
  const version = Number(db.$client.pragma("user_version", { simple: true }));

  if (version > MIGRATIONS.length) {
    throw new UserError(
      `${db.$client.name} was written by a newer Tickler (format ${version}; this one reads up to ` +
        `${MIGRATIONS.length}) and is untouched. Upgrade Tickler, or restore an older backup.`,
    );
  }

  return version;
}

/** Applies the missing migrations, all or none. */
export function migrate(db: Db, target: number = MIGRATIONS.length): void {
  const sqlite = db.$client;
  const version = schemaVersion(db);

  sqlite.pragma("journal_mode = WAL");
  if (version >= target) return;

  // A migration that rebuilds a table must not cascade into the tables that refer to it.
  sqlite.pragma("foreign_keys = OFF");
  sqlite
    .transaction(() => {
      for (const migration of MIGRATIONS.slice(version, target)) {
        for (const statement of migration.sql) sqlite.exec(statement);
      }
      if (version <= 11 && target === MIGRATIONS.length) keepWholeDays(db);
      sqlite.pragma(`user_version = ${target}`);
    })
    .immediate();
  sqlite.pragma("foreign_keys = ON");
}

/** SQL cannot do this, since it knows no time zones. */
function keepWholeDays(db: Db): void {
  const stored = db
    .select({ task: tasks, zone: workspaces.timezone })
    .from(tasks)
    .innerJoin(workspaces, eq(workspaces.id, tasks.workspaceId))
    .where(eq(tasks.kind, "task"))
    .all();

  for (const { task, zone } of stored) {
    const columns = keptAsWholeDay(task, zone);
    if (columns) db.update(tasks).set(columns).where(eq(tasks.id, task.id)).run();
  }
}
