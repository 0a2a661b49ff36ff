import { z } from "zod";
import { message } from "../../../base/text/message.ts";
import { bold } from "../../../base/text/rich.ts";
import { inEnglish, t } from "../../../base/text/t.ts";
import { linksIn, withSchemes } from "../../../base/text/tags.ts";
import { findItem } from "../../../engine/changes/items.ts";
import type { Core } from "../../../engine/core.ts";
import { checkConfig, findJobType, jobTypeOf } from "../../../engine/plugins/config.ts";
import { explainRun } from "../../../engine/runs/explain.ts";
import { scheduleHistory } from "../../../engine/runs/runs.ts";
import { type Scope, zoneOf } from "../../../engine/scope.ts";
import {
  deleteSchedule,
  enableSchedule,
  listSchedules,
  runSchedule,
  saveSchedule,
} from "../../../features/schedules/operations.ts";
import { webAddress } from "../../../io/net/links.ts";
import { localDateTime } from "../../../time/local.ts";
import { settleTime } from "../../questions/time.ts";
import { pinnedZone, readProposal, ruleFields, timedAs, timeFields } from "./proposal.ts";
import { describeJobTypes } from "./schedule-config.ts";
import { asked, confirmed, defineTool, required, type ToolOutcome, toolId } from "./tool.ts";
import { scheduleView } from "./views.ts";

const input = z.object({
  action: z.enum(["upsert", "list", "get", "enable", "disable", "delete", "run"]).default("upsert"),
  id: toolId,
  jobType: saveSchedule.input.shape.jobType,
  when: timeFields.when,
  config: saveSchedule.input.shape.config,
  timezone: timeFields.timezone,
  ...saveSchedule.input.pick({ name: true, enabled: true }).shape,
  ...ruleFields,
  reset: saveSchedule.input.shape.reset.describe("Config keys to clear"),
  force: z.boolean().optional().describe("Run with stories already seen"),
});

const describe = (core: Core): string =>
  [
    "Recurring digests and other jobs. run sends one now, and get shows why one did not arrive. Each jobType (config keys):",
    ...describeJobTypes(core),
    "* also take maxItemsPerRun and the keys after it.",
  ].join("\n");

export const scheduleTool = defineTool({
  name: "manage_schedule",
  describe,
  input,
  nameOf: (scope, id) => findItem(scope, "schedule", id).name,
  fetches: ({ config = {} }) =>
    Object.values(config)
      .flat()
      .flatMap((value) => (webAddress(String(value)) ? String(value) : linksIn(withSchemes(String(value)))))
      .join(" "),

  run(scope, args): ToolOutcome {
    if (args.action === "upsert") return upsert(scope, args);
    if (args.action === "list") {
      const listed = listSchedules(scope, {}).slice(0, 40);

      return { result: listed.map((item) => scheduleView(scope, item)) };
    }

    const id = required(args.id);
    const schedule = findItem(scope, "schedule", id);

    if (args.action === "get") {
      const runs = scheduleHistory(scope, { id, limit: 5 }).map((run) => ({
        due: localDateTime(run.scheduledAt, zoneOf(scope)),
        outcome: inEnglish(() => explainRun(scope, run).text),
      }));

      // What a check saw, or a model's reason for its silence, may repeat a page.
      const { needsModel, polls } = jobTypeOf(scope.core, schedule) ?? {};
      const outsideText = Boolean(needsModel || polls) && runs.length > 0;

      return { result: { ...scheduleView(scope, schedule), runs }, outsideText };
    }

    if (args.action === "run") {
      runSchedule(scope, { id, force: args.force });
      return {
        result: "Started. Its output is sent by itself.",
        card: message(t.rich("▶️ Running {name}", { name: bold(schedule.name) })),
      };
    }

    const change =
      args.action === "delete"
        ? deleteSchedule(scope, { id })
        : enableSchedule(scope, { id, enabled: args.action === "enable" });
    return confirmed(scope, change, scheduleView(scope, change.item));
  },
});

function upsert(scope: Scope, args: z.output<typeof input>): ToolOutcome {
  const { id, name, jobType, config, reset, enabled } = args;
  const stored = id === undefined ? undefined : findItem(scope, "schedule", id);
  const timezone = pinnedZone(scope, args.timezone);
  const fields = { id, name, jobType, config, reset, enabled, timezone };

  const reading = readProposal(scope, args, timedAs(timezone, stored));

  if (reading && reading.kind !== "understood") {
    // Any other mistake goes back to the model now, not to the user after they answer.
    if (!stored) checkConfig(scope, findJobType(scope.core, jobType ?? ""), config ?? {});
    return asked(settleTime(scope, { for: "schedule", input: fields }, reading));
  }

  const change = saveSchedule(scope, {
    ...fields,
    timing: reading?.timing,
    timezone: reading?.zone ?? timezone,
  });
  return confirmed(scope, change, scheduleView(scope, change.item));
}
