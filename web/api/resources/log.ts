import { z } from "zod";
import { putRight } from "../../../src/chat/log.ts";
import { findItem } from "../../../src/engine/changes/items.ts";
import { together } from "../../../src/engine/changes/together.ts";
import { entriesOf, OUTCOMES, streakOf, totalsOf } from "../../../src/features/log/entries.ts";
import { setStock, stockInput } from "../../../src/features/log/stock.ts";
import { defineEndpoint } from "../endpoint.ts";
import { instant, iso, pageFields, pageOf, paging, sliceOf, undoId, withId } from "../fields.ts";
import { spanIn, spanInput } from "../times.ts";
import { answerView, answerViewOf } from "./log-views.ts";
import { runView, runViewOf } from "./runs.ts";
import { taskView, taskViewOf } from "./task-view.ts";

const count = z.number().int();

export const logEndpoints = [
  defineEndpoint("get /tasks/{id}/log", {
    name: "get_log",
    summary: "Whether each time of a repeat was done, skipped or missed, by whom and when. Newest first.",
    isTool: true,
    input: withId.extend({ ...paging.shape, ...spanInput.shape }),
    output: z.object({
      entries: z.array(
        z.object({
          runId: count,
          dueAt: instant,
          outcome: z.enum(OUTCOMES).describe("Missed says only that nobody confirmed it"),
          answered: answerView.nullable(),
        }),
      ),
      streak: count.describe("How many were done since the last miss"),
      totals: z.record(z.enum(OUTCOMES), count),
      ...pageFields,
    }),
    handle(scope, input) {
      const all = entriesOf(scope, findItem(scope, "task", input.id));
      const span = spanIn(scope, input, true);
      const asked = span ? all.filter(({ at }) => at >= span.from && at < span.to) : all;
      const entries = sliceOf(asked, input).items.map((entry) => ({
        runId: entry.runId,
        dueAt: iso(entry.at),
        outcome: entry.outcome,
        answered: answerViewOf(scope, entry),
      }));

      return {
        reply: {
          entries,
          streak: streakOf(all).length,
          totals: totalsOf(asked),
          ...pageOf(input, asked.length),
        },
      };
    },
  }),

  defineEndpoint("post /runs/{id}/answer", {
    name: "answer_run",
    summary:
      "Marks one time of a reminder or repeating task done, however long ago it was, or takes that back.",
    isTool: true,
    input: withId.extend({ done: z.boolean() }),
    output: z.object({ run: runView }),
    handle: (scope, input) => ({ reply: { run: runViewOf(scope, putRight(scope, input).origin) } }),
  }),

  defineEndpoint("post /tasks/{id}/stock", {
    name: "set_stock",
    summary:
      "Counts or refills what a repeat uses up. Each Done takes a dose off, and the chat is warned a week ahead.",
    isTool: true,
    isDestructive: true,
    input: withId.extend(stockInput.shape),
    output: z.object({ task: taskView, undoId }),
    handle(scope, input) {
      const { bulkId, result } = together(scope, () => setStock(scope, input));

      return { reply: { task: taskViewOf(scope, result.item), undoId: bulkId } };
    },
  }),
];
