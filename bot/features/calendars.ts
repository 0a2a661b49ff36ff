import { orRefusal, UserError } from "../../src/base/errors.ts";
import type { Message } from "../../src/base/text/message.ts";
import { message } from "../../src/base/text/message.ts";
import { t, word } from "../../src/base/text/t.ts";
import { saveEachLink } from "../../src/chat/bulk/links.ts";
import { askForText } from "../../src/chat/questions/answers.ts";
import { doOnCalendars, remindOfEvents } from "../../src/chat/requests/calendars.ts";
import { keepDaysOff } from "../../src/engine/cards/actions.ts";
import { receipt } from "../../src/engine/changes/hooks.ts";
import { findItem } from "../../src/engine/changes/items.ts";
import { reply } from "../../src/engine/outbox/post.ts";
import { closeQuestion, findQuestion, stopListening } from "../../src/engine/questions/question.ts";
import * as actions from "../../src/features/calendars/actions.ts";
import { calendarCard, calendarList, ringsCard } from "../../src/features/calendars/cards/calendars.ts";
import { eventsCard } from "../../src/features/calendars/cards/events.ts";
import { skipDuring } from "../../src/features/calendars/days-off.ts";
import { calendarName } from "../../src/features/calendars/events.ts";
import { NO_ADDRESS } from "../../src/features/calendars/fetch.ts";
import { leadOfMinutes } from "../../src/features/calendars/followers.ts";
import {
  changeCalendar,
  checkCalendar,
  followCalendar,
  readdressCalendar,
  unfollowCalendar,
} from "../../src/features/calendars/operations.ts";
import { subscribeToEach } from "../../src/features/feeds/typed.ts";
import { linksIn } from "../../src/io/net/calendar-addresses.ts";
import { calendarNameIn } from "../../src/language/index.ts";
import { awaitingAddress } from "../addresses.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";

/** For a message that `takeAddresses` found calendars in. Other addresses beside them in a /subscribe are feeds. */
export function followAddresses(ctx: BotContext): void {
  const { addresses, said } = ctx;

  ctx.commit((chat) => {
    const [first = "", other] = addresses;
    const id = awaitingAddress(chat);
    stopListening(chat);

    if (id !== undefined && !other) return void readdressCalendar(chat, { id, url: first });

    const name = other ? undefined : calendarNameIn(said.text);
    for (const url of addresses) {
      const result = orRefusal(() => followCalendar(chat, { url, name }));
      if (result instanceof UserError) chat.say(`⚠️ ${word(result.wording)}`);
    }

    const links = linksIn(said.text);
    if (links.length === 0) return;

    if (said.command === "subscribe") subscribeToEach(chat, links.join(" "));
    else saveEachLink(chat, links, ctx.msgId);
  });
}

function askForField(chat: Chat, [calendarId, field]: [number, "name" | "minutes" | "address"]): Message {
  const name = calendarName(findItem(chat, "calendar", calendarId));
  const question = {
    name: t("What should it be called?"),
    minutes: t("How long before each event? Such as “20 min” or “2 hours”."),
    address: t("Send the new address of {name}.", { name }),
  }[field];

  return askForText(
    chat,
    { kind: "calendarField", calendarId, field },
    question,
    field === "name" ? name : undefined,
  );
}

function retry(chat: Chat, [id]: [number], ctx: BotContext): void {
  const { url } = findItem(chat, "calendar", id, { orDeleted: true });
  if (url === null) throw new UserError(NO_ADDRESS);

  followCalendar(chat, { url, progressId: reply(chat, message(t("⏳ Trying again…")), ctx.msgId) });
}

function answerWithEvent(chat: Chat, [questionId, id, minutes]: [number, number, number?]): void {
  const { request } = findQuestion(chat, questionId, "whichEvent");
  closeQuestion(chat, questionId);

  const leads = minutes === undefined ? request.leads : [leadOfMinutes(minutes)];
  const [first, ...others] = remindOfEvents(chat, [id], { ...request, leads });
  if (first) chat.show(first);
  chat.say(...others);
}

export const calendars = new Feature()
  .onCommand("calendars", (chat) => chat.say(calendarList(chat, 0)))
  .onCommand("calendar", (chat) => chat.say(calendarList(chat, 0)))

  .onPressShow(actions.calendarsPage, (chat, [page]) => calendarList(chat, page))
  .onPressShow(actions.openCalendar, (chat, [id]) => calendarCard(chat, findItem(chat, "calendar", id)))
  .onPress(actions.showCalendar, (chat, [id]) => chat.say(calendarCard(chat, findItem(chat, "calendar", id))))
  .onPressShow(actions.ringsMenu, (chat, [id]) => ringsCard(findItem(chat, "calendar", id)))
  .onPressShow(actions.chooseRings, (chat, [id, rings]) => receipt(chat, changeCalendar(chat, { id, rings })))
  .onPressShow(actions.switchChanges, (chat, [id, tellsChanges]) =>
    receipt(chat, changeCalendar(chat, { id, tellsChanges })),
  )
  .onPressShow(actions.askCalendarField, askForField)
  .onPress(actions.checkNow, (chat, [id], ctx) => void checkCalendar(chat, { id, messageId: ctx.msgId }))
  .onPress(actions.retryCalendar, retry)
  .onPressShow(actions.dropCalendar, (chat, [id]) => receipt(chat, unfollowCalendar(chat, { id })))
  .onPressShow(actions.eventsPage, (chat, [from, to, page]) => eventsCard(chat, { from, to }, page))
  .onPressShow(keepDaysOff, (chat, [kind, id]) =>
    receipt(chat, skipDuring(chat, { kind, id, exceptDuring: null })),
  )

  .onPress(actions.pickCalendar, (chat, [questionId, id], ctx) => {
    const { deed } = findQuestion(chat, questionId, "whichCalendar");
    closeQuestion(chat, questionId);

    if (deed === "refresh") checkCalendar(chat, { id, messageId: ctx.msgId });
    else for (const card of doOnCalendars(chat, [id], deed)) chat.show(card);
  })
  .onPress(actions.pickEvent, answerWithEvent)
  .onPress(actions.pickLead, answerWithEvent);
