import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

// This file sits one folder deeper once it is built.
const root = existsSync(new URL("../package.json", import.meta.url)) ? "../" : "../../";

export function packagePath(path: string): string {
  return fileURLToPath(new URL(root + path, import.meta.url));
}
