import { desc, eq } from "drizzle-orm";
import { z } from "zod";
import type { Core } from "../core.ts";
import { usage } from "../db/tables.ts";
import { defineOperation } from "../operation.ts";
import { localDate } from "../time/local.ts";
import { inWorkspace, type Scope, zoneOf } from "../workspaces/scope.ts";
import { type Model, ModelError } from "./model.ts";

export type DayUsage = typeof usage.$inferSelect;

// Transcription reports no tokens, so a voice message counts as this many for each kilobyte.
const TOKENS_PER_AUDIO_KILOBYTE = 5;

export function usageToday(scope: Scope): DayUsage | undefined {
  return scope.rows(usage).first(eq(usage.day, localDate(scope.now, zoneOf(scope))));
}

export const recentUsage = defineOperation("usage.list", z.object({}), (scope): DayUsage[] =>
  scope.rows(usage).all(undefined, { orderBy: [desc(usage.day)], limit: 7 }),
);

/** The model as one workspace may use it: counted, and refused past the daily cap. */
export function metered(core: Core, model: Model, workspaceId: number): Model {
  function checkCap(): void {
    const used = inWorkspace(core, workspaceId, usageToday)?.tokens ?? 0;

    if (used >= model.dailyTokenCap) {
      throw new ModelError(
        "This chat has used up today's model allowance (DAILY_TOKEN_CAP); it renews at midnight.",
      );
    }
  }

  function count(tokens: number): void {
    inWorkspace(core, workspaceId, (scope) => {
      const today = usageToday(scope);

      if (today)
        scope.rows(usage).update(today.id, { calls: today.calls + 1, tokens: today.tokens + tokens });
      else scope.rows(usage).insert({ day: localDate(scope.now, zoneOf(scope)), calls: 1, tokens });
    });
  }

  return {
    ...model,

    async complete(messages, options) {
      checkCap();
      const completion = await model.complete(messages, options);
      count(completion.tokens);

      return completion;
    },

    async transcribe(audio, fileName) {
      checkCap();
      const text = await model.transcribe(audio, fileName);
      count(Math.ceil((audio.length / 1024) * TOKENS_PER_AUDIO_KILOBYTE));

      return text;
    },
  };
}
