import { t } from "../../src/base/text/t.ts";
import { agendaDone, agendaPage, agendaTick } from "../../src/features/briefing/actions.ts";
import { type AgendaView, agendaCard } from "../../src/features/briefing/cards/agenda.ts";
import { markDone } from "../../src/features/reminders/answers.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature, shownValues } from "../feature.ts";

const START = { overdueFrom: 0, from: 0 };

function numberedIn(ctx: BotContext): number[] {
  return [...shownValues(ctx.msg, agendaTick), ...shownValues(ctx.msg, agendaDone)].map(([id]) => id);
}

function tick(chat: Chat, id: number, view: AgendaView, ctx: BotContext): void {
  chat.toast(t("Done: {title}", { title: markDone(chat, { id }).task.title }));
  chat.show(agendaCard(chat, { ...view, numbered: numberedIn(ctx) }));
}

export const agenda = new Feature()
  .onCommand("today", (chat) => chat.say(agendaCard(chat, { days: 1, ...START })))
  .onCommand("week", (chat) => chat.say(agendaCard(chat, { days: 7, ...START })))
  .onPressShow(agendaPage, (chat, [days, overdueFrom, from]) => agendaCard(chat, { days, overdueFrom, from }))
  .onPress(agendaTick, (chat, [id, days, overdueFrom, from], ctx) =>
    tick(chat, id, { days, overdueFrom, from }, ctx),
  )
  .onPress(agendaDone, (chat, [id, days], ctx) => tick(chat, id, { days, ...START }, ctx));
