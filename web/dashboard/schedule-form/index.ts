import { t, translate } from "../../../src/base/text/t.ts";
import type { Schedule } from "../../../src/db/tables.ts";
import { findItem } from "../../../src/engine/changes/items.ts";
import { parseInput } from "../../../src/engine/operation.ts";
import { configFields, findJobType } from "../../../src/engine/plugins/config.ts";
import type { JobType } from "../../../src/engine/plugins/job-type.ts";
import { settingsOf } from "../../../src/engine/plugins/settings.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { usualTiming } from "../../../src/features/schedules/interval.ts";
import { type ScheduleInput, saveSchedule } from "../../../src/features/schedules/operations.ts";
import type { ZoneMatch } from "../../../src/time/zones/search.ts";
import { cadenceFields, cadenceValues, readCadence } from "../form/cadence.ts";
import type { Field } from "../form/fields.ts";
import type { Form } from "../form/page.ts";
import type { Reading } from "../form/reading.ts";
import { addressAfter } from "../pages/notices.ts";
import type { Typed } from "../typed.ts";
import { exists, idOf, type Visit } from "../visits.ts";
import { inputName, readSetting, settingField, settingsFields, textOf } from "./settings.ts";

export function scheduleForm(scope: Scope, visit: Visit): Form {
  const id = idOf(visit);
  const type = visit.req.query("type");
  const wasDeleted = id !== undefined && type !== undefined && !exists(scope, "schedule", id);
  const stored = id === undefined || wasDeleted ? undefined : findItem(scope, "schedule", id);
  const jobType = findJobType(scope.core, stored?.jobType ?? type ?? "");

  const defaults = settingsOf(scope, jobType.type).config;
  const settings = (advanced: boolean): Field[] =>
    settingsFields(scope, jobType)
      .filter((field) => Boolean(field.advanced && !field.required) === advanced)
      .map((field) => settingField(field, defaults[field.key] ?? field.default));
  const timing = usualTiming(scope, jobType);
  const back = stored ? `/schedules/${stored.id}` : "/schedules/new";

  return {
    tab: "/schedules",
    heading: stored ? { name: stored.name } : { title: translate(jobType.title) },
    description: translate(jobType.description),
    links: {
      action: `${back}${stored ? "/edit" : ""}?type=${encodeURIComponent(jobType.type)}`,
      back,
      cancel: stored ? back : "/schedules",
    },
    fields: [
      { name: "name", title: t("Name"), placeholder: translate(jobType.title) },
      ...cadenceFields(scope, t("When")),
      ...settings(false),
    ],
    more: settings(true),
    values: stored
      ? storedValues(scope, jobType, stored)
      : timing
        ? cadenceValues(scope, { timing, timezone: null })
        : {},
    setback: wasDeleted && t("That schedule was deleted meanwhile. Save makes a new one from what is here."),
    save: (reading, zones) => save(scope, jobType, stored, reading, zones),
  };
}

function storedValues(scope: Scope, jobType: JobType, stored: Schedule): Typed {
  const settings = configFields(jobType)
    .filter(({ key }) => key in stored.config)
    .map((field) => [inputName(field), textOf(field, stored.config[field.key])]);

  return { name: stored.name, ...cadenceValues(scope, stored), ...Object.fromEntries(settings) };
}

function save(
  scope: Scope,
  jobType: JobType,
  stored: Schedule | undefined,
  form: Reading,
  zones: ZoneMatch[],
): string | undefined {
  const fields = configFields(jobType);
  const isStored = stored !== undefined;

  const name = form.field("name", isStored, (text) =>
    parseInput(saveSchedule.input.shape.name, text || (stored && translate(jobType.title))),
  );
  const cadence = readCadence(scope, form, zones, "schedule", stored);
  const settings = fields.map((field): [string, unknown] => [
    field.key,
    form.field(inputName(field), isStored, (text) => readSetting(scope, jobType, field, text)),
  ]);
  if (form.hasProblems) return undefined;

  const input: ScheduleInput = {
    id: stored?.id,
    jobType: jobType.type,
    name,
    ...cadence,
    config: Object.fromEntries(settings.filter(([, value]) => value !== undefined && value !== null)),
    reset: settings.filter(([, value]) => value === null).map(([key]) => key),
  };

  const change = form.attempt(
    () => saveSchedule(scope, input),
    (path) => {
      const [key] = path.replace(/^config\./, "").split(".");
      const field = fields.find((each) => each.key === key);

      return field ? inputName(field) : key === "timing" ? "when" : undefined;
    },
  );
  return change && addressAfter(scope, "schedule", change.item.id, change);
}
