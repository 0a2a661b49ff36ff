import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { runPreview } from "../../cli/preview.ts";
import { messageOf } from "../../src/base/errors.ts";
import { createHttpClient } from "../../src/io/net/client.ts";
import { createWeb } from "../../src/io/net/open.ts";
import type { Case, CaseSet } from "./sets.ts";

const events = z.array(z.object({ title: z.string(), start: z.string() }));
const labels = z.array(z.object({ file: z.string(), now: z.string(), events }));

/** Each file goes through `tickler preview`, and so through the reader that following uses. */
export async function calendarSet(directory: string): Promise<CaseSet> {
  const folder = join(directory, "corpora/calendars");
  const web = createWeb(createHttpClient({ allowPrivateHosts: [] }));
  const cases: Case[] = [];

  for (const label of labels.parse(JSON.parse(readFileSync(join(folder, "expected.json"), "utf8")))) {
    const answer = await runPreview(
      join(folder, label.file),
      { json: true, from: label.now, days: "30" },
      {
        web,
        time: { now: Date.parse(label.now), zone: "UTC" },
        readUrl: () => Promise.reject(new Error("No calendar")),
      },
    ).then((printed) => events.parse(JSON.parse(printed).events), messageOf);

    const expected = JSON.stringify(label.events);
    cases.push({
      text: label.file,
      expected,
      answer,
      verdict: JSON.stringify(answer) === expected ? "right" : "wrong",
    });
  }

  return { name: "calendar events", target: 1, cases };
}
