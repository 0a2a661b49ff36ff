import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import type { Attachment } from "../../../base/text/attachment.ts";
import { t } from "../../../base/text/t.ts";
import { findItem } from "../../../engine/changes/items.ts";
import { isOwnCard } from "../../../engine/outbox/sent.ts";
import type { Scope } from "../../../engine/scope.ts";
import { oneNamed } from "../../../features/agreements/names.ts";
import {
  deleteReminderOrTask,
  listReminders,
  nagEvery,
  type ReminderInput,
  saveReminder,
} from "../../../features/reminders/operations.ts";
import { pointsAtMessage } from "../../../language/index.ts";
import { mentions } from "../../../language/mentions.ts";
import { withOtherReading } from "../../questions/apply-time.ts";
import { askTime, settleTime, suggestTimes } from "../../questions/time.ts";
import { pinnedZone, readProposal, timedAs, timeFields } from "./proposal.ts";
import {
  asked,
  type Caller,
  confirmed,
  defineTool,
  required,
  type Tool,
  type ToolOutcome,
  toolId,
} from "./tool.ts";
import { reminderView } from "./views.ts";

const input = z.object({
  action: z.enum(["upsert", "list", "delete"]).default("upsert"),
  id: toolId,
  title: saveReminder.input.shape.title.describe("Copied from the message, untranslated"),
  when: timeFields.when.describe("In English"),
  priority: saveReminder.input.shape.priority,
  nagMinutes: z.number().int().min(1).optional().describe("Ring again this often until done"),
  timezone: timeFields.timezone,
  query: z.string().optional(),
  to: z.string().optional().describe("The name of another person in whose chat a new one is to ring"),
  tell: z.string().optional().describe("Who is told if it gets no answer: a name, me or nobody"),
  tellAfterMinutes: z.number().int().min(1).optional(),
});

type Args = z.output<typeof input>;

export const reminderTool = defineTool({
  name: "manage_reminder",
  describe: () => "Changes a reminder by its id, which list finds, or sets one that involves another person.",
  input,
  nameOf: (scope, id) => findItem(scope, "task", id).title,

  caution(scope, { action, id, title, to, tell }) {
    if (action === "delete") return { verb: "delete", what: findItem(scope, "task", required(id)).title };

    const other = action === "upsert" && (to ?? tell);
    if (!other) return null;

    const details = t("It concerns {name}.", { name: other });
    return id === undefined
      ? { verb: "add", what: title ?? "", details }
      : { verb: "change", what: findItem(scope, "task", id).title, details };
  },

  run(scope, args, caller): ToolOutcome {
    if (args.action === "upsert") return upsert(scope, args, caller);

    if (args.action === "list") {
      const { reminders, total } = listReminders(scope, { limit: 25, offset: 0, matching: args.query });

      return { result: { total, reminders: reminders.map((task) => reminderView(scope, task)) } };
    }

    const change = deleteReminderOrTask(scope, { id: required(args.id) });

    return confirmed(scope, change, reminderView(scope, change.item));
  },
});

// Unlike a priority, a quotation can be checked in any language.
const urgentWords = z.string().optional().describe("The user's words that call it important, if any");

/** A small model fills in every field that it sees, so it is offered only these. */
export const addReminderTool: Tool = {
  ...reminderTool,
  name: "add_reminder",
  describe: () => "Sets a new reminder.",
  input: input.extend({ urgentWords }),
  offered: input.pick({ title: true, when: true }).required({ title: true }).extend({ urgentWords }),
};

function crossingOf(scope: Scope, args: Args): Pick<ReminderInput, "sendTo" | "alert"> {
  const { to, tell, tellAfterMinutes: minutes } = args;
  const id = to && to !== "me" ? oneNamed(scope, to, "to") : undefined;

  return {
    sendTo: id === undefined || id === scope.workspace.chatId ? undefined : { id },
    alert: tell === "nobody" ? null : tell ? { name: tell === "me" ? null : tell, minutes } : undefined,
  };
}

/** In a group, a reply to a card may be only the way to reach the bot. */
function attachmentFor(scope: Scope, { quoted }: Caller, title: string): Attachment | undefined {
  if (!quoted) return undefined;

  const isAbout = pointsAtMessage(title) || mentions(title, quoted.text);
  return isAbout || !scope.workspace.isGroup || !isOwnCard(scope, quoted.messageId) ? quoted : undefined;
}

function upsert(scope: Scope, args: Args, caller: Caller): ToolOutcome {
  const { id, title, priority, nagMinutes } = args;
  const stored = id === undefined ? undefined : findItem(scope, "task", id);
  if (!stored && !title) throw new UserError("A new reminder needs a title.");

  const timezone = pinnedZone(scope, args.timezone);
  const nag = nagMinutes === undefined ? undefined : nagEvery(nagMinutes);
  const attachment = stored ? undefined : attachmentFor(scope, caller, title ?? "");
  const fields = { id, title, priority, timezone, nag, attachment, ...crossingOf(scope, args) };

  const reading = readProposal(scope, args, timedAs(timezone, stored));
  const purpose = { for: "reminder", input: fields } as const;

  if (reading && reading.kind !== "understood") return asked(settleTime(scope, purpose, reading));
  if (!reading && !stored) return asked(askTime(scope, purpose, t("When?"), suggestTimes(scope)));

  const change = saveReminder(scope, {
    ...fields,
    timing: reading?.timing,
    timezone: reading?.zone ?? timezone,
    nag: nag ?? reading?.nag,
    warnings: reading?.warnings,
  });
  const { result, card } = confirmed(scope, change, reminderView(scope, change.item));
  const saved = { for: "reminder", input: { id: change.item.id } } as const;

  return { result, card: withOtherReading(scope, card, saved, reading?.alternative) };
}
