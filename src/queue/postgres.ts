import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { PGlite, type PGliteOptions } from "@electric-sql/pglite";
import type { Logger } from "pino";

const IMAGE = "empty.tar.gz";

const OPTIONS: PGliteOptions = {
  initDbStartParams: ["--wal-segsize=1"],
  startParams: [
    ...PGlite.defaultStartParams,
    ...["shared_buffers=4MB", "min_wal_size=2MB", "max_wal_size=2MB"].flatMap((setting) => ["-c", setting]),
  ],
};

/**
 * An empty PostgreSQL in memory. On files, PGlite can hang or abort once they are damaged or the disk
 * is full, and it shares our thread. The folder only keeps an image, which saves seconds at each start.
 */
export async function openPostgres(folder: string, log: Logger): Promise<PGlite> {
  try {
    // Gzip's checksum stops a damaged image here, before PGlite sees it.
    const image = gunzipSync(readFileSync(join(folder, IMAGE)));

    return await PGlite.create({ ...OPTIONS, loadDataDir: new Blob([image]) });
  } catch (error) {
    const isFirstStart = error instanceof Error && "code" in error && error.code === "ENOENT";
    if (!isFirstStart) log.warn({ err: error }, "The embedded queue is damaged, so it is being made anew");
  }

  const postgres = await PGlite.create(OPTIONS);
  await dropTemplates(postgres);

  await saveImage(postgres, folder).catch((error: unknown) =>
    log.warn({ err: error }, "The embedded queue works, but could not be saved for a quicker start"),
  );

  return postgres;
}

/** They are two thirds of the image, and nothing here creates a database. */
async function dropTemplates(postgres: PGlite): Promise<void> {
  for (const name of ["template0", "template1"]) {
    await postgres.exec(`alter database ${name} is_template false`);
    await postgres.exec(`drop database ${name}`);
  }

  await postgres.exec("checkpoint");
}

async function saveImage(postgres: PGlite, folder: string): Promise<void> {
  const image = await postgres.dumpDataDir("none");

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, IMAGE), gzipSync(await image.arrayBuffer()));
}
