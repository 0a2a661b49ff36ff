import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { messageOf } from "../../src/base/errors.ts";
import { decode } from "../../src/io/parsing/decode.ts";
import { readFile } from "../../src/io/parsing/imports/file.ts";
import type { Library } from "../../src/io/parsing/imports/library.ts";
import { readRows } from "../../src/io/parsing/imports/table.ts";
import { todoistHeaderIn } from "../../src/io/parsing/imports/todoist/index.ts";
import { outlineOf } from "../../src/io/parsing/imports/todoist/outline.ts";
import { DEFAULT_DAY_PARTS } from "../../src/time/context.ts";
import type { Case, CaseSet } from "./sets.ts";

/** Before any of the files was written, so that their events are still ahead. */
const CONTEXT = { now: Date.UTC(2000, 0), zone: "UTC", dayParts: DEFAULT_DAY_PARTS };

const linksLabel = z.object({ links: z.number() });
const todoistLabel = z.object({ tasks: z.number(), notes: z.number() });
const calendarLabel = z.object({
  events: z.number(),
  todos: z.number(),
  rrules: z.array(z.string()).transform((rules) => rules.map(inOrder).sort()),
  summaries: z.array(z.string()).transform((titles) => titles.sort()),
});

export async function importSets(directory: string): Promise<CaseSet[]> {
  const folder = join(directory, "corpora/imports");
  const labels = z
    .record(z.string(), z.unknown())
    .parse(JSON.parse(readFileSync(join(folder, "expected.json"), "utf8")));

  const set = <Label>(
    name: string,
    schema: z.ZodType<Label>,
    measure: (library: Library, bytes: Uint8Array) => Label,
  ): CaseSet => ({
    name,
    target: 1,
    cases: Object.entries(labels).flatMap(([file, given]): Case[] => {
      const label = schema.safeParse(given);
      if (!label.success) return [];

      const expected = JSON.stringify(label.data);
      const answer = measured(file, readFileSync(join(folder, file)), measure);

      return [
        { text: file, expected, answer, verdict: JSON.stringify(answer) === expected ? "right" : "wrong" },
      ];
    }),
  });

  return [
    set("imports", linksLabel, ({ notes }) => ({ links: notes.filter(({ url }) => url !== null).length })),
    set("todoist", todoistLabel, measureTodoist),
    set("calendars", calendarLabel, measureCalendar),
  ];
}

function measured<Label>(
  name: string,
  bytes: Uint8Array,
  measure: (library: Library, bytes: Uint8Array) => Label,
): Label | string {
  try {
    const library = readFile(name, bytes, CONTEXT);

    return library ? measure(library, bytes) : "not recognised";
  } catch (error) {
    return messageOf(error);
  }
}

/** A subtask counts whether it became a task or a step, and a comment if some task's details hold it. */
function measureTodoist({ plans }: Library, bytes: Uint8Array): z.output<typeof todoistLabel> {
  const text = decode(bytes).replace(/\r\n?/g, "\n");
  const header = todoistHeaderIn(text);
  const comments = outlineOf(header ? readRows(text, header) : [], []).flatMap((item) => item.comments);

  return {
    tasks: plans.reduce((sum, { checklist = [] }) => sum + 1 + checklist.length, 0),
    notes: comments.filter((comment) => plans.some(({ details }) => details.includes(comment))).length,
  };
}

function measureCalendar(library: Library): z.output<typeof calendarLabel> {
  const plans = library.plans
    .filter(({ belongsTo }) => belongsTo === undefined)
    .flatMap((plan) => [plan, ...(plan.steps ?? [])]);
  const lines = plans.flatMap(({ timing }) => (timing.kind === "rrule" ? timing.rrule.split("\n") : []));

  return {
    events: plans.filter(({ kind }) => kind === "event").length,
    todos: plans.filter(({ kind }) => kind === "task").length,
    rrules: lines.flatMap((line) => (line.startsWith("RRULE:") ? inOrder(line.slice(6)) : [])).sort(),
    summaries: plans.map(({ title }) => title).sort(),
  };
}

function inOrder(rule: string): string {
  return rule.split(";").sort().join(";");
}
