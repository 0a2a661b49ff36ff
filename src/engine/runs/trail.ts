// What a run read and cost. It is stored as it happens, so that a run that fails or is cut off has it too.
import { mapText, t, type Wording, word } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { wordingSchema } from "../../db/shapes/wording.ts";
import { type Run, runs } from "../../db/tables.ts";
import type { Scope } from "../scope.ts";

const MOST_LINES = 30;

export function addToTrail(scope: Scope, runId: number, given: Wording): void {
  const line = mapText(wordingSchema.parse(given), (text) => oneLine(scope.core.redact(text), 200));
  const trail = scope.rows(runs).get(runId)?.trail ?? [];

  if (trail.length < MOST_LINES && !trail.map(word).includes(word(line)))
    scope.rows(runs).set(runId, { trail: [...trail, line] });
}

export function addTokens(scope: Scope, runId: number, tokens: number): void {
  scope.rows(runs).set(runId, { tokens: (scope.rows(runs).get(runId)?.tokens ?? 0) + tokens });
}

export function trailLines({ trail, tokens }: Run): string[] {
  return [
    ...(trail ? [t("Read: {sources}", { sources: trail.map(word).join("; ") })] : []),
    ...(tokens ? [t("Cost: {tokens, plural, one {# token} other {# tokens}}", { tokens })] : []),
  ];
}
