import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { messageOf } from "../../src/errors.ts";
import { readLibraryFile } from "../../src/imports/read/index.ts";
import type { Case, CaseSet } from "./sets.ts";

// Calendars and task lists share the folder, and have no link count.
const labels = z.record(z.string(), z.object({ links: z.number().optional() }));

export async function importSets(directory: string): Promise<CaseSet[]> {
  const folder = join(directory, "corpora/imports");
  const expected = labels.parse(JSON.parse(readFileSync(join(folder, "expected.json"), "utf8")));

  const cases = Object.entries(expected).flatMap(([name, { links }]): Case[] => {
    if (links === undefined) return [];

    const answer = countLinks(folder, name);
    return [{ text: name, expected: String(links), answer, verdict: answer === links ? "right" : "wrong" }];
  });

  return [{ name: "imports", target: 1, cases }];
}

function countLinks(folder: string, name: string): number | string {
  try {
    const library = readLibraryFile({ name, bytes: readFileSync(join(folder, name)), zone: "UTC" });

    return library?.notes.filter(({ url }) => url !== null).length ?? "not recognised";
  } catch (error) {
    return messageOf(error);
  }
}
