import { t } from "../src/base/text/t.ts";
import { type AskStanding, revokeLeaver } from "../src/engine/access/membership.ts";
import { workspaceOfChat } from "../src/engine/chats.ts";
import type { Core } from "../src/engine/core.ts";
import { inWorkspace } from "../src/engine/scope.ts";
import { agendaDone, agendaTick } from "../src/features/briefing/actions.ts";
import * as actions from "../src/features/reminders/actions.ts";
import { nudgeDone } from "../src/features/tasks/actions.ts";
import { HOUR } from "../src/time/units.ts";
import type { BotContext } from "./context.ts";
import { pressedName } from "./feature.ts";

/** Answers to what is due. They show nothing new and can be undone, so a doubt does not hold them up. */
const ANSWERS = [
  actions.ringDone,
  actions.ringUndo,
  actions.ringSnooze,
  actions.ringSnoozeMenu,
  actions.ringBack,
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
