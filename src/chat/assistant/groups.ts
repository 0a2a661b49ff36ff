import { isNull } from "drizzle-orm";
import { z } from "zod";
import { schedules, type Turn } from "../../db/tables.ts";
import type { ItemKind } from "../../engine/changes/change.ts";
import type { Scope } from "../../engine/scope.ts";
import { calendarName } from "../../features/calendars/events.ts";
import { listCalendars } from "../../features/calendars/operations.ts";
import type { ChatMessage, ToolCall } from "../../io/model/model.ts";
import { saysEvery, saysRemind } from "../../language/foreign.ts";
import { hintsAtJob, topicIn } from "../../language/index.ts";
import { mentions } from "../../language/mentions.ts";
import { namesMember } from "../people/whom.ts";
import type { Said } from "./checks/heard.ts";
import { lastChanged } from "./context.ts";
import { agendaTool } from "./tools/agenda.ts";
import { agreementsTool } from "./tools/agreements.ts";
import { calendarTool } from "./tools/calendar.ts";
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
import { jobDescribed, speaksOfJob } from "./tools/schedule-config.ts";
import { addTaskTool, taskTool } from "./tools/task.ts";
import { defineTool, type Tool } from "./tools/tool.ts";

const groupSchema = z.enum(["schedules", "details", "feeds", "rules", "money", "lists"]);

/**
 * Two are never listed. `people` is of use only in a group chat, and comes with a message that names a member.
 * `calendars` comes with one that may be about a calendar that the chat follows.
 */
export type Group = z.infer<typeof groupSchema> | "people" | "calendars";

const GROUPS: Record<Group, { covers: string; tools: Tool[] }> = {
  schedules: { covers: "digests, briefings, news", tools: [scheduleTool] },
  details: {
    covers: "checklist, tags, notices, waiting, stock",
    tools: [taskTool, reminderTool, logTool, agreementsTool],
  },
  feeds: { covers: "blogs, channels, what to read", tools: [scheduleTool, feedTool, queueTool] },
  rules: { covers: "whenever X happens do Y", tools: [ruleTool] },
  calendars: { covers: "", tools: [calendarTool] },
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
  schedule: "schedules",
  feed: "feeds",
  rule: "rules",
  transaction: "money",
  subscription: "money",
  list: "lists",
  calendar: "calendars",
};

export const loadTool = defineTool({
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

/** The way out of a round in which the model must make a call. */
export const talkTool = defineTool({
  name: "just_talk",
  describe: () => "Only if no other tool can help.",
  input: z.object({ why: z.enum(["small talk", "impossible", "unclear"]).optional() }),
  nameOf: () => "",
  run: () => ({ result: "Nothing is changed. Answer in words." }),
});

const ALWAYS = [addReminderTool, addTaskTool, changeTool, agendaTool, noteTool, loadTool, talkTool];

/** A group's tools come last, so that a server's cache of the others holds. */
export const offeredTools = (groups: Group[]): Tool[] => [
  ...new Set([...ALWAYS, ...groups.flatMap((group) => GROUPS[group].tools)]),
];

/** Any of these can be called, offered or not. */
export const TOOLS = offeredTools(Object.keys(GROUPS) as Group[]);

export const mainToolOf = (group: Group): string =>
  (GROUPS[group].tools.find((tool) => tool !== scheduleTool) ?? scheduleTool).name;

export const callsIn = (steps: ChatMessage[]): ToolCall[] =>
  steps.flatMap((step) => (step.role === "assistant" ? (step.tool_calls ?? []) : []));

/** The groups that a turn has loaded or used, or else the one that its message hints at, which saves a round. */
export function groupsFor(scope: Scope, turn: Turn, said: Said): Group[] {
  const calls = callsIn(turn.steps);
  const loaded = groupSchema.options.filter((group) => calls.some((call) => loads(call, group)));
  // A model that is held to a call can make only one that it is offered.
  const suggested = turn.steps[1]?.content?.includes(`- ${taskTool.name}`)
    ? "details"
    : hintedGroup(scope, said);
  const groups = loaded.length > 0 ? loaded : [suggested ?? []].flat();

  const has = (tools: Tool[], call: ToolCall): boolean =>
    tools.some(({ name }) => name === call.function.name);
  const used = calls
    .filter((call) => !has(offeredTools(groups), call))
    .flatMap((call) => groupSchema.options.find((group) => has(GROUPS[group].tools, call)) ?? []);

  const people: Group[] = namesMember(scope, turn.text) ? ["people"] : [];

  const calendars: Group[] = mayBeAboutCalendar(scope, said) ? ["calendars"] : [];

  return [...new Set([...groups, ...used, ...people, ...calendars])];
}

export function topicOf({ text }: Said): Group | undefined {
  return topicIn(text) ?? SIGNS.find(([, sign]) => sign.test(text))?.[0];
}

/** No word tells that in a language that no pack reads. */
function mayBeAboutCalendar(scope: Scope, { text, clauses }: Said): boolean {
  const all = listCalendars(scope, {});

  return all.length > 0 && (!clauses || all.some((calendar) => mentions(text, calendarName(calendar))));
}

function hintedGroup(scope: Scope, said: Said): Group | undefined {
  if (topicOf(said) !== "rules" && jobDescribed(scope, said)) return "schedules";

  const [last] = lastChanged(scope);

  return topicOf(said) ?? (mayBeAboutJob(scope, said) ? "schedules" : last && GROUP_OF[last.kind]);
}

/** A small model puts anything that repeats into the tool for schedules, so it is left out where nothing speaks for it. */
function mayBeAboutJob(scope: Scope, { text, before, clauses }: Said): boolean {
  if (speaksOfJob(scope, text) || hintsAtJob(before)) return true;
  if (!clauses && saysEvery(text) && !saysRemind(text)) return true;

  const all = scope.rows(schedules).all(isNull(schedules.deletedAt));
  return all.some(({ name }) => mentions(text, name));
}

function loads({ function: call }: ToolCall, group: string): boolean {
  return call.name === loadTool.name && call.arguments.includes(`"${group}"`);
}
