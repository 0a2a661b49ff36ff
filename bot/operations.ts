import type { MiddlewareFn } from "grammy";
import { message } from "../src/base/text/message.ts";
import { paragraphs } from "../src/base/text/rich.ts";
import { t, word } from "../src/base/text/t.ts";
import { answerBulkWith, askHowToClear } from "../src/chat/bulk/apply.ts";
import { applyEdit } from "../src/chat/edits/apply.ts";
import { whyCard } from "../src/chat/overview/why.ts";
import { answerWho } from "../src/chat/people/answer.ts";
import { excuseFromTurns } from "../src/chat/people/assign.ts";
import { care } from "../src/chat/people/caring.ts";
import { agendaOf, whoseCard } from "../src/chat/people/finding.ts";
import { askWhoseZone } from "../src/chat/people/zones.ts";
import { answerYesOrNo } from "../src/chat/questions/confirmation.ts";
import { settleTime } from "../src/chat/questions/time.ts";
import {
  answerAboutEvents,
  askWhichCalendar,
  doOnCalendars,
  remindOfEvents,
} from "../src/chat/requests/calendars.ts";
import { askWhichList, doOnList } from "../src/chat/requests/lists.ts";
import { answerWithoutModel, reword, runNow } from "../src/chat/requests/standing.ts";
import { setWatch } from "../src/chat/requests/watches.ts";
import { pickItems } from "../src/chat/requests/which.ts";
import { setNickname } from "../src/engine/access/members.ts";
import { receipt } from "../src/engine/changes/hooks.ts";
import { findItem } from "../src/engine/changes/items.ts";
import { lastAct } from "../src/engine/changes/last.ts";
import { undoChange } from "../src/engine/changes/undo.ts";
import { makesEpisodes } from "../src/engine/plugins/settings.ts";
import { closeQuestion, stopListening } from "../src/engine/questions/question.ts";
import { skipDuring, withDaysOff } from "../src/features/calendars/days-off.ts";
import { subscribeToEach } from "../src/features/feeds/typed.ts";
import { listenToNote } from "../src/features/podcasts/operations.ts";
import { changeSteps } from "../src/features/tasks/checklist.ts";
import { findZones } from "../src/language/index.ts";
import type { Intent } from "../src/language/intent.ts";
import type { BotContext, BotParts, Chat } from "./context.ts";
import { answerQuestion } from "./features/agenda.ts";
import { alertInWords, answerInWords, offerToDecline } from "./features/agreements.ts";
import { answerTriage } from "./features/bulk.ts";
import {
  alreadyDone,
  editItems,
  editRows,
  editSelection,
  skipRings,
  whichItem,
  whichRing,
} from "./features/changes.ts";
import { examples, podcastHelp } from "./features/help.ts";
import { importFile } from "./features/imports.ts";
import { saidIn } from "./features/lists.ts";
import { answerCharge, spend } from "./features/money.ts";
import { remember, saveFile, saveLinks } from "./features/notes.ts";
import { answerText, answerTime, retime } from "./features/questions.ts";
import { remind } from "./features/reminders.ts";
import { finishRings, snoozeRings } from "./features/rings.ts";
import { showSchedules } from "./features/schedules.ts";
import { answerZone, offerPause, offerZone, pauseExcept } from "./features/settings.ts";
import { reopen } from "./features/undo.ts";
import { askModel, offerToKeep } from "./features/unread.ts";
import { repliedTo } from "./said.ts";

type Operation<Of> = (ctx: BotContext, intent: Of) => unknown;
type Operations = { [Of in Intent as Of["kind"]]: Operation<Of> };

/** An operation that runs whole inside the update's transaction. */
function committing<Of>(step: (chat: Chat, intent: Of, ctx: BotContext) => void): Operation<Of> {
  return (ctx, intent) => ctx.commit((chat) => step(chat, intent, ctx));
}

/** The one table from what a message asks for to what is done about it. */
export function performer(
  parts: BotParts,
  runCommand: MiddlewareFn<BotContext>,
): (ctx: BotContext, intent: Intent) => Promise<void> {
  const operations: Operations = {
    command(ctx, { name, text }) {
      ctx.said = { ...ctx.said, command: name, text };
      return runCommand(ctx, async () => {});
    },
    answerTime: committing(answerTime),
    answerMoney: committing((chat, { questionId, value }) => answerCharge(chat, questionId, value)),
    answerText: committing(answerText),
    answerYesOrNo: committing((chat, { questionId, isYes }) =>
      chat.say(answerYesOrNo(chat, questionId, isYes)),
    ),
    answerZone,
    answerWho: committing((chat, { questionId, people }) => chat.say(...answerWho(chat, questionId, people))),
    agendaOf: committing((chat, { who, agenda }) => chat.say(agendaOf(chat, { people: [who] }, agenda))),
    whose: committing((chat, { words }) => chat.say(whoseCard(chat, words))),
    absent: committing((chat, { who, until }) => chat.say(...excuseFromTurns(chat, who, until))),
    async ownPlace(ctx, { place }) {
      const found = await findZones(place);

      if (found.length > 0) ctx.commit((chat) => chat.say(askWhoseZone(found)));
      else await perform(ctx, { kind: "unread" });
    },
    forgetName: committing((chat, { name }) => {
      setNickname(chat, name, null);
      chat.say(t("I will ask who “{name}” is, unless someone has that name.", { name }));
    }),
    caring: committing((chat, said, ctx) => chat.say(care(chat, said, repliedTo(ctx.message)?.message_id))),
    leaveAlone: committing(offerToDecline),
    notDone: committing((chat, { runId }) => reopen(chat, runId)),
    correct: committing((chat, { edits }) => {
      const act = lastAct(chat);

      if (act && "change" in act) undoChange(chat, act.change);
      editItems(chat, { kind: "edit", edits });
    }),
    shareLocation: offerZone,
    finishRings: committing(finishRings),
    snoozeRings: committing(snoozeRings),
    skipRings: committing(skipRings),
    whichRing: committing(whichRing),
    alreadyDone: committing(alreadyDone),
    edit: committing(editItems),
    alert: committing(alertInWords),
    answerRequest: committing(answerInWords),
    editMany: committing(editSelection),
    editRows: committing(editRows),
    clearOverdue: committing((chat) => chat.say(askHowToClear(chat))),
    answerBulk: committing((chat, { questionId, edit }) => chat.say(answerBulkWith(chat, questionId, edit))),
    answerTriage: committing(answerTriage),
    restore: committing((chat, { changeId }) => chat.say(receipt(chat, undoChange(chat, { id: changeId })))),
    whichItem: committing(whichItem),
    answerWhich: committing((chat, { questionId, positions }) =>
      chat.say(pickItems(chat, questionId, positions)),
    ),
    retime: committing(retime),
    remind: committing(remind),
    spend: committing((chat, intent, ctx) => {
      spend(chat, intent, ctx);
      for (const item of intent.finishes) chat.say(applyEdit(chat, item, { kind: "finish" }));
    }),
    schedule: committing((chat, { jobType, config, exceptDuring, reading }) =>
      chat.say(settleTime(chat, { for: "schedule", input: { jobType, config, exceptDuring } }, reading)),
    ),
    questionWithoutModel: committing((chat, { request }) => chat.say(answerWithoutModel(chat, request))),
    reword: committing((chat, { scheduleId, change }) => chat.say(reword(chat, scheduleId, change))),
    runNow: committing((chat, { scheduleId }) => chat.say(runNow(chat, scheduleId))),
    watch: committing((chat, intent) => chat.say(setWatch(chat, intent))),
    stopPodcast: committing((chat) => showSchedules(chat, (each) => makesEpisodes(chat, each))),
    list: committing((chat, { list, deed }, ctx) => chat.say(doOnList(chat, list, deed, saidIn(ctx)))),
    lists: committing((chat, { requests }) =>
      chat.say(...requests.map(({ list, deed }) => doOnList(chat, list, deed))),
    ),
    whichList: committing((chat, intent) => chat.say(askWhichList(chat, intent))),
    steps: committing((chat, { taskId, edit }) =>
      chat.say(receipt(chat, changeSteps(chat, { ...edit, id: taskId }))),
    ),
    remember: committing(remember),
    saveLinks: committing(saveLinks),
    saveFile,
    async import(ctx, { otherwise }) {
      if (!(await importFile(parts, ctx))) await perform(ctx, otherwise);
    },
    subscribe: committing((chat, { addresses }) => subscribeToEach(chat, addresses)),
    calendar: committing((chat, { ids, deed }) => chat.say(...doOnCalendars(chat, ids, deed))),
    whichCalendar: committing((chat, { ids, deed }) => chat.say(askWhichCalendar(chat, ids, deed))),
    events: committing((chat, { calendarIds, question }) =>
      chat.say(answerAboutEvents(chat, calendarIds, question)),
    ),
    remindOfEvent: committing((chat, { eventIds, request, questionId }, { msgId }) => {
      if (questionId !== undefined) closeQuestion(chat, questionId);
      stopListening(chat);
      chat.say(...remindOfEvents(chat, eventIds, { sourceMessageId: msgId, ...request }));
    }),
    skipDuring: committing((chat, { item: { kind, id }, days, skips }) => {
      const exceptDuring = withDaysOff(chat, findItem(chat, kind, id), days, skips);
      chat.say(receipt(chat, skipDuring(chat, { kind, id, exceptDuring })));
    }),
    listen: committing((chat, { noteId }) => listenToNote(chat, { id: noteId })),
    why: committing((chat, { words }) => chat.say(whyCard(chat, words))),
    question: committing(answerQuestion),
    away: committing((chat, { words }) => offerPause(chat, words)),
    pauseExcept: committing(pauseExcept),
    greet: committing((chat) => chat.say(message(paragraphs(t("👋 Hello."), examples())))),
    thank: committing((chat, { isForRing }) => isForRing || chat.say("👍")),
    refuse: committing((chat, { reason }) => chat.say(`⚠️ ${word(reason)}`)),
    unreadPodcast: committing((chat) => chat.say(podcastHelp())),
    unread: committing((chat, _intent, ctx) => (parts.model ? askModel : offerToKeep)(chat, ctx)),
    empty: committing((chat) => chat.say(t("Tell me what and when, or see /help."))),
  };

  async function perform(ctx: BotContext, intent: Intent): Promise<void> {
    await (operations[intent.kind] as Operation<Intent>)(ctx, intent);
  }

  return perform;
}
