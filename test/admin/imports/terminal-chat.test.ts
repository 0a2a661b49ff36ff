import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runImport } from "../../../cli/import.ts";
import { databasePath } from "../../../src/db/open.ts";
import { scratch, settingsAt } from "../../support/data.ts";

test("an import beside the terminal chat names that chat's folder", async () => {
  const dataDir = scratch();
  const file = join(dataDir, "idea.md");
  writeFileSync(file, "# Idea\n\nFilm with drones.");
  await expect(runImport(settingsAt(dataDir), file)).rejects.toThrow("has not talked");

  mkdirSync(join(dataDir, "chat"));
  writeFileSync(databasePath(join(dataDir, "chat")), "");
  await expect(runImport(settingsAt(dataDir), file)).rejects.toThrow(`DATA_DIR=${join(dataDir, "chat")}`);
});
