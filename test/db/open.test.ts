import { expect, test } from "vitest";
import { databasePath, openDatabase } from "../../src/db/open.ts";
import { scratch } from "../support/data.ts";

const FULL = 2;

test("a commit waits for the disk", () => {
  const { $client: sqlite } = openDatabase(databasePath(scratch()));

  expect(sqlite.pragma("synchronous", { simple: true })).toBe(FULL);
  sqlite.close();
});
