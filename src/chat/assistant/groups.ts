import { isNull } from "drizzle-orm";
import { z } from "zod";
import { schedules, type Turn } from "../../db/tables.ts";
import type { ItemKind } from "../../engine/changes/change.ts";
import type { Scope } from "../../engine/scope.ts";
import type { ChatMessage, ToolCall } from "../../io/model/model.ts";
import { hintsAtJob, topicIn } from "../../language/index.ts";
import { mentions } from "../../language/mentions.ts";
import { namesMember } from "../people/whom.ts";
import { saidIn } from "./checks/heard.ts";
import { jobNamed } from "./checks/mend.ts";
import { lastChanged } from "./context.ts";
import { agendaTool } from "./tools/agenda.ts";
import { agreementsTool } from "./tools/agreements.ts";
import { changeTool } from "./tools/change.ts";
import { feedTool, queueTool } from "./tools/feed.ts";
import { listTool } from "./tools/list.ts";
import { logTool } from "./tools/log.ts";
import { moneyTool } from "./tools/money.ts";
import { noteTool } from "./tools/note.ts";
import { peopleTool } from "./tools/people.ts";
import { addReminderTool, reminderTool } from "./tools/reminder.ts";
import { ruleTool } from "./tools/rule.ts";
import { scheduleTool } from "./tools/schedule.ts";
import { addTaskTool, taskTool } from "./tools/task.ts";
import { defineTool, type Tool } from "./tools/tool.ts";

const groupSchema = z.enum(["schedules", "details", "feeds", "rules", "money", "lists"]);

/** `people` is of use only in a group chat, so it is never listed, and comes with a message that names a member. */
export type Group = z.infer<typeof groupSchema> | "people";

const GROUPS: Record<Group, { covers: string; tools: Tool[] }> = {
  schedules: { covers: "digests, briefings, news", tools: [scheduleTool] },
  details: {
    covers: "checklist, tags, notices, waiting, stock",
    tools: [taskTool, reminderTool, logTool, agreementsTool],
  },
  feeds: { covers: "blogs, channels, what to read", tools: [feedTool, queueTool] },
  rules: { covers: "whenever X happens do Y", tools: [ruleTool] },
  people: { covers: "", tools: [peopleTool] },
  money: { covers: "spending, paid subscriptions", tools: [moneyTool] },
  lists: { covers: "shopping", tools: [listTool] },
};

// In any language.
const SIGNS: [Group, RegExp][] = [
  ["feeds", /https?:|\p{L}\.\p{L}{2,}\//u],
  ["money", /\p{Sc}|\d ?(?:[円元원]|[A-Z]{3}\b)/u],
];

const GROUP_OF: Partial<Record<ItemKind, Group>> = {
  feed: "feeds",
  rule: "rules",
  transaction: "money",
  subscription: "money",
  list: "lists",
};

const loadTool = defineTool({
  name: "load_tools",
  describe: () =>
    `Call first to get tools for: ${groupSchema.options
      .map((name) => `${name} (${GROUPS[name].covers})`)
      .join("; ")}.`,
  input: z.object({ group: groupSchema }),
  nameOf: () => "",
  run: (_scope, { group }) => ({
    result: `Now call ${GROUPS[group].tools.map(({ name }) => name).join(" or ")}.`,
  }),
});

const ALWAYS = [addReminderTool, addTaskTool, changeTool, agendaTool, noteTool, loadTool];

/** Any of these can be called, offered or not. */
export const TOOLS = [...ALWAYS, ...Object.values(GROUPS).flatMap(({ tools }) => tools)];

/** A rarer group's tools come last, so that a server's cache of the others holds. */
export const offeredTools = (groups: Group[]): Tool[] => [
  ...(groups.includes("schedules") ? GROUPS.schedules.tools : []),
  ...ALWAYS,
  ...groups.flatMap((group) => (group === "schedules" ? [] : GROUPS[group].tools)),
];

export const callsIn = (steps: ChatMessage[]): ToolCall[] =>
  steps.flatMap((step) => (step.role === "assistant" ? (step.tool_calls ?? []) : []));

/** The groups that a turn has loaded or used, and those that its message hints at, which saves a round. */
export function groupsFor(scope: Scope, turn: Turn): Group[] {
  const calls = callsIn(turn.steps);
  const isLoaded = (group: Group): boolean =>
    calls.some(
      (call) => loads(call, group) || GROUPS[group].tools.some(({ name }) => name === call.function.name),
    );

  const loaded = groupSchema.options.filter((group) => group !== "schedules" && isLoaded(group));
  const groups = loaded.length > 0 ? loaded : hintedGroups(scope, turn.text);
  const hasSchedules = isLoaded("schedules") || groups.includes("feeds") || mayBeAboutJob(scope, turn);

  const all: Group[] = namesMember(scope, turn.text) ? [...groups, "people"] : groups;

  return hasSchedules ? ["schedules", ...all] : all;
}

function hintedGroups(scope: Scope, text: string): Group[] {
  const [last] = lastChanged(scope);
  const hinted =
    topicIn(text) ?? SIGNS.find(([, sign]) => sign.test(text))?.[0] ?? (last && GROUP_OF[last.kind]);

  return hinted ? [hinted] : [];
}

/** A small model puts anything that repeats into the tool for schedules, so it is left out where nothing speaks for it. */
function mayBeAboutJob(scope: Scope, turn: Turn): boolean {
  const said = saidIn(scope, turn);
  if (!said.clauses || hintsAtJob(`${said.text} ${said.before}`) || jobNamed(scope, said.text)) return true;

  const all = scope.rows(schedules).all(isNull(schedules.deletedAt));
  return lastChanged(scope)[0]?.kind === "schedule" || all.some(({ name }) => mentions(said.text, name));
}

function loads({ function: call }: ToolCall, group: string): boolean {
  return call.name === loadTool.name && call.arguments.includes(`"${group}"`);
}
