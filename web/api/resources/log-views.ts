import { z } from "zod";
import type { Run, Task } from "../../../src/db/tables.ts";
import { memberName } from "../../../src/engine/access/members.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { lastsUntil, stockLeft } from "../../../src/features/log/stock.ts";
import { instant, iso, isoOrNull } from "../fields.ts";

export const answerView = z
  .object({ at: instant, userId: z.number().int().nullable(), name: z.string().nullable() })
  .meta({ id: "Answer" });

export function answerViewOf(
  scope: Scope,
  run: Pick<Run, "answeredAt" | "answeredBy"> | undefined,
): z.input<typeof answerView> | null {
  if (!run?.answeredAt) return null;

  const userId = run.answeredBy;
  return { at: iso(run.answeredAt), userId, name: userId === null ? null : memberName(scope, userId) };
}

export const stockView = z.object({
  left: z.number(),
  perDose: z.number(),
  unit: z.string().nullable(),
  lastsUntil: instant.nullable().describe("The last dose that there is enough for"),
});

export function stockViewOf(scope: Scope, task: Task): z.input<typeof stockView> | null {
  const { stock } = task;
  if (!stock) return null;

  const { perDose, unit } = stock;
  return {
    left: stockLeft(scope, task, stock),
    perDose,
    unit,
    lastsUntil: isoOrNull(lastsUntil(scope, task, stock)),
  };
}
