import { isDeepStrictEqual } from "node:util";
import { eq } from "drizzle-orm";
import { WordedError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { phrase } from "../../base/text/t.ts";
import { type JobState, jobStates, type Schedule } from "../../db/tables.ts";
import type { Scope } from "../scope.ts";
import { type Config, configInForce, jobTypeOf } from "./config.ts";

/** What a state belongs to: the job type, and the settings that do more than shape the wording. */
export function workOf(scope: Scope, schedule: Schedule): Config {
  const wordingKeys = jobTypeOf(scope.core, schedule)?.wordingKeys ?? [];
  const set = Object.entries(configInForce(scope, schedule)).filter(([key]) => !wordingKeys.includes(key));

  return { [schedule.jobType]: Object.fromEntries(set) };
}

/** What the last run kept, under whatever settings. */
export function storedState(scope: Scope, scheduleId: number): JobState | undefined {
  return scope.rows(jobStates).first(eq(jobStates.scheduleId, scheduleId));
}

/** None once the settings have changed, so that the schedule starts afresh. */
export function currentState(scope: Scope, schedule: Schedule): JobState | undefined {
  const stored = storedState(scope, schedule.id);

  return isDeepStrictEqual(stored?.config, workOf(scope, schedule)) ? stored : undefined;
}

export function keepState(
  scope: Scope,
  { scheduleId, config, json, remark, name }: Omit<JobState, "id" | "workspaceId">,
): void {
  if (json.length > LIMITS.stateLength) {
    throw new WordedError(
      phrase("The plugin kept more than {most} characters.", { most: LIMITS.stateLength }),
    );
  }

  const state = { scheduleId, config, json, remark, name };
  const stored = storedState(scope, scheduleId);

  if (stored) scope.rows(jobStates).set(stored.id, state);
  else scope.rows(jobStates).insert(state);
}
