import { appendFileSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { UserError } from "../../base/errors.ts";
import { namesIn, openIfThere } from "../../base/files.ts";
import { isClutter } from "../plugins/install-files.ts";

/** The folders that travel in a table of the backup, so that it stays one file that SQLite can check. */
export const PACKED_FOLDERS = ["audio", "plugins"];

const PIECE_BYTES = 1024 * 1024;

export async function packFiles(dataDir: string, backup: string): Promise<void> {
  // An installation in progress is hidden behind a dot.
  const paths = PACKED_FOLDERS.flatMap((top) =>
    namesIn(join(dataDir, top))
      .filter((name) => !name.startsWith("."))
      .flatMap((name) => [...filesAt(dataDir, `${top}/${name}`, [])]),
  );
  if (paths.length === 0) return;

  const sqlite = new Sqlite(backup);

  try {
    sqlite.exec(
      "begin; drop table if exists backup_files; create table backup_files (path text, piece blob)",
    );
    const insert = sqlite.prepare("insert into backup_files values (?, ?)");

    for (const path of paths) {
      const pieces = await openIfThere(join(dataDir, path), PIECE_BYTES);
      if (!pieces) continue;

      // An empty file needs a row too.
      insert.run(path, Buffer.alloc(0));
      for await (const piece of pieces) insert.run(path, piece);
    }
    sqlite.exec("commit");
  } finally {
    sqlite.close();
  }
}

/** Follows links, as loading a plugin does, but not round in a circle. */
function* filesAt(dataDir: string, path: string, above: string[]): Generator<string> {
  const stats = isClutter(path) ? undefined : statSync(join(dataDir, path), { throwIfNoEntry: false });
  if (stats?.isFile()) yield path;
  if (!stats?.isDirectory()) return;

  const real = realpathSync(join(dataDir, path));
  if (above.includes(real)) return;

  for (const name of namesIn(real)) yield* filesAt(dataDir, `${path}/${name}`, [...above, real]);
}

/** Takes the files out of a copy of a backup, which leaves a plain database. */
export function unpackFiles(copy: string, folder: string): void {
  const sqlite = new Sqlite(copy);

  try {
    if (!sqlite.prepare("select 1 from sqlite_schema where name = 'backup_files'").get()) return;

    const rows = sqlite.prepare<[], { path: string; piece: Buffer }>(
      "select * from backup_files order by rowid",
    );
    for (const { path, piece } of rows.iterate()) {
      const [top = "", ...rest] = path.split(/[\\/]/);
      if (!PACKED_FOLDERS.includes(top) || rest.includes("..")) {
        throw new UserError(
          `The backup holds ${JSON.stringify(path)}, which Tickler never puts in one. Nothing was replaced.`,
        );
      }

      mkdirSync(dirname(join(folder, path)), { recursive: true, mode: 0o700 });
      appendFileSync(join(folder, path), piece, { mode: 0o600 });
    }

    sqlite.exec("drop table backup_files; vacuum");
  } finally {
    sqlite.close();
  }
}
