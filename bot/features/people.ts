import { UserError } from "../../src/base/errors.ts";
import { type Message, message } from "../../src/base/text/message.ts";
import { bold, dotted, lines } from "../../src/base/text/rich.ts";
import { phrase, t } from "../../src/base/text/t.ts";
import { oneLine } from "../../src/base/text/words.ts";
import { removePerson } from "../../src/chat/actions.ts";
import type { User } from "../../src/db/tables.ts";
import { AccessError } from "../../src/engine/access/guests.ts";
import { findUser, INVITATION_DAYS, listUsers, removeUser } from "../../src/engine/access/people.ts";
import { closeCard } from "../../src/engine/cards/actions.ts";
import { workspaceOfChat } from "../../src/engine/chats.ts";
import type { Core } from "../../src/engine/core.ts";
import { owe, RANKS } from "../../src/engine/outbox/post.ts";
import { scopeFor } from "../../src/engine/scope.ts";
import type { BotContext, Chat } from "../context.ts";
import { Feature } from "../feature.ts";

const MOST_BUTTONS = 50;

export function startLink(username: string, code: string): string {
  return `https://t.me/${username}?start=${code}`;
}

export function requireOwner(ctx: BotContext): User {
  if (ctx.user?.role !== "owner") throw new AccessError(phrase("Only the bot's owner can do that."));

  return ctx.user;
}

const nameOf = (user: User): string => oneLine(user.name ?? t("User {id}", { id: String(user.id) }), 40);

function peopleCard(core: Core): Message {
  const people = listUsers(core);
  const members = people
    .filter(({ role, admittedBy }) => role !== "owner" && admittedBy === "link")
    .slice(-MOST_BUTTONS);

  return message(
    lines(
      bold(t("👥 People")),
      ...people.map((user) =>
        dotted(
          `• ${nameOf(user)}`,
          user.role === "owner" ? t("owner") : user.admittedBy === "setting" && t("in ALLOWED_USER_IDS"),
        ),
      ),
      t("/invite adds someone."),
    ),
    ...members.map((user) => [
      removePerson.button(t("Remove {name}", { name: nameOf(user) }), user.id, false),
    ]),
  );
}

/** The link goes by private message, wherever it was asked for. */
function invite(chat: Chat, _text: string, ctx: BotContext): void {
  const home = workspaceOfChat(chat.core, requireOwner(ctx).id);
  if (home?.state !== "active")
    throw new UserError(phrase("Open a private chat with me, and send /invite there."));

  const text = t(
    "Forward this to the person you invite. It works once, for {days} days, and they see only their own data.",
    { days: INVITATION_DAYS },
  );
  const payload = { type: "message", message: message(lines(text, startLink(ctx.me.username, ""))) } as const;

  owe(scopeFor(chat.core, home), { kind: "invitation", rank: RANKS.reply, payload });
  if (chat.workspace.isGroup) chat.say(t("I sent you the invitation privately."));
}

export const people = new Feature()
  .onCommand("invite", invite)
  .onCommand("people", (chat, _text, ctx) => {
    requireOwner(ctx);
    chat.say(chat.workspace.isGroup ? t("Send me /people in a private chat.") : peopleCard(chat.core));
  })
  .onPress(removePerson, (chat, [id, confirmed], ctx) => {
    requireOwner(ctx);
    const user = findUser(chat.core, id);

    if (user && !confirmed) {
      const question = t(
        "Remove {name}? Their reminders stop. Their data is kept in case you invite them again.",
        { name: nameOf(user) },
      );
      chat.show(message(question, [removePerson.button(t("Remove"), id, true), closeCard.button(t("Keep"))]));
      return;
    }

    if (user) removeUser(chat.core, id);
    chat.show(peopleCard(chat.core));
  });
