import { inRows, type Message, message } from "../../src/base/text/message.ts";
import { bold, dotted, italic, lines, rich } from "../../src/base/text/rich.ts";
import { t, translate } from "../../src/base/text/t.ts";
import { oneLine } from "../../src/base/text/words.ts";
import type { Schedule } from "../../src/db/tables.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import {
  type Config,
  type ConfigField,
  configFields,
  findJobType,
  formatValue,
} from "../../src/engine/plugins/config.ts";
import { type Scope, zoneOf } from "../../src/engine/scope.ts";
import { configLines } from "../../src/features/schedules/cards/schedules.ts";
import { cadenceLines, drawCadence } from "../cadence.ts";
import { type Controls, nowLine } from "../controls.ts";
import type { Draft, Form } from "./draft.ts";

type Shown = Pick<Schedule, "name" | "jobType" | "config" | "timezone" | "enabled"> &
  Partial<Pick<Schedule, "timing">>;

/** The draft laid over the schedule that it edits. */
export function merged(scope: Scope, draft: Draft): Shown {
  const stored = draft.id === undefined ? undefined : findItem(scope, "schedule", draft.id);
  const jobType = findJobType(scope.core, draft.jobType ?? stored?.jobType ?? "");
  const config: Config = { ...stored?.config, ...draft.config };

  return {
    name: draft.name ?? stored?.name ?? translate(jobType.title),
    jobType: jobType.type,
    config: Object.fromEntries(Object.entries(config).filter(([key]) => !draft.reset.includes(key))),
    timing: draft.timing ?? stored?.timing,
    timezone: draft.timezone === undefined ? (stored?.timezone ?? null) : draft.timezone,
    enabled: stored?.enabled ?? true,
  };
}

export function fieldsOf(scope: Scope, draft: Draft): ConfigField[] {
  return configFields(findJobType(scope.core, merged(scope, draft).jobType));
}

/** The values that a field offers as buttons. */
export function optionsOf(field: ConfigField): unknown[] {
  return field.enum ?? (field.type === "boolean" ? [true, false] : (field.examples ?? []));
}

export function drawPage(scope: Scope, { draft, page, isOnlyOne }: Form, controls: Controls): Message {
  const { press, typing, card } = controls;

  switch (page.name) {
    case "type": {
      const { jobTypes } = scope.core;
      const entries = jobTypes.map(
        ({ title, description }) => `• ${translate(title)}: ${translate(description)}`,
      );
      const buttons = jobTypes.map(({ title, type }) => press(translate(title), type));

      return card(lines(bold(t("What should it do?")), ...entries), ...inRows(buttons, 2));
    }

    case "field": {
      const field = fieldsOf(scope, draft).find(({ key }) => key === page.key);
      const options = (field ? optionsOf(field) : []).map((value, index) =>
        press(formatValue(field, value), index),
      );
      const current = merged(scope, draft).config[page.key];
      const usual = field?.default === undefined ? null : formatValue(field, field.default);
      const skip =
        current !== undefined ? t("Clear") : usual === null ? t("Skip") : t("Skip ({usual})", { usual });
      const how = t(options.length > 0 ? "Pick one or type your own." : "Type it.");

      return card(
        lines(
          bold(field?.title ?? page.key),
          field?.description,
          current !== undefined && nowLine(oneLine(formatValue(field, current), 500)),
          !field?.enum && typing(field?.type === "array" ? t("Type them, with commas between.") : how),
        ),
        ...inRows(options, options.length === 4 ? 2 : 3),
        [!field?.required && press(skip, "skip"), current !== undefined && press(t("Keep"), "keep")],
      );
    }

    case "cadence":
    case "whichTime": {
      const current = merged(scope, draft);

      return card(
        ...drawCadence(scope, page, controls, current),
        current.timing && [press(t("Keep"), "keep")],
      );
    }

    case "zone":
      return card(
        lines(
          bold(t("In which time zone?")),
          typing(t("Type a city to tie it to that place, wherever you go.")),
        ),
        [press(t("Follow mine ({zone})", { zone: zoneOf(scope) }), "follow")],
      );

    case "whichZone":
      return card(t("❓ Which one?"), ...page.zones.map(({ label }, index) => [press(label, index)]));

    case "name":
      return card(lines(bold(t("What should it be called?")), typing(t("Type a name."))), [
        press(t("Keep"), "keep"),
      ]);

    case "preview": {
      const { name, jobType, config, timing, timezone, enabled } = merged(scope, draft);
      const parts = [
        press(t("Name"), "name"),
        press(t("When"), "cadence"),
        press(t("Zone"), "zone"),
        ...fieldsOf(scope, draft).map(({ title }, index) => press(title, index)),
      ];

      return message(
        lines(
          isOnlyOne && t("A chat has one such schedule, and you have it already. You can change it here."),
          dotted(rich("👀 ", bold(name)), !enabled && t("off")),
          cadenceLines(scope, { timing, timezone }),
          configLines(scope, jobType, config),
          italic(t("Not saved yet. Change any part, then press Save.")),
        ),
        ...inRows(parts, 3),
        [press(t("Save"), "save"), press(t("Cancel"), "cancel")],
      );
    }
  }
}
