import { desc } from "drizzle-orm";
import { z } from "zod";
import { word } from "../../../src/base/text/t.ts";
import { type Run, runs } from "../../../src/db/tables.ts";
import { findItem } from "../../../src/engine/changes/items.ts";
import { answerTo, explainRun } from "../../../src/engine/runs/explain.ts";
import { getRun, historyOf } from "../../../src/engine/runs/runs.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { defineEndpoint, type Endpoint } from "../endpoint.ts";
import { instant, iso, isoOrNull, listedIn, pageFields, pageOf, paging, withId } from "../fields.ts";

type Subject = Exclude<Run["subject"], "upkeep" | "calendar" | "event">;

export const runView = z
  .object({
    id: z.number().int(),
    subject: z.enum(runs.subject.enumValues),
    subjectId: z.number().int(),
    cause: z.enum(runs.cause.enumValues),
    status: z.enum(runs.status.enumValues),
    scheduledAt: instant,
    startedAt: instant.nullable(),
    endedAt: instant.nullable(),
    attempts: z.number().int(),
    reason: z.string().nullable(),
    counts: z.record(z.string(), z.number()),
    errors: z.array(z.string()),
    read: z.array(z.string()).describe("The pages, searches and data that a schedule's run read"),
    tokens: z.number().int().nullable().describe("What its model cost"),
    answer: z
      .enum(["done", "snoozed", "skipped", "missed"])
      .nullable()
      .describe("For a reminder. It is missed when the next one rang before it was confirmed"),
    answeredAt: instant.nullable(),
    answeredBy: z.number().int().nullable().describe("The person's Telegram id"),
    explanation: z.string().describe("What became of it and of its message, as /why says"),
  })
  .meta({ id: "Run" });

export function runViewOf(scope: Scope, run: Run): z.infer<typeof runView> {
  return listedIn(runView, () => ({
    ...run,
    scheduledAt: iso(run.scheduledAt),
    startedAt: isoOrNull(run.startedAt),
    endedAt: isoOrNull(run.endedAt),
    reason: run.reason && word(run.reason),
    errors: run.errors.map(word),
    read: run.trail?.map(word) ?? [],
    answer: answerTo(scope, run),
    answeredAt: isoOrNull(run.answeredAt),
    explanation: explainRun(scope, run).text,
  }));
}

export function recentRuns(
  scope: Scope,
  subject: Subject,
  id: number,
  page = { limit: 10, offset: 0 },
): z.infer<typeof runView>[] {
  return scope
    .rows(runs)
    .all(historyOf(subject, id), { ...page, orderBy: [desc(runs.id)] })
    .map((run) => runViewOf(scope, run));
}

export function runsEndpoint(subject: Subject): Endpoint {
  return defineEndpoint(`get /${subject}s/{id}/runs`, {
    name: `list_${subject}_runs`,
    summary: `The ${subject}'s runs, newest first.`,
    input: withId.extend(paging.shape),
    output: z.object({ runs: z.array(runView), ...pageFields }),
    handle(scope, { id, ...page }) {
      const total = scope.rows(runs).count(historyOf(subject, findItem(scope, subject, id).id));

      return { reply: { runs: recentRuns(scope, subject, id, page), ...pageOf(page, total) } };
    },
  });
}

export const runEndpoints = [
  defineEndpoint("get /runs/{id}", {
    name: "get_run",
    summary: "One run, to see how it ended.",
    isTool: true,
    input: withId,
    output: z.object({ run: runView }),
    handle: (scope, input) => ({ reply: { run: runViewOf(scope, getRun(scope, input)) } }),
  }),
];
