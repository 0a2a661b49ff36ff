import type { Message } from "../../src/base/text/message.ts";
import * as actions from "../../src/chat/people/actions.ts";
import { answerAsSelf, answerWho } from "../../src/chat/people/answer.ts";
import type { Chat } from "../context.ts";
import { Feature } from "../feature.ts";

function showAll(chat: Chat, [first, ...others]: Message[]): void {
  if (first) chat.show(first);
  chat.say(...others);
}

export const household = new Feature()
  .onPress(actions.choosePerson, (chat, [id, userId]) =>
    showAll(chat, answerWho(chat, id, [{ is: "picked", userId }])),
  )
  .onPress(actions.chooseSelf, (chat, [id]) => showAll(chat, answerAsSelf(chat, id)))
  .onPress(actions.keepName, (chat, [id]) => showAll(chat, answerWho(chat, id, null)));
