import { GrammyError } from "grammy";
import type { ChatMember } from "grammy/types";
import { t } from "../src/base/text/t.ts";
import { type AskStanding, revokeLeaver } from "../src/engine/access/membership.ts";
import { workspaceOfChat } from "../src/engine/chats.ts";
import type { Core } from "../src/engine/core.ts";
import { inWorkspace } from "../src/engine/scope.ts";
import { agendaDone, agendaTick, listTick } from "../src/features/briefing/actions.ts";
import * as actions from "../src/features/reminders/actions.ts";
import { nudgeDone } from "../src/features/tasks/actions.ts";
import { HOUR, SECOND } from "../src/time/units.ts";
import { createApi, type TelegramLink } from "./api.ts";
import type { BotContext } from "./context.ts";
import { pressedName } from "./feature.ts";
import { noteSightings } from "./sightings.ts";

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

/** These buttons show nothing new and can be undone, so they work even if membership is not confirmed. */
const ANSWERS = [
  actions.ringDone,
  actions.ringUndo,
  actions.ringSnooze,
  actions.ringSnoozeMenu,
  actions.ringBack,
  actions.ringAllDone,
  actions.ringAllSnooze,
  actions.ringAllUndo,
  listTick,
  agendaTick,
  agendaDone,
  nudgeDone,
].map(({ name }) => name);

/** Only a member can write in a group. When Telegram will not say, a message vouches for its writer this long. */
const VOUCHES_FOR = HOUR;

export interface PressCheck {
  /** Why a press in a group is refused, if it is. Any other update only shows that its sender is a member. */
  whyRefused(ctx: BotContext, chatId: number, userId: number): Promise<string | null>;
  noteLeaver(chatId: number, userId: number): void;
}

/** Someone who was removed from a group still has its old messages, and Telegram passes their presses on. */
export function createPressCheck(core: Core, ask: AskStanding): PressCheck {
  const wroteAt = new Map<string, number>();

  function noteLeaver(chatId: number, userId: number): void {
    const workspace = workspaceOfChat(core, chatId);

    wroteAt.delete(`${chatId} ${userId}`);
    if (workspace) inWorkspace(core, workspace.id, (scope) => revokeLeaver(scope, userId));
  }

  async function whyRefused(ctx: BotContext, chatId: number, userId: number): Promise<string | null> {
    const now = core.clock.now();
    for (const [writer, at] of wroteAt) if (now - at > VOUCHES_FOR) wroteAt.delete(writer);

    if (ctx.message) wroteAt.set(`${chatId} ${userId}`, now);
    if (!ctx.callbackQuery) return null;

    const standing = await ask(chatId, userId);
    if (standing === "member") noteSightings(core, ctx, ctx.from);
    if (standing === "gone") {
      noteLeaver(chatId, userId);
      return t("You are no longer in this group, so its buttons do nothing.");
    }

    return standing === "member" || wroteAt.has(`${chatId} ${userId}`) || ANSWERS.includes(pressedName(ctx))
      ? null
      : t("Telegram does not confirm that you are in this group. Send me /today here, then press again.");
  }

  return { whyRefused, noteLeaver };
}
