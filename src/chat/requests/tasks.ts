import { UserError } from "../../base/errors.ts";
import { type Message, message } from "../../base/text/message.ts";
import { code } from "../../base/text/rich.ts";
import { phrase, t } from "../../base/text/t.ts";
import type { Task } from "../../db/tables.ts";
import { receipt } from "../../engine/changes/hooks.ts";
import { type Scope, timeContext } from "../../engine/scope.ts";
import { daysOffNamed } from "../../features/calendars/days-off.ts";
import type { TaskField } from "../../features/tasks/actions.ts";
import { findTask, saveTask, type TaskInput } from "../../features/tasks/operations.ts";
import { customPolicy, estimateIn, isClient, readTask } from "../../features/tasks/typed.ts";
import { isNothing, readAssignees, stepsIn, stockInRequest, type TypedTask } from "../../language/index.ts";
import { withoutDaysOff } from "../../language/intent/calendars.ts";
import type { Whom } from "../../language/whom.ts";
import { type Line, settleLines } from "../bulk/lines.ts";
import { askWho } from "../people/question.ts";
import { assignmentOf, companyOf, sureAssignment } from "../people/whom.ts";
import { settleTime } from "../questions/time.ts";
import { mayRepeat, taskLines } from "./lines.ts";
import type { Source } from "./reminders.ts";
import { remindersMadeBy, removal } from "./revision.ts";

type Settling = Pick<TypedTask, "deadline" | "followUp"> & { input: TaskInput };

/** Adds the task that the text describes, or asks about its deadline first. A list makes a task of each line. */
export function addTask(scope: Scope, text: string, source: Source): Message[] {
  const listed = taskLines(text);
  if (listed.length < 2) return addOneTask(scope, text, source);

  return settleLines(
    scope,
    listed.map((line) => ({ text: line, settle: () => addOneTask(scope, line, source) })),
  );
}

const assigneesIn = (scope: Scope, text: string): ReturnType<typeof readAssignees> =>
  readAssignees(text, companyOf(scope), (name) => isClient(scope, name));

function withStock(scope: Scope, text: string): { typed: TypedTask; stock?: TaskInput["stock"] } {
  const stocked = stockInRequest(text);
  const typed = stocked && readTask(scope, stocked.text);

  return stocked && typed?.deadline && mayRepeat(typed.deadline, timeContext(scope))
    ? { typed, stock: stocked.stock }
    : { typed: readTask(scope, text) };
}

/** `answered` is what a question about its names came to. */
export function addOneTask(
  scope: Scope,
  text: string,
  source: Source,
  answered?: { whom: Whom; prefix: string },
): Message[] {
  const { messageId, attachment } = source;
  const { text: rest, whom: named } = assigneesIn(scope, text);
  const { whom = named, prefix = "" } = answered ?? {};
  const { text: own = rest, exceptDuring } =
    withoutDaysOff(rest, (words) => daysOffNamed(scope, words)) ?? {};
  const { typed, stock } = withStock(scope, own);

  const question = whom && askWho(scope, whom, { for: "task", text, source }, typed.input.title);
  if (question) return [question];

  const replies = settleTask(scope, typed, {
    title: prefix + typed.input.title,
    exceptDuring,
    stock,
    assignment: whom && assignmentOf(scope, whom),
    details: attachment?.text || undefined,
    attachment: attachment?.media && { ...attachment, text: "" },
    sourceMessageId: messageId ?? undefined,
    sourceLine: text,
  });
  if (!typed.longerClient) return replies;

  const hint = t.rich("The client is “{client}”. If it is “{longer}”, edit your message to say {mention}.", {
    client: typed.input.client ?? "",
    longer: typed.longerClient,
    mention: code(`@${typed.longerClient.replaceAll(" ", "_")}`),
  });
  return [message(hint), ...replies];
}

function settleTask(scope: Scope, { input, deadline, followUp }: Settling, more: TaskInput): Message[] {
  const followUpAt =
    followUp?.kind === "understood" && followUp.timing.kind === "once" ? followUp.timing.at : undefined;
  const whole = { ...input, followUpAt, ...more };
  const isUnsettled = followUp !== null && followUpAt === undefined;

  if (deadline && !isUnsettled) return [settleTime(scope, { for: "task", input: whole }, deadline)];
  if (deadline && deadline.kind !== "understood")
    throw new UserError(
      phrase(
        "Both the deadline and the follow-up could mean two times. Nothing is saved; write them out in full.",
      ),
    );

  const change = saveTask(scope, {
    ...whole,
    ...(deadline && { timing: deadline.timing, timezone: deadline.zone }),
  });
  return [
    receipt(scope, change),
    ...(isUnsettled ? [settleTime(scope, { for: "followUp", taskId: change.item.id }, followUp)] : []),
  ];
}

/** Brings the task that a message made, and any others that it made, in line with its edited text. */
export function reviseTask(scope: Scope, first: Task, text: string): Message[] {
  const messageId = first.sourceMessageId;
  const made = messageId === null ? [first] : remindersMadeBy(scope, messageId);
  const listed = taskLines(text);
  if (made.length < 2 && listed.length < 2) return reviseOne(scope, first, text);

  const unmatched = made.filter((task) => task.deletedAt === null && !listed.includes(task.sourceLine ?? ""));
  const edited = listed
    .filter((line) => !made.some(({ sourceLine }) => sourceLine === line))
    .map((line): Line => {
      const task = unmatched.shift();
      const source = { messageId, attachment: null };

      return {
        text: line,
        settle: () => (task ? reviseOne(scope, task, line) : addOneTask(scope, line, source)),
      };
    });

  return settleLines(scope, [...edited, ...unmatched.map((task) => removal(scope, task))]);
}

/** Only what the edit touched is changed, so ticks and whatever was set by button stand. */
function reviseOne(scope: Scope, task: Task, text: string): Message[] {
  if (task.deletedAt !== null || text === task.sourceLine) return [];

  const asSent = { ...scope, saidAt: task.createdAt };
  const [was, is] = [assigneesIn(scope, task.sourceLine ?? task.title), assigneesIn(scope, text)];
  const [before, after] = [readTask(asSent, was.text), readTask(asSent, is.text)];
  const differs = (one: unknown, other: unknown): boolean => JSON.stringify(one) !== JSON.stringify(other);
  const time = (reading: TypedTask["deadline"]): unknown => reading && { ...reading, title: "" };

  const cleared: TaskInput = {
    priority: "normal",
    client: null,
    estimateMinutes: null,
    waitingFor: null,
    tags: [],
    checklist: [],
  };
  const changed = Object.entries(after.input)
    .filter(([key, value]) => differs(value, before.input[key as keyof TypedTask["input"]]))
    .map(([key, value]) => [key, value ?? cleared[key as keyof TaskInput]]);
  const input: TaskInput = Object.fromEntries(changed);
  input.checklist &&= keepingTicks(task, input.checklist);

  if (differs(was.whom, is.whom)) input.assignment = sureAssignment(scope, is.whom ?? { people: [] });

  const now = readTask(scope, is.text);
  const deadline = differs(time(before.deadline), time(after.deadline))
    ? (now.deadline ?? { kind: "understood" as const, timing: { kind: "none" as const } })
    : null;
  const followUp = differs(before.followUp, after.followUp) ? now.followUp : null;

  return settleTask(
    scope,
    { input, deadline, followUp },
    { id: task.id, sourceLine: text, ...(before.followUp && !after.followUp && { followUpAt: null }) },
  );
}

function keepingTicks(
  { checklist }: Task,
  steps: { text: string; done?: boolean | undefined }[],
): Task["checklist"] {
  const ticked = checklist.filter(({ done }) => done).map(({ text }) => text);

  return steps.map(({ text, done }) => ({ text, done: done || ticked.includes(text) }));
}

/** The typed answer to one of the form's fields. */
export function setTaskField(scope: Scope, id: number, field: TaskField, text: string): Message {
  return receipt(scope, saveTask(scope, { id, ...typedTaskField(scope, id, field, text) }));
}

export function typedTaskField(scope: Scope, id: number, field: TaskField, text: string): TaskInput {
  const value = text === "" || isNothing(text) ? null : text;

  const fields: Record<TaskField, () => TaskInput> = {
    title: () => ({ title: text }),
    client: () => ({ client: value?.replace(/^@/, "") ?? null }),
    details: () => ({ details: value }),
    waiting: () => ({ waitingFor: value }),
    tags: () => ({ tags: value?.split(/[\s,;]+/) ?? [] }),
    policy: () => ({ policy: value ? customPolicy(value) : { kind: "none" } }),
    estimate() {
      const estimateMinutes = value === null ? null : estimateIn(scope, value);
      if (value && !estimateMinutes)
        throw new UserError(phrase("Write it with its unit, like 2h, 45 min or 3 days. Or send /cancel."));

      return { estimateMinutes };
    },
    steps() {
      const steps = stepsIn(value?.split(value.includes("\n") ? "\n" : /[,;]\s/) ?? []);

      return { checklist: keepingTicks(findTask(scope, id), steps) };
    },
  };

  return fields[field]();
}
