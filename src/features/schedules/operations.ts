import { and, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { blame, UserError } from "../../base/errors.ts";
import { checkRoom, LIMITS } from "../../base/limits.ts";
import { phrase, translate } from "../../base/text/t.ts";
import { oneLine } from "../../base/text/words.ts";
import { exceptDuringSchema } from "../../db/shapes/calendar.ts";
import { idSchema, textSchema } from "../../db/shapes/fields.ts";
import { type Run, type Schedule, schedules } from "../../db/tables.ts";
import type { Change } from "../../engine/changes/change.ts";
import { changeItem, createItem, findItem, trashItem } from "../../engine/changes/items.ts";
import { enabledWhenAskedAgain } from "../../engine/identity.ts";
import { byId, defineOperation } from "../../engine/operation.ts";
import {
  type Config,
  checkConfig,
  checkModel,
  configInForce,
  findJobType,
  isBackground,
} from "../../engine/plugins/config.ts";
import type { JobType } from "../../engine/plugins/job-type.ts";
import { whyUnavailable } from "../../engine/plugins/settings.ts";
import { addRun, scheduleHistory, unfinishedRun } from "../../engine/runs/runs.ts";
import { getsReceipt, type Scope, zoneOf } from "../../engine/scope.ts";
import { retimedBreaks } from "../../engine/timers/breaks.ts";
import { checkTiming } from "../../time/rules.ts";
import { timingSchema } from "../../time/timing.ts";
import { zoneSchema } from "../../time/zone-schema.ts";
import { refuseHastyScript, usualTiming } from "./interval.ts";
import { clearForRunNow } from "./run-now.ts";
import { findTwin, wordingSettings } from "./twins.ts";

const scheduleInput = z.object({
  id: idSchema.optional(),
  name: textSchema("name", LIMITS.nameLength).optional(),
  jobType: z.string().optional(),
  config: z.record(z.string(), z.unknown()).optional(),
  /** Config keys that go back to their defaults. */
  reset: z.array(z.string()).optional(),
  timing: timingSchema.optional(),
  /** Null makes the schedule follow the chat's zone again. */
  timezone: zoneSchema.nullable().optional(),
  exceptDuring: exceptDuringSchema.optional(),
  enabled: z.boolean().optional(),
});

export type ScheduleInput = z.input<typeof scheduleInput>;

/** Creates a schedule, or with an id changes only what the input names. */
export const saveSchedule = defineOperation(
  "schedule.save",
  scheduleInput,
  (scope, input): Change<"schedule"> => {
    const only = input.id === undefined ? onlyOneOfItsKind(scope, input.jobType) : undefined;
    const stored = input.id === undefined ? only : findItem(scope, "schedule", input.id);
    const wanted = wantedSchedule(scope, input, stored);
    if (stored && !only) return changeItem(scope, "schedule", stored, wanted);

    const twin = findTwin(scope, { ...wanted, name: input.name }, input.timing === undefined);
    if (twin) {
      return changeItem(scope, "schedule", twin, {
        config: { ...wordingSettings(scope, wanted), ...twin.config },
        exceptDuring: input.exceptDuring,
        enabled: enabledWhenAskedAgain(scope, input.enabled),
      });
    }

    if (only) {
      // “Poll my feeds every 2 hours” changes the existing poll. A form or a script is refused, as it meant to add one.
      if (!getsReceipt(scope)) {
        throw new UserError(
          phrase(
            "A chat has one such schedule, and this chat's is “{name}” (id {id}). Edit that one instead.",
            { name: only.name, id: only.id },
          ),
          { kind: "conflict" },
        );
      }

      return changeItem(scope, "schedule", only, { ...wanted, name: only.name });
    }

    checkRoom(scope.rows(schedules).count(isNull(schedules.deletedAt)), LIMITS.schedules, "schedules");
    return createItem(scope, "schedule", { ...wanted, topicId: scope.topicId, createdAt: scope.now });
  },
);

export function onlyOneOfItsKind(scope: Scope, jobType = ""): Schedule | undefined {
  return isBackground(scope.core, { jobType })
    ? scope.rows(schedules).first(and(eq(schedules.jobType, jobType), isNull(schedules.deletedAt)))
    : undefined;
}

type Wanted = Pick<
  Schedule,
  "exceptDuring" | "name" | "jobType" | "config" | "timing" | "timezone" | "enabled" | "breaks"
>;

function wantedSchedule(scope: Scope, input: z.output<typeof scheduleInput>, stored?: Schedule): Wanted {
  const jobType = blame("jobType", () => findJobType(scope.core, input.jobType ?? stored?.jobType ?? ""));
  const timing = input.timing ?? stored?.timing ?? usualTiming(scope, jobType);
  const timezone = input.timezone === undefined ? (stored?.timezone ?? null) : input.timezone;

  if (stored?.jobType !== jobType.type) checkModel(scope.core, jobType);
  if (!timing)
    throw new UserError(phrase("A schedule needs a time: a preset, a cron line or an RRULE."), {
      field: "timing",
    });
  if (timing.kind === "afterDone")
    throw new UserError(phrase("Only a reminder can repeat after it is done."), { field: "timing" });
  if (input.timing) checkTiming(timing, zoneOf(scope, { timezone }), scope.saidAt);

  const kept = stored?.jobType === jobType.type ? stored.config : {};
  const set = Object.entries({ ...kept, ...input.config }).filter(([key]) => !input.reset?.includes(key));
  // A pause or a new time does not wait for a plugin's check.
  const keepsSettings = stored && !input.jobType && !input.config && !input.reset;
  const config = keepsSettings
    ? kept
    : blame("config", () => checkConfig(scope, jobType, Object.fromEntries(set)));

  // A form sends the name back as it showed it.
  const given = input.name ?? stored?.name;
  const isUnnamed =
    given === undefined ||
    (jobType.nameFor &&
      !keepsSettings &&
      stored?.jobType === jobType.type &&
      given === ownName(scope, jobType, kept));

  return {
    name: isUnnamed ? ownName(scope, jobType, config) : given,
    jobType: jobType.type,
    config,
    timing,
    timezone,
    enabled: input.enabled ?? stored?.enabled ?? true,
    exceptDuring: input.exceptDuring ?? stored?.exceptDuring ?? null,
    breaks: stored ? retimedBreaks(stored, timing, zoneOf(scope, stored), zoneOf(scope, { timezone })) : [],
  };
}

function ownName(scope: Scope, jobType: JobType, config: Config): string {
  const name = jobType.nameFor?.(configInForce(scope, { jobType: jobType.type, config }));

  return oneLine(String(name ?? ""), LIMITS.nameLength) || translate(jobType.title);
}

export const enableSchedule = defineOperation(
  "schedule.enable",
  byId.extend({ enabled: z.boolean() }),
  (scope, { id, enabled }): Change<"schedule"> =>
    changeItem(scope, "schedule", findItem(scope, "schedule", id), { enabled }),
);

export const deleteSchedule = defineOperation("schedule.delete", byId, (scope, { id }) =>
  trashItem(scope, "schedule", id),
);

export const runSchedule = defineOperation(
  "schedule.run",
  byId.extend({ force: z.boolean().optional() }),
  (scope, { id, force }): Run => {
    const cause = force ? "forced" : "manual";
    const schedule = findItem(scope, "schedule", id);
    const unavailable = whyUnavailable(scope, schedule.jobType);
    if (unavailable) throw new UserError(phrase("It cannot run: {unavailable}.", { unavailable }));

    const [last] = scheduleHistory(scope, { id, limit: 1 });
    if (last?.cause === "look" && (last.status === "queued" || last.status === "running")) return last;

    refuseHastyScript(scope, schedule);
    clearForRunNow(scope, [unfinishedRun(scope, id) ?? []].flat(), last?.cause === cause ? last : undefined);

    return addRun(scope, { subject: "schedule", subjectId: id, cause, scheduledAt: scope.now });
  },
);

export const listSchedules = defineOperation("schedule.list", z.object({}), (scope): Schedule[] =>
  scope.rows(schedules).all(isNull(schedules.deletedAt)),
);
