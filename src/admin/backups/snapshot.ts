import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { writeWhole } from "../../base/files.ts";

// Both steps read every page in one call, so they get a thread of their own and no reminder waits.
// It is a string because a worker cannot load TypeScript sources.
const COPY_AND_CHECK = `
  const { driver, source, target } = require("node:worker_threads").workerData;
  const Sqlite = require(driver);

  function reading(path, work) {
    const sqlite = new Sqlite(path, { readonly: true, fileMustExist: true });
    try {
      return work(sqlite);
    } catch (error) {
      // Only a plain error keeps its message on the way to the other thread.
      throw Object.assign(new Error(error.message), { code: error.code });
    } finally {
      sqlite.close();
    }
  }

  reading(source, (sqlite) => sqlite.prepare("vacuum into ?").run(target));
  const verdict = reading(target, (sqlite) => sqlite.pragma("integrity_check(1)", { simple: true }));
  if (verdict !== "ok") throw new Error("the copy failed its check: " + verdict);
`;

/** A checked copy of the database as it stood at one moment, whoever is writing to it meanwhile. */
export function takeSnapshot(
  source: string,
  path: string,
  complete?: (copy: string) => Promise<void>,
): Promise<void> {
  const driver = createRequire(import.meta.url).resolve("better-sqlite3");

  return writeWhole(path, async (target) => {
    const workerData = { driver, source, target };

    await once(new Worker(COPY_AND_CHECK, { eval: true, execArgv: [], workerData }), "exit");
    await complete?.(target);
  });
}
