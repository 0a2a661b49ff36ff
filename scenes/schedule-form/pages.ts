import { z } from "zod";
import { defineAction, whole } from "../../src/cards/action.ts";
import { configLines } from "../../src/cards/schedules.ts";
import { ruleLine } from "../../src/cards/timing.ts";
import { findItem } from "../../src/changes/items.ts";
import type { Schedule } from "../../src/db/tables.ts";
import {
  type Config,
  type ConfigField,
  configFields,
  findJobType,
  formatValue,
} from "../../src/schedules/config.ts";
import { type Button, inRows, type Message, message } from "../../src/text/message.ts";
import { bold, italic, lines, type Part, rich } from "../../src/text/rich.ts";
import { oneLine } from "../../src/text/words.ts";
import { describeTiming } from "../../src/time/describe.ts";
import { formatUpcoming } from "../../src/time/format.ts";
import { upcoming } from "../../src/time/occurrences.ts";
import { presetSchema } from "../../src/time/timing.ts";
import { type Scope, timeContext, zoneOf } from "../../src/workspaces/scope.ts";
import type { Draft, Form } from "./draft.ts";

export const formPress = defineAction("form", whole, z.string());

type Shown = Pick<Schedule, "name" | "jobType" | "config" | "timezone"> & Partial<Pick<Schedule, "timing">>;

/** The draft laid over the schedule that it edits. */
export function merged(scope: Scope, draft: Draft): Shown {
  const stored = draft.id === undefined ? undefined : findItem(scope, "schedule", draft.id);
  const jobType = findJobType(scope.core, draft.jobType ?? stored?.jobType ?? "");
  const config: Config = { ...stored?.config, ...draft.config };

  return {
    name: draft.name ?? stored?.name ?? jobType.title,
    jobType: jobType.type,
    config: Object.fromEntries(Object.entries(config).filter(([key]) => !draft.reset.includes(key))),
    timing: draft.timing ?? stored?.timing,
    timezone: draft.timezone === undefined ? (stored?.timezone ?? null) : draft.timezone,
  };
}

export function fieldsOf(scope: Scope, draft: Draft): ConfigField[] {
  return configFields(findJobType(scope.core, merged(scope, draft).jobType));
}

/** The values that a field offers as buttons. */
export function optionsOf(field: ConfigField): unknown[] {
  return field.enum ?? (field.type === "boolean" ? [true, false] : (field.examples ?? []));
}

export function drawPage(scope: Scope, { draft, page, behind, drawnBy }: Form): Message {
  const press = (text: string, value: string | number): Button =>
    formPress.button(text, drawnBy, String(value));
  const typing = (hint: string): Part =>
    italic(scope.workspace.isGroup ? `${hint} Reply to this message.` : hint);
  const card = (body: Part, ...rows: Button[][]): Message =>
    message(body, ...rows, [behind.length > 0 && press("‹ Back", "back"), press("Cancel", "cancel")]);

  switch (page.name) {
    case "type": {
      const { jobTypes } = scope.core;

      return card(
        lines(
          bold("What should it do?"),
          ...jobTypes.map(({ title, description }) => `• ${title}: ${description}`),
        ),
        ...inRows(
          jobTypes.map(({ title, type }) => press(title, type)),
          2,
        ),
      );
    }

    case "field": {
      const field = fieldsOf(scope, draft).find(({ key }) => key === page.key);
      const options = (field ? optionsOf(field) : []).map((value, index) =>
        press(formatValue(field, value), index),
      );
      const current = merged(scope, draft).config[page.key];
      const skip =
        current === undefined
          ? `Skip${field?.default === undefined ? "" : ` (${formatValue(field, field.default)})`}`
          : "Clear";

      return card(
        lines(
          bold(field?.title ?? page.key),
          field?.description,
          current !== undefined && `Now: ${oneLine(formatValue(field, current), 500)}`,
          !field?.enum &&
            typing(
              field?.type === "array"
                ? "Type them, with commas between."
                : `${options.length > 0 ? "Pick one or type your own" : "Type it"}.`,
            ),
        ),
        ...inRows(options, options.length === 4 ? 2 : 3),
        [
          ...(field?.required ? [] : [press(skip, "skip")]),
          ...(current === undefined ? [] : [press("Keep", "keep")]),
        ],
      );
    }

    case "cadence":
      return card(
        lines(
          bold("When should it run?"),
          typing("Pick one, or type “every weekday at 8am” or a cron line such as 30 7 * * 1-5."),
        ),
        ...presetSchema.options.map((preset) => [
          press(describeTiming({ kind: "preset", preset }, timeContext(scope)), preset),
        ]),
      );

    case "whichTime":
      return card(
        lines(
          `❓ ${page.question}`,
          typing(page.choices.length > 0 ? "Or type it again." : "Type it again."),
        ),
        ...page.choices.map(({ label }, index) => [press(label, index)]),
      );

    case "zone":
      return card(
        lines(bold("In which time zone?"), typing("Type a city to tie it to that place, wherever you go.")),
        [press(`Follow mine (${zoneOf(scope)})`, "follow")],
      );

    case "whichZone":
      return card("❓ Which one?", ...page.zones.map(({ label }, index) => [press(label, index)]));

    case "name":
      return card(lines(bold("What should it be called?"), typing("Type a name.")), [press("Keep", "keep")]);

    case "preview": {
      const { name, jobType, config, timing, timezone } = merged(scope, draft);
      const context = timeContext(scope, { timezone });
      const times = timing ? upcoming(timing, context.zone, scope.now, 3) : [];
      const parts = [
        press("Name", "name"),
        press("When", "cadence"),
        press("Zone", "zone"),
        ...fieldsOf(scope, draft).map(({ title }, index) => press(title, index)),
      ];

      return message(
        lines(
          rich("👀 ", bold(name)),
          timing && ruleLine(scope, { timing, timezone }),
          times.length > 0 && `Next: ${formatUpcoming(times, context)}`,
          configLines(scope, jobType, config),
          italic("Not saved yet. Change any part, then press Save."),
        ),
        ...inRows(parts, 3),
        [press("Save", "save"), press("Cancel", "cancel")],
      );
    }
  }
}
