import { UserError } from "../../src/base/errors.ts";
import type { Message } from "../../src/base/text/message.ts";
import { phrase, t } from "../../src/base/text/t.ts";
import { askNewTime, changeRow, type RowChange, undoRow } from "../../src/chat/agenda/acts.ts";
import { agendaList, answerTo, spanCard } from "../../src/chat/agenda/answers.ts";
import { listCard } from "../../src/chat/agenda/list-card.ts";
import { rowCard } from "../../src/chat/agenda/row-card.ts";
import { findList, findStanding, listReaching, startList } from "../../src/chat/agenda/stored.ts";
import { agendaOf } from "../../src/chat/people/finding.ts";
import { companyOf } from "../../src/chat/people/whom.ts";
import { isTask } from "../../src/db/tables.ts";
import { stopListening } from "../../src/engine/questions/question.ts";
import type { Timed } from "../../src/engine/timers/timed.ts";
import * as actions from "../../src/features/briefing/actions.ts";
import { markDone } from "../../src/features/reminders/answers.ts";
import { reminderCard } from "../../src/features/reminders/cards/reminders.ts";
import { ruleCard } from "../../src/features/rules/cards/rules.ts";
import { scheduleCard } from "../../src/features/schedules/cards/schedules.ts";
import { taskCard } from "../../src/features/tasks/cards/tasks.ts";
import { personAndDaysIn, readDays } from "../../src/language/index.ts";
import type { IntentOf } from "../../src/language/intent.ts";
import type { Parts } from "../../src/language/time/parts.ts";
import type { Chat } from "../context.ts";
import { Feature } from "../feature.ts";
import { backTo } from "../way-back.ts";

const TOMORROW: Parts = { daysAhead: 1 };

export function answerQuestion(chat: Chat, { query }: IntentOf<"question">): void {
  stopListening(chat);
  chat.say(answerTo(chat, query));
}

/** Words after the command name other days or, in a group, a person: "/today friday", "/week Bo". */
function agendaCommand(day: Parts, otherwise: (chat: Chat) => Message): (chat: Chat, text: string) => void {
  return (chat, text) => {
    const days = readDays(text, day);
    const named = !days && chat.workspace.isGroup && personAndDaysIn(text, companyOf(chat));
    if (named) {
      const usual =
        day.daysAhead === undefined
          ? { from: undefined, until: { daysAhead: 6 } }
          : { from: day, until: day };

      return chat.say(agendaOf(chat, { people: [named.who] }, { days: named.days ?? usual }));
    }
    if (text && !days)
      throw new UserError(phrase("I can't read that as a day. Try “/today friday” or “/today next week”."));

    chat.say(days ? answerTo(chat, { asks: "agenda", days }) : otherwise(chat));
  };
}

function tomorrowCard(chat: Chat): Message {
  return answerTo(chat, { asks: "agenda", days: { from: TOMORROW, until: TOMORROW } });
}

function change(chat: Chat, id: number, place: number, how: RowChange): void {
  chat.show(listCard(chat, changeRow(chat, findList(chat, id), place, how), place));
}

function itemCard(chat: Chat, item: Timed): Message {
  if ("title" in item) return (isTask(item) ? taskCard : reminderCard)(chat, item);

  return "jobType" in item ? scheduleCard(chat, item) : ruleCard(chat, item);
}

const agendaCard = (chat: Chat, days: number): Message => listCard(chat, agendaList(chat, days));

/** The Done button of an older agenda, which has no stored list, turns it into one. */
function tickOld(chat: Chat, runId: number, days: number): void {
  const list = agendaList(chat, Math.min(days, 7));
  const place = list.rows.findIndex((row) => row.runId === runId);

  if (place >= 0) changeRow(chat, list, place, "done");
  chat.toast(t("Done: {title}", { title: markDone(chat, { id: runId }).task.title }));
  chat.show(listCard(chat, findList(chat, list.id)));
}

export const agenda = new Feature()
  .onCommand(
    "today",
    agendaCommand({ daysAhead: 0 }, (chat) => agendaCard(chat, 1)),
  )
  .onCommand("tomorrow", agendaCommand(TOMORROW, tomorrowCard))
  .onCommand(
    "week",
    agendaCommand({}, (chat) => agendaCard(chat, 7)),
  )
  .onCommand("overdue", (chat) => chat.say(answerTo(chat, { asks: "overdue" })))
  .onPressShow(actions.pickSpan, (chat, [kind, from, to]) => spanCard(chat, kind, { from, to }))
  .onPressShow(actions.listPage, (chat, [id, place]) => listCard(chat, listReaching(chat, id, place), place))
  .onPressShow(actions.listOpen, (chat, [id, place]) => rowCard(chat, findList(chat, id), place))
  .onPress(actions.listTick, (chat, [id, place]) => change(chat, id, place, "done"))
  .onPress(actions.listChange, (chat, [id, place, how]) => change(chat, id, place, how))
  .onPressShow(actions.listUndo, (chat, [id, place]) => {
    undoRow(chat, findList(chat, id), place);
    return listCard(chat, findList(chat, id), place);
  })
  .onPressShow(actions.listLeave, (chat, [id, place, to]) => {
    const standing = findStanding(chat, findList(chat, id), place);

    return backTo(to === "time" ? askNewTime(chat, standing) : itemCard(chat, standing.item), id, place);
  })
  .onPressShow(actions.listBack, (chat, [id, place]) => {
    stopListening(chat);
    return listCard(chat, findList(chat, id), place);
  })
  .onPressShow(actions.listOverdue, (chat, [parentId]) => {
    const { subject } = findList(chat, parentId);
    const only = "only" in subject ? subject.only : undefined;

    return listCard(chat, startList(chat, { of: "overdue", only }, { parentId }));
  })
  .onPressShow(actions.agendaPage, (chat, [days]) => agendaCard(chat, Math.min(days, 7)))
  .onPress(actions.agendaTick, (chat, [id, days]) => tickOld(chat, id, days))
  .onPress(actions.agendaDone, (chat, [id, days]) => tickOld(chat, id, days));
