// A job type with `polls` runs as soon as it is made or its settings change, and the receipt shows what it saw.

import { desc } from "drizzle-orm";
import type { Part } from "../../base/text/rich.ts";
import { t, word } from "../../base/text/t.ts";
import { changes, type Schedule } from "../../db/tables.ts";
import { changesOf } from "../../engine/changes/items.ts";
import { jobTypeOf } from "../../engine/plugins/config.ts";
import { currentState } from "../../engine/plugins/state.ts";
import { addRun, unfinishedRun } from "../../engine/runs/runs.ts";
import { getsReceipt, type Scope } from "../../engine/scope.ts";
import { stopRetrying } from "./run-now.ts";

export function askFirstLook(scope: Scope, schedule: Schedule): void {
  const isLive = schedule.enabled && schedule.deletedAt === null;
  if (!isLive || !jobTypeOf(scope.core, schedule)?.polls || currentState(scope, schedule)) return;

  const unfinished = unfinishedRun(scope, schedule.id);

  // A run that is under way asks again as it ends, when it finds the settings changed.
  if (unfinished?.status === "retrying") stopRetrying(scope, unfinished);
  else if (unfinished) return;

  addRun(scope, { subject: "schedule", subjectId: schedule.id, cause: "look", scheduledAt: scope.now });
}

/** Whether someone in the chat waits to hear of the look, though no receipt can show it. */
export function wasChangedInChat(scope: Scope, { id }: Schedule): boolean {
  const last = scope.rows(changes).first(changesOf("schedule", id), desc(changes.id));

  return last !== undefined && getsReceipt({ ...scope, caller: last.caller });
}

/** What the last run had to say of how things stand. */
export function remarkLine(scope: Scope, schedule: Schedule): Part {
  const state = currentState(scope, schedule);
  if (state) return state.remark && word(state.remark);

  const isLooking = jobTypeOf(scope.core, schedule)?.polls && unfinishedRun(scope, schedule.id);
  return isLooking ? t("👀 Taking a first look…") : null;
}
