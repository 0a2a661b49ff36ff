import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

// This file sits one folder deeper once it is built.
const root = existsSync(new URL("../../package.json", import.meta.url)) ? "../../" : "../../../";

export function packagePath(path: string): string {
  return fileURLToPath(new URL(root + path, import.meta.url));
}

export const VERSION = (JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string })
  .version;
