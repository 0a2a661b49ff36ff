// Lets `npm start` and `npm test` work in a fresh clone, and after a pull that changed the dependencies.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes the two lock files moments apart, in either order.
const SAME_INSTALL_MS = 5000;

if (changedAt("package-lock.json") > changedAt("node_modules/.package-lock.json") + SAME_INSTALL_MS) {
  console.error("Installing dependencies. If SQLite has to be compiled, this takes a few minutes…");
  // A global install from git hands its own settings down.
  execSync("npm ci --global=false --prefix . --include=dev --no-audit --no-fund --loglevel=error", {
    stdio: ["ignore", 2, 2],
  });
}
