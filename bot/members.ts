import { GrammyError } from "grammy";
import type { ChatMember } from "grammy/types";
import type { AskStanding } from "../src/engine/access/membership.ts";
import { SECOND } from "../src/time/units.ts";
import { createApi, type TelegramLink } from "./api.ts";

// A web request waits for the answer.
const TIMEOUT = 5 * SECOND;

export function isInChat(member: ChatMember): boolean {
  return member.status === "restricted" ? member.is_member : !["left", "kicked"].includes(member.status);
}

/** Asks Telegram whether a person is in a group. */
export function askStanding(link: TelegramLink): AskStanding {
  const api = createApi(link, TIMEOUT);

  const ask: AskStanding = async (chatId, userId) => {
    try {
      return isInChat(await api.getChatMember(chatId, userId)) ? "member" : "gone";
    } catch (error) {
      if (!(error instanceof GrammyError)) return "unreachable";

      const movedTo = error.parameters.migrate_to_chat_id;
      if (movedTo) return ask(movedTo, userId);

      // Telegram gives these errors for people who are still members too, so none of them revokes a key.
      return error.error_code === 400 || error.error_code === 403 ? "hidden" : "unreachable";
    }
  };

  return ask;
}
