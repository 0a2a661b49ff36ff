import { eq } from "drizzle-orm";
import { UserError } from "../../src/base/errors.ts";
import { type Message, message } from "../../src/base/text/message.ts";
import { phrase, t, word } from "../../src/base/text/t.ts";
import { doneByWords } from "../../src/chat/bulk/done.ts";
import { settleOverdue } from "../../src/chat/bulk/overdue.ts";
import { activityCard } from "../../src/chat/overview/activity.ts";
import { askForArgument, askForText } from "../../src/chat/questions/answers.ts";
import { askTime, USUAL_DAYS } from "../../src/chat/questions/time.ts";
import { addTask } from "../../src/chat/requests/tasks.ts";
import { taskIdOf } from "../../src/db/shapes/nudge.ts";
import { type OutboxRow, outbox, type Task } from "../../src/db/tables.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { undoChange } from "../../src/engine/changes/undo.ts";
import { longRows } from "../../src/engine/patience.ts";
import { ask, closeQuestion, findQuestion, type Purpose } from "../../src/engine/questions/question.ts";
import { lastDone } from "../../src/engine/runs/answering.ts";
import { briefingMessage } from "../../src/features/briefing/cards/briefing.ts";
import { reviewMessage } from "../../src/features/briefing/cards/look-back.ts";
import { alreadyDone } from "../../src/features/log/cards/who.ts";
import { nudgeMessage } from "../../src/features/rules/cards/nudges.ts";
import * as actions from "../../src/features/tasks/actions.ts";
import { taskList } from "../../src/features/tasks/cards/task-list.ts";
import { dropStepCard, policyCard, taskCard, taskForm } from "../../src/features/tasks/cards/tasks.ts";
import { removeStep } from "../../src/features/tasks/checklist.ts";
import {
  completeTask,
  findTask,
  listTasks,
  saveTask,
  tickStep,
} from "../../src/features/tasks/operations.ts";
import { tasksSought } from "../../src/features/tasks/picking.ts";
import { isOption } from "../../src/language/index.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";
import { repliedTo } from "../said.ts";
import { sourceOf } from "../source.ts";
import { showFile } from "./notes.ts";

const askForTask = (chat: Chat): Message =>
  askForArgument(
    chat,
    "task",
    t(
      "What is the task? A title is enough, and buttons set the rest. Or say it all: “Export the reel due Friday @GB ~2h !high”, with a step on each further line.",
    ),
  );

const QUESTIONS: Record<actions.TaskField, (task: Task) => [question: string, current?: string | undefined]> =
  {
    title: ({ title }) => [t("What should it be called?"), title],
    client: () => [t("Which client or project is it for? “None” clears it.")],
    estimate: () => [t("How long will it take? Such as 2h, 45 min or 3 days. “None” clears it.")],
    steps: ({ checklist }) => [
      t("Send the whole checklist, a step on each line. “None” clears it."),
      checklist.map(({ text }) => text).join("\n"),
    ],
    waiting: () => [t("Who are you waiting for?")],
    policy: () => [t("How long before the deadline? Such as “3 days, 2 hours, the morning of”.")],
    details: ({ details }) => [t("What else should it say? “None” clears it."), details ?? undefined],
    tags: ({ tags }) => [t("Which tags? “None” clears them."), tags.map((tag) => `#${tag}`).join(" ")],
  };

const VIEWS = { card: taskCard, edit: taskForm, policy: policyCard };

function task(chat: Chat, text: string, ctx: BotContext): void {
  const source = sourceOf(chat, ctx);
  const said = text || source.attachment?.text.split("\n")[0]?.slice(0, 200);

  chat.say(...(said ? addTask(chat, said, source) : [askForTask(chat)]));
}

function list(chat: Chat, words: string): Message {
  const text = isOption("activeTasks", words) ? "" : words;
  const view = isOption("waitingTasks", text) ? "waiting" : isOption("doneTasks", text) ? "done" : "active";
  const search =
    view === "active" && text ? { id: ask(chat, { kind: "search", query: text }), query: text } : undefined;

  const [only, other] =
    search && !tasksSought(chat, text).among
      ? listTasks(chat, { matching: text, limit: 2, offset: 0 }).tasks
      : [];

  return only && !other ? taskCard(chat, only) : taskList(chat, view, 0, search);
}

function done(chat: Chat, words: string, ctx: BotContext): Message {
  return words
    ? doneByWords(chat, words, repliedTo(ctx.message)?.message_id)
    : askForArgument(chat, "done", t("What is done? Send a word of its title, or its number on a list."));
}

function sentNudge(chat: Chat, rowId: number): OutboxRow {
  const row = chat.rows(outbox).get(rowId);
  if (!row?.nudge) throw new UserError(phrase("That notice is too old. /tasks has the task."));

  return row;
}

function batchOf(chat: Chat, { batchId }: OutboxRow): OutboxRow[] {
  return longRows(chat, outbox, eq(outbox.batchId, batchId ?? 0));
}

function redraw(chat: Chat, row: OutboxRow): void {
  chat.show(nudgeMessage(chat, batchOf(chat, row), row.sentAt ?? chat.now));
}

export const tasks = new Feature()
  .onCommand("task", task)
  .onCommand("tasks", (chat, text) => chat.say(list(chat, text)))
  .onCommand("done", (chat, text, ctx) => chat.say(done(chat, text, ctx)))
  .onPress(actions.showTaskFile, (chat, [id]) => showFile(chat, findTask(chat, id)))
  .onPress(actions.keepAsTask, (chat, [id]) => {
    const { text, messageId, attachment = null } = findQuestion(chat, id, "unsorted");
    closeQuestion(chat, id);

    const [first, ...others] = addTask(chat, text, { messageId, attachment });
    if (first) chat.show(first);
    chat.say(...others);
  })
  .onCommand("activity", (chat) => chat.say(activityCard(chat, 0)))
  .onCommand("briefing", (chat) => {
    const nothing = t(
      "There is nothing on today. “Briefing every weekday at 8am” sends one whenever there is.",
    );

    chat.say(message(briefingMessage(chat) ?? nothing));
  })
  .onCommand("review", (chat) => chat.say(message(reviewMessage(chat))))
  .onPressShow(actions.activityPage, (chat, [page]) => activityCard(chat, page))
  .onPressShow(actions.tasksPage, (chat, [view, id, page]) =>
    taskList(chat, view, page, id ? { id, query: findQuestion(chat, id, "search").query } : undefined),
  )
  .onPressShow(actions.newTask, (chat) => askForTask(chat))
  .onPressShow(actions.openTask, (chat, [id, view]) => VIEWS[view](chat, findTask(chat, id)))
  .onPress(actions.showTask, (chat, [id]) => chat.say(taskCard(chat, findTask(chat, id))))
  .onPressShow(actions.tickTask, (chat, [id, index, mark, done]) =>
    taskCard(chat, tickStep(chat, { id, index, mark, done }).item),
  )
  .onPressShow(actions.addSteps, (chat, [id]) => {
    const { id: taskId, title } = findTask(chat, id);

    return askForText(
      chat,
      { kind: "newSteps", taskId },
      t("What should I add to “{title}”? Send a step on each line.", { title }),
    );
  })
  .onPressShow(actions.chooseStepToDrop, (chat, [id]) => dropStepCard(chat, findTask(chat, id)))
  .onPressShow(actions.dropStep, (chat, [id, index, mark]) =>
    receipt(chat, removeStep(chat, { id, index, mark })),
  )
  .onPressShow(actions.finishTask, (chat, [id, dueAt]) => receipt(chat, completeTask(chat, { id, dueAt })))
  .onPressShow(actions.reopenTask, (chat, [id]) => receipt(chat, saveTask(chat, { id, status: "open" })))
  .onPressShow(actions.rankTask, (chat, [id, priority]) =>
    taskForm(chat, saveTask(chat, { id, priority }).item),
  )
  .onPressShow(actions.choosePolicy, (chat, [id, kind]) =>
    receipt(chat, saveTask(chat, { id, policy: { kind } })),
  )
  .onPressShow(actions.editTask, (chat, [taskId, field]) =>
    askForText(chat, { kind: "taskField", taskId, field }, ...QUESTIONS[field](findTask(chat, taskId))),
  )
  .onPressShow(actions.retimeTask, (chat, [id, which]) => {
    const { title } = findTask(chat, id);
    const [purpose, question]: [Purpose, string] =
      which === "due"
        ? [{ for: "task", input: { id, title } }, t("When is it due? It can repeat, too.")]
        : [{ for: "followUp", taskId: id }, t("When should I remind you to follow up?")];

    return askTime(chat, purpose, question, USUAL_DAYS[purpose.for]);
  })
  .onPress(actions.nudgeDone, (chat, [rowId]) => {
    const row = sentNudge(chat, rowId);
    const { id, status, completedAt, dueAt } = findTask(chat, (row.nudge && taskIdOf(row.nudge)) ?? 0);
    const isFinished = status === "done" || (completedAt ?? 0) >= (row.sentAt ?? chat.now);

    if (isFinished) chat.toast(word(alreadyDone(chat, lastDone(chat, id))));
    else
      completeTask(chat, { id, dueAt: row.nudge && "dueAt" in row.nudge ? row.nudge.dueAt : (dueAt ?? 0) });
    redraw(chat, row);
  })
  .onPress(actions.nudgeAll, (chat, [rowId, choice]) => {
    const row = sentNudge(chat, rowId);
    const told = new Set(batchOf(chat, row).map(({ nudge }) => nudge && taskIdOf(nudge)));
    const card = settleOverdue(chat, choice, row.sentAt ?? chat.now, ({ id }) => told.has(id));

    redraw(chat, row);
    chat.say(card);
  })
  .onPress(actions.nudgeUndo, (chat, [rowId, changeId]) => {
    undoChange(chat, { id: changeId });
    redraw(chat, sentNudge(chat, rowId));
  });
