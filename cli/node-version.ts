import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { UserError } from "../src/base/errors.ts";

/**
 * better-sqlite3 aborts the process at random when it was compiled with the headers of these releases
 * (https://github.com/nodejs/node/issues/65446). Its prebuilt binary is not affected.
 */
export function requireSoundNode(version = process.versions.node, isCompiled = isSqliteCompiledHere): void {
  if (!/^24\.(19|20|21)\./.test(version) || !isCompiled()) return;

  throw new UserError(
    `Node ${version} has a fault that would crash Tickler at random. Install Node 24.22 or later, then run "npm rebuild better-sqlite3" in Tickler's folder. For the Docker image, run "docker compose build --pull".`,
  );
}

function isSqliteCompiledHere(): boolean {
  const manifest = createRequire(import.meta.url).resolve("better-sqlite3/package.json");

  return existsSync(join(dirname(manifest), "build", "config.gypi"));
}
