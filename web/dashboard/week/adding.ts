// The quick-add line is put to the chat's own readers, so that both read it alike and ask the same questions.

import { UserError } from "../../../src/base/errors.ts";
import type { Message } from "../../../src/base/text/message.ts";
import { phrase } from "../../../src/base/text/t.ts";
import { requestContext } from "../../../src/chat/people/whom.ts";
import { settleTime } from "../../../src/chat/questions/time.ts";
import { readReminderLines } from "../../../src/chat/requests/lines.ts";
import { settleLine } from "../../../src/chat/requests/reminders.ts";
import { addTask } from "../../../src/chat/requests/tasks.ts";
import { together } from "../../../src/engine/changes/together.ts";
import type { Scope } from "../../../src/engine/scope.ts";
import { readScheduleRequest, taskTextIn } from "../../../src/language/index.ts";
import type { Typed } from "../typed.ts";
import { converse, type Reply } from "./dialogue.ts";
import { onTrial } from "./trial.ts";

const NO_MESSAGE = { messageId: null, attachment: null };

/** `bulkId` is null if the line changes nothing. */
export type Outcome = Reply & { bulkId: number | null };

/** What adding the line does. It is stored only if `keeps` says so, which makes a preview exact. */
export function tryLine(scope: Scope, typed: Typed, keeps = (_outcome: Outcome): boolean => false): Outcome {
  // An answer may change the chat's settings, which the scope would go on showing.
  const own = { ...scope };

  function add(): Outcome {
    const { bulkId, result } = together(own, () => converse(own, () => request(own, typed), typed.picks));

    return { ...result, bulkId };
  }

  return onTrial(scope, add, keeps);
}

/** Whether Add may store it: nothing is left to ask, and any choice was made for these words. */
export const isSettled = (outcome: Outcome): outcome is Outcome & { bulkId: number } =>
  !outcome.isAsking && !outcome.isAstray && outcome.bulkId !== null;

function request(scope: Scope, typed: Typed): Message | undefined {
  const [, kind = typed.kind, line = ""] = /^(?:\/(task|remind)\s+)?(.*)/s.exec(typed.line ?? "") ?? [];
  if (line === "") throw new UserError(phrase("Type what and when, such as “call Dana tomorrow at 9am”."));
  if (scope.workspace.timezone === null)
    throw new UserError(phrase("This chat has no time zone yet. Set it with /settings in the chat."));

  const task = taskTextIn(line) ?? (kind === "task" ? line : null);
  if (task !== null) return addTask(scope, task, NO_MESSAGE).at(-1);

  // "Digest every day at 8am" is no reminder to make one.
  const context = requestContext(scope);
  const jobWords = Object.fromEntries(scope.core.jobTypes.map(({ type, words }) => [type, words]));
  const schedule = readScheduleRequest(line, context, jobWords);
  if (schedule && schedule.kind !== "unclear" && !readReminderLines(line, context, false)[0]?.reading.cued)
    return settleTime(scope, { for: "schedule", input: { jobType: schedule.jobType } }, schedule);

  const [reminder, another] = readReminderLines(line, context, true);
  if (!reminder || another) throw new UserError(phrase("Type one reminder, with what and when."));

  return settleLine(scope, reminder, NO_MESSAGE);
}
